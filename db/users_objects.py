"""Keeping the user's own tables, views and macros whole while ours change around them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import duckdb

from letterbase.db.connection import CATALOG, Connection, stored_format
from letterbase.db.definitions import our_names, present_names
from letterbase.db.schema import metadata
from letterbase.db.text import quoted, sql_identifier, sql_literal

_NAME = r'(?:"(?:[^"]|"")*"|[^\s".(),]+)'
# As DuckDB writes a view down: its name, perhaps names for its columns, and its query.
_VIEW = re.compile(rf"(?s)CREATE VIEW {_NAME}(?:\.{_NAME})* (\({_NAME}(?:, {_NAME})*\) )?AS (.*);\s*")


class Owned(NamedTuple):
    """A user's own object. `kind` is as DROP spells it, or is `column` for one of our `table`."""

    kind: str
    name: str
    schema: str = "main"
    table: str = ""

    def __str__(self) -> str:
        return f"the {self.kind.split()[0]} {quoted(self.name)}" + (self.table and f" of {self.table}")

    @property
    def new_name(self) -> str:
        """What a migrated copy calls it, if this release needs its name."""
        return f"{self.name}_of_mine"

    def drop(self, connection: Connection) -> None:
        name = f"{sql_identifier(self.schema)}.{sql_identifier(self.name)}"
        connection.execute(f"DROP {self.kind} IF EXISTS {name}")


class _View(NamedTuple):
    schema: str
    name: str
    comment: str | None
    aliases: str
    query: str

    @property
    def identifier(self) -> str:
        return f"{sql_identifier(self.schema)}.{sql_identifier(self.name)}"


def taken_names(connection: Connection, wanted: list[str]) -> list[Owned]:
    """What the user has under a name that is new in this release: in the main schema, or in our tables."""
    new_names, stored = set(wanted) - our_names(connection), stored_format(connection)
    new_columns = {
        (table.name, column.name)
        for table in metadata.tables.values()
        for column in table.columns
        if column.info["since"] > stored and table.name not in new_names
    }
    columns = connection.execute(
        "SELECT table_name, column_name FROM duckdb_columns() "
        "WHERE database_name = current_database() AND schema_name = 'main'"
    ).fetchall()
    return [
        *(Owned(kind.lower(), name) for name, kind in present_names(connection) if name.lower() in new_names),
        *(Owned("column", name, table=of) for of, name in columns if (of, name.lower()) in new_columns),
    ]


@contextmanager
def views_keeping_their_columns(connection: Connection, ours: set[str]) -> Iterator[list[Owned]]:
    """Afterwards, a view whose `*` has come to mean more columns is made again with just those that it had.

    So it gives the same answers, also on DuckDB 1.4, which refuses a view whose columns have changed.
    The list then holds the views for which that cannot be done.
    """
    before = {view: _columns(connection, view.schema, view.query) for view in _users_views(connection, ours)}
    yield (broken := list[Owned]())
    for view, columns in before.items():
        if columns is not None and (now := _columns(connection, view.schema, view.query)) != columns:
            # A new column named like one of the view's own would take that one's name.
            if now is None or any(f"{name}_1" in now and f"{name}_1" not in columns for name in columns):
                broken.append(Owned("view", view.name, view.schema))
            else:
                _make_again(connection, view, columns)


@contextmanager
def macros_still_working(connection: Connection, ours: set[str]) -> Iterator[list[Owned]]:
    """Afterwards, the list holds those that no longer run, as when a new column makes a name ambiguous."""
    macros = connection.execute(
        "SELECT schema_name, function_name, function_type, len(parameters) FROM duckdb_functions() "
        "WHERE database_name = current_database() AND NOT internal"
    ).fetchall()
    working = []
    for schema, name, kind, count in macros:
        call = (
            f"{'SELECT' if kind == 'macro' else 'FROM'} {sql_identifier(name)}({', '.join(['NULL'] * count)})"
        )
        if (schema != "main" or name not in ours) and _columns(connection, schema, call):
            working.append((Owned("macro" if kind == "macro" else "macro table", name, schema), call))
    yield (broken := list[Owned]())
    broken += [macro for macro, call in working if not _columns(connection, macro.schema, call)]


def _users_views(connection: Connection, ours: set[str]) -> Iterator[_View]:
    for schema, name, comment, sql in connection.execute(
        "SELECT schema_name, view_name, comment, sql FROM duckdb_views() "
        "WHERE database_name = current_database() AND NOT internal ORDER BY view_oid"
    ).fetchall():
        if (schema != "main" or name not in ours) and (parts := _VIEW.fullmatch(sql)):
            yield _View(schema, name, comment, parts[1] or "", parts[2])


def _columns(connection: Connection, schema: str, query: str) -> list[str] | None:
    """The names that a query gives, or `None` if it cannot run here."""
    with _cursor_in(connection, schema) as cursor:
        try:
            return [row[0] for row in cursor.execute(f"DESCRIBE FROM ({query})").fetchall()]
        except duckdb.Error:
            return None


def _make_again(connection: Connection, view: _View, columns: list[str]) -> None:
    comments = connection.execute(
        "SELECT column_name, comment FROM duckdb_columns() WHERE database_name = current_database() "
        "AND schema_name = ? AND table_name = ? AND comment IS NOT NULL",
        [view.schema, view.name],
    ).fetchall()
    selected = ", ".join(map(sql_identifier, columns))
    with _cursor_in(connection, view.schema) as cursor:
        cursor.execute(
            f"CREATE OR REPLACE VIEW {view.identifier} {view.aliases}AS SELECT {selected} FROM ({view.query})"
        )
        if view.comment is not None:
            cursor.execute(f"COMMENT ON VIEW {view.identifier} IS {sql_literal(view.comment)}")
        for name, comment in comments:
            cursor.execute(
                f"COMMENT ON COLUMN {view.identifier}.{sql_identifier(name)} IS {sql_literal(comment)}"
            )


def _cursor_in(connection: Connection, schema: str) -> Connection:
    return connection.cursor().execute(f"USE {CATALOG}.{sql_identifier(schema)}")
