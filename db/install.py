"""Giving a draft of the file this release's tables, views and macros, and harming none of the user's."""

from pathlib import Path
from typing import TYPE_CHECKING

from letterbase.db import definitions
from letterbase.db.connection import APPLICATION, FORMAT_VERSION, Connection
from letterbase.db.errors import WriteError
from letterbase.db.text import sql_identifier

if TYPE_CHECKING:
    from letterbase.db.users_objects import Owned


def create(connection: Connection) -> None:
    """Fill a new file with every table, empty, and every view and macro."""
    from letterbase.db.schema import additions

    connection.execute(";\n".join(["BEGIN", *additions(0, FORMAT_VERSION), "COMMIT"]))
    connection.execute("INSERT INTO meta VALUES (?, ?, '')", [APPLICATION, FORMAT_VERSION])
    _define(connection)


def is_up_to_date(connection: Connection) -> bool:
    return definitions.is_of_this_release(connection) and not definitions.missing_names(connection)


def bring_up_to_date(connection: Connection) -> None:
    """Migrate the tables, and replace our views and macros. Stop if that would harm a user's own."""
    from letterbase.db.users_objects import taken_names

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
    from letterbase.db.renaming import rename_all
    from letterbase.db.users_objects import taken_names

    taken = taken_names(connection, _wanted_names())
    broken = [*rename_all(connection, taken, scratch), *_migrate(connection)]
    for each in broken:
        each.drop(connection)
    return [
        *(f"This release needs the name of {each}, so yours is read as {each.new_name}." for each in taken),
        *(f"This release cannot run {each} as it is written, and leaves it out." for each in broken),
    ]


def _migrate(connection: Connection) -> "list[Owned]":
    """Returns those of the user's views and macros that no longer work."""
    from letterbase.db.migrations import migrate
    from letterbase.db.users_objects import macros_still_working, views_keeping_their_columns

    ours, wanted = definitions.our_names(connection), _wanted_names()
    with (
        macros_still_working(connection, ours) as macros,
        views_keeping_their_columns(connection, ours) as views,
    ):
        migrate(connection)
        for name, kind in definitions.present_names(connection):
            # A table that is not internal may hold what the user stored, so only a migration drops it.
            if name in ours and name not in wanted and (kind != "TABLE" or name.startswith("_lb_")):
                connection.execute(f"DROP {kind} {sql_identifier(name)}")
        _define(connection)
    return [*views, *macros]


def _define(connection: Connection) -> None:
    from letterbase.db.data import load_offensive_words
    from letterbase.db.schema import comments

    connection.execute(";\n".join(["BEGIN", *comments(), definitions.script(), "COMMIT"]))
    load_offensive_words(connection)
    connection.execute("UPDATE meta SET definitions_hash = ?", [definitions.script_hash()])
    connection.execute("DELETE FROM letterbase_names")
    connection.execute("INSERT INTO letterbase_names SELECT unnest(?)", [_wanted_names()])


def _wanted_names() -> list[str]:
    from letterbase.db.schema import metadata

    return [*metadata.tables, *definitions.script_names()]
