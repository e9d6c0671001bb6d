"""The steps that take a file's tables from each format to the next. They run on a draft."""

from collections.abc import Callable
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


STEPS = (adding_what_is_declared(2), adding_what_is_declared(3))


def migrate(connection: Connection) -> None:
    stored = stored_format(connection)
    for step in STEPS:
        if step.format > stored:
            step.apply(connection)
    connection.execute("UPDATE meta SET format_version = ?", [FORMAT_VERSION])
