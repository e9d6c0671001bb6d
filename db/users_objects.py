"""Keeping the user's own tables, views and macros whole while ours change around them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import duckdb

from letterbase.db.connection import CATALOG, Connection, stored_format
from letterbase.db.definitions import present_names
from letterbase.db.errors import WriteError
from letterbase.db.schema import metadata
from letterbase.db.text import quoted, sql_identifier, sql_literal

_NAME = r'(?:"(?:[^"]|"")*"|[^\s".(),]+)'
# As DuckDB writes a view down: its name, perhaps names for its columns, and its query.
_VIEW = re.compile(rf"(?s)CREATE VIEW {_NAME}(?:\.{_NAME})* (\({_NAME}(?:, {_NAME})*\) )?AS (.*);\s*")
_UNCHANGED = "The file is unchanged."


class _View(NamedTuple):
    schema: str
    name: str
    comment: str | None
    aliases: str
    query: str

    @property
    def identifier(self) -> str:
        return f"{sql_identifier(self.schema)}.{sql_identifier(self.name)}"


def refuse_taken_names(connection: Connection, new_names: set[str]) -> None:
    """Stop if the user has a name that is new in this release, in the main schema or in a table of ours."""
    taken = [
        f"the {'macro' if 'MACRO' in kind else kind.lower()} {quoted(name)}"
        for name, kind in present_names(connection)
        if name.lower() in new_names
    ]
    stored = stored_format(connection)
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
    taken += [
        f"the column {quoted(name)} of {table}"
        for table, name in columns
        if (table, name.lower()) in new_columns
    ]
    if taken:
        raise WriteError(
            f"This release needs names that you have used. Rename {', '.join(taken)} in a DuckDB client, "
            f"and try again. {_UNCHANGED}"
        )


@contextmanager
def views_keeping_their_columns(connection: Connection, ours: set[str]) -> Iterator[None]:
    """Afterwards, a view whose `*` has come to mean more columns is made again with just those that it had.

    So it gives the same answers, also on DuckDB 1.4, which refuses a view whose columns have changed.
    """
    before = {view: _columns(connection, view.schema, view.query) for view in _users_views(connection, ours)}
    yield
    for view, columns in before.items():
        if columns is not None and (now := _columns(connection, view.schema, view.query)) != columns:
            # A new column named like one of the view's own would take that one's name.
            if now is None or any(f"{name}_1" in now and f"{name}_1" not in columns for name in columns):
                raise _would_not_survive(f"view {quoted(view.name)}")
            _make_again(connection, view, columns)


@contextmanager
def macros_still_working(connection: Connection, ours: set[str]) -> Iterator[None]:
    """Afterwards, stop if a macro no longer runs, as when a new column makes one of its names ambiguous."""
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
            working.append((schema, name, call))
    yield
    for schema, name, call in working:
        if not _columns(connection, schema, call):
            raise _would_not_survive(f"macro {quoted(name)}")


def _would_not_survive(what: str) -> WriteError:
    return WriteError(
        f"Your {what} would not survive the columns that this release adds. "
        f"Select its columns by table and name, and not by *, and try again. {_UNCHANGED}"
    )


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
