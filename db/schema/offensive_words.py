"""The words that letterbase never picks by itself. `db/data` fills the table."""

from sqlalchemy import String

from letterbase.db.schema.base import column, table

offensive_words = table(
    "offensive_words",
    "Obscenities and slurs, with their inflections. Made puzzles leave them out, and searches do not.",
    column("language", String, "The language in which it offends, such as en. In another it may not."),
    column("word", String, "The word, in lower case. It has a row with its accents, and one without."),
    key=("language", "word"),
    since=3,
)
