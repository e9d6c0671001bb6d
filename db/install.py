"""Giving a draft of the file this release's tables, views and macros, and harming none of the user's."""

from letterbase.db import definitions
from letterbase.db.connection import APPLICATION, FORMAT_VERSION, Connection
from letterbase.db.text import sql_identifier


def create(connection: Connection) -> None:
    """Fill a new file with every table, empty, and every view and macro."""
    from letterbase.db.schema import additions

    connection.execute(";\n".join(["BEGIN", *additions(0, FORMAT_VERSION), "COMMIT"]))
    connection.execute("INSERT INTO meta VALUES (?, ?, '')", [APPLICATION, FORMAT_VERSION])
    _define(connection)


def is_up_to_date(connection: Connection) -> bool:
    return definitions.is_of_this_release(connection) and not definitions.missing_names(connection)


def bring_up_to_date(connection: Connection) -> None:
    """Migrate the tables, and replace our views and macros, which hold no data."""
    from letterbase.db.migrations import migrate
    from letterbase.db.users_objects import (
        macros_still_working,
        refuse_taken_names,
        views_keeping_their_columns,
    )

    ours, wanted = definitions.our_names(connection), _wanted_names()
    refuse_taken_names(connection, set(wanted) - ours)
    with macros_still_working(connection, ours), views_keeping_their_columns(connection, ours):
        migrate(connection)
        for name, kind in definitions.present_names(connection):
            if name in ours and name not in wanted and kind != "TABLE":
                connection.execute(f"DROP {kind} {sql_identifier(name)}")
        _define(connection)


def _define(connection: Connection) -> None:
    from letterbase.db.schema import comments

    connection.execute(";\n".join(["BEGIN", *comments(), definitions.script(), "COMMIT"]))
    connection.execute("UPDATE meta SET definitions_hash = ?", [definitions.script_hash()])
    connection.execute("DELETE FROM letterbase_names")
    connection.execute("INSERT INTO letterbase_names SELECT unnest(?)", [_wanted_names()])


def _wanted_names() -> list[str]:
    from letterbase.db.schema import metadata

    return [*metadata.tables, *definitions.script_names()]
