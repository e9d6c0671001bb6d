"""The steps that take a file's tables from each format to the next. They run on a draft."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from letterbase.db.connection import FORMAT_VERSION, Connection, stored_format
from letterbase.db.schema import additions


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


def migrate(connection: Connection) -> None:
    stored = stored_format(connection)
    for step in STEPS:
        if step.format > stored:
            step.apply(connection)
    connection.execute("UPDATE meta SET format_version = ?", [FORMAT_VERSION])
