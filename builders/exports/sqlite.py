"""SQLite as a target."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import sqlalchemy as sa

from letterbase.builders.exports.databases import BATCH, Conversion, Database
from letterbase.builders.exports.plan import Plan
from letterbase.builders.exports.tables import Column, Table
from letterbase.db.text import printable, quoted

# The fewest that any SQLite lets a statement have.
_MOST_PARAMETERS = 999
# As SQLAlchemy would store them.
_TIME_FORMATS = {"DATE": "%Y-%m-%d", "TIMESTAMP": "%Y-%m-%d %H:%M:%S.%f"}


class _Untyped(sa.types.UserDefinedType[Any]):
    """A column that keeps each value as it comes. A numeric one would round long digits to a double."""

    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return ""


class SQLite(Database):
    def __init__(self, connection: sa.Connection, plan: Plan) -> None:
        super().__init__(connection, plan)
        # Or the rename would fail on a view of the table that it replaces.
        connection.exec_driver_sql("PRAGMA legacy_alter_table = ON")
        # Or dropping a table would delete the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        # Python's sqlite3 starts no transaction before DDL. An immediate one waits for other writers.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def convert(self, table: Table, column: Column) -> Conversion:
        kind, value = super().convert(table, column)
        if column.type in _TIME_FORMATS:
            return kind, f"strftime({value}, '{_TIME_FORMATS[column.type]}')"
        if column.type in ("FLOAT", "DOUBLE"):
            is_number = f"NOT isnan({value})"
            if not table.holds_in_every_row(self.plan.source, is_number):  # SQLite would make NaN NULL.
                return kind, _number_or_text(is_number, value, "DOUBLE", "'NaN'")
        return kind, value

    def convert_overflowing(self, column: Column, narrow: str) -> Conversion:
        return _Untyped(), _number_or_text(
            column.fits(narrow), column.as_type(narrow), narrow, column.as_text()
        )

    def load(self, select: str, table: sa.Table) -> int:
        """Many rows to a statement, straight through the driver."""
        driver: Any = self.connection.connection.driver_connection
        width, count = len(table.columns), 0
        together = max(1, _MOST_PARAMETERS // width)

        def insert(rows: list[tuple[Any, ...]], each: int) -> None:
            places = ", ".join([f"({', '.join('?' * width)})"] * each)
            groups = zip(*[chain.from_iterable(rows)] * (each * width), strict=True)
            driver.executemany(f"INSERT INTO {table.name} VALUES {places}", groups)

        self.plan.source.execute(select)
        while rows := self.plan.source.fetchmany(BATCH // together * together):
            insert(rows, 1 if len(rows) % together else together)
            count += len(rows)
        return count

    @contextmanager
    def keeping_what_depends_on(self, tables: list[str]) -> Iterator[None]:
        """Views find the new table by its name, but indexes and triggers go with the old one."""
        query = (
            "SELECT type, name, sql FROM sqlite_master "
            "WHERE type IN ('index', 'trigger') AND tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL"
        )
        attached = [row for table in tables for row in self.connection.exec_driver_sql(query, (table,))]
        yield
        for kind, name, definition in attached:
            try:
                self.connection.exec_driver_sql(definition)
            except sa.exc.OperationalError as error:
                if "no such column" not in str(error.orig):
                    raise
                self.plan.notify(f"Dropped the {kind} {quoted(name)}: {printable(str(error.orig))}.")


def _number_or_text(is_number: str, number: str, kind: str, text: str) -> str:
    """SQL for a column that has some of each, as SQLite allows."""
    either = f"UNION(number {kind}, text VARCHAR)"
    return f"CASE WHEN NOT ({is_number}) THEN {text}::VARCHAR::{either} ELSE {number}::{kind}::{either} END"
