"""Giving a draft of the file this release's tables, views and macros, and harming none of the user's.

This module loads SQLAlchemy, so others import it only once they know that a file needs it.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from letterbase.db import definitions
from letterbase.db.connection import APPLICATION, FORMAT_VERSION, Connection, stored_format
from letterbase.db.data import load_offensive_words
from letterbase.db.errors import WriteError
from letterbase.db.renaming import rename_all
from letterbase.db.schema import additions, comments, metadata
from letterbase.db.text import sql_identifier
from letterbase.db.users_objects import Owned, macros_still_working, taken_names, views_keeping_their_columns


class Step(NamedTuple):
    """One change on the way to `format`."""

    format: int
    apply: Callable[[Connection], None]


def adding_what_is_declared(format: int) -> Step:
    """The step that adds the tables and columns that `db/schema` declares `since` this format."""

    def apply(connection: Connection) -> None:
        for statement in additions(format - 1, format):
            connection.execute(statement)

    return Step(format, apply)


def name_narrowed_builds(connection: Connection) -> None:
    """Move each build with filters out of `word_sets`, to a search named like `english-5x5-narrowed`."""
    taken = {name for (name,) in connection.execute("SELECT name FROM named_searches").fetchall()}
    narrowed = "SELECT lexicon, shape FROM word_set_shapes WHERE narrowed_by IS NOT NULL ORDER BY ALL"
    for lexicon, shape in connection.execute(narrowed).fetchall():
        # Cut so that the name stays within the 100 characters that a name may have.
        stem = f"{lexicon[:60]}-{shape[:20]}-narrowed"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        taken.add(name)
        for source, target, columns in (
            ("word_set_shapes", "named_searches", "lexicon, shape, letter_sets, sets, stored, narrowed_by"),
            ("word_sets", "named_sets", "rank, words, mask, unused, '' AS repeated, min_zipf, letter_set"),
        ):
            rows = f"FROM {source} WHERE lexicon = ? AND shape = ?"
            copy = f"INSERT INTO {target} BY NAME SELECT ? AS name, {columns} {rows}"
            connection.execute(copy, [name, lexicon, shape])
            connection.execute(f"DELETE {rows}", [lexicon, shape])


STEPS = (adding_what_is_declared(2), adding_what_is_declared(3), Step(3, name_narrowed_builds))


def create(connection: Connection) -> None:
    """Fill a new file with every table, empty, and every view and macro."""
    connection.execute(";\n".join(["BEGIN", *additions(0, FORMAT_VERSION), "COMMIT"]))
    connection.execute("INSERT INTO meta VALUES (?, ?, '')", [APPLICATION, FORMAT_VERSION])
    _define(connection)


def bring_up_to_date(connection: Connection) -> None:
    """Migrate the tables, and replace our views and macros. Stop if that would harm a user's own."""
    if taken := taken_names(connection, _wanted_names()):
        raise WriteError(
            f"This release needs names that you have used. Rename {', '.join(map(str, taken))} "
            "in a DuckDB client, and try again. The file is unchanged."
        )
    if broken := _migrate(connection):
        raise WriteError(
            f"This release adds columns that {broken[0]} would not survive. "
            "Select its columns by table and name, and not by *, and try again. The file is unchanged."
        )


def bring_copy_up_to_date(connection: Connection, scratch: Path) -> list[str]:
    """The same for a copy, which is only read and so must not stop. Says what that did to the user's own."""
    taken = taken_names(connection, _wanted_names())
    broken = [*rename_all(connection, taken, scratch), *_migrate(connection)]
    for each in broken:
        each.drop(connection)
    return [
        *(f"This release needs the name of {each}, so yours is read as {each.new_name}." for each in taken),
        *(f"This release cannot run {each} as it is written, and leaves it out." for each in broken),
    ]


def _migrate(connection: Connection) -> list[Owned]:
    """Run the steps that the file lacks. Returns those of the user's views and macros that no longer work."""
    ours, wanted = definitions.our_names(connection), _wanted_names()
    with (
        macros_still_working(connection, ours) as macros,
        views_keeping_their_columns(connection, ours) as views,
    ):
        stored = stored_format(connection)
        for step in STEPS:
            if step.format > stored:
                step.apply(connection)
        connection.execute("UPDATE meta SET format_version = ?", [FORMAT_VERSION])
        for name, kind in definitions.present_names(connection):
            # A table that is not internal may hold what the user stored, so only a migration drops it.
            if name in ours and name not in wanted and (kind != "TABLE" or name.startswith("_lb_")):
                connection.execute(f"DROP {kind} {sql_identifier(name)}")
        _define(connection)
    return [*views, *macros]


def _define(connection: Connection) -> None:
    """Replace our views and macros and the offensive words, and record what is ours."""
    connection.execute(";\n".join(["BEGIN", *comments(), definitions.script(), "COMMIT"]))
    load_offensive_words(connection)
    connection.execute("UPDATE meta SET definitions_hash = ?", [definitions.script_hash()])
    connection.execute("DELETE FROM letterbase_names")
    connection.execute("INSERT INTO letterbase_names SELECT unnest(?)", [_wanted_names()])


def _wanted_names() -> list[str]:
    return [*metadata.tables, *definitions.script_names()]
