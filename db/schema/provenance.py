"""Tables about the file itself."""

from sqlalchemy import DateTime, Double, Integer, String

from letterbase.db.schema.base import column, table

meta = table(
    "meta",
    "One row that says what this file is.",
    column("application", String, "Always letterbase."),
    column("format_version", Integer, "The version of the tables' layout."),
    column("definitions_hash", String, "SHA-256 of the installed views and macros."),
    key=("application",),
)

builds = table(
    "builds",
    "A row for each builder run.",
    column("build", Integer, "The run's number, from 1."),
    column("builder", String, "What kind of thing was built, such as game, lexicon or sets."),
    column("target", String, "The name of what was built."),
    column("parameters", String, "The builder's options, as JSON."),
    column("input_hash", String, "SHA-256 of the input and options. An equal hash means up to date."),
    column("seconds", Double, "How long the run took."),
    column("built_at", DateTime, "When the run ended, in UTC."),
    key=("build",),
)

build_choice = table(
    "build_choice",
    "A row for each name that the build was last limited to. With any, it adds no other built-in thing.",
    column("name", String, "The name of something built in, such as letters."),
    key=("name",),
    since=3,
)

sources = table(
    "sources",
    "A row for each piece of outside data in this file.",
    column("source", String, "The data's name."),
    column("origin", String, "Where it comes from."),
    column("licence", String, "The terms under which it is used."),
    column("used_for", String, "The tables and columns that it went into."),
    column("notice", String, "The copyright notice that must go with copies."),
    key=("source",),
)

letterbase_names = table(
    "letterbase_names",
    "A row for each table, view and macro that letterbase put in this file. Any other is yours.",
    column("name", String, "Its name."),
    key=("name",),
    since=2,
)
