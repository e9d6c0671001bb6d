"""The tables, in SQLAlchemy Core. Views and macros are in `db/sql`."""

from collections.abc import Iterator
from typing import Any

from duckdb_sqlalchemy import Dialect
from sqlalchemy import Column, MetaData, Table
from sqlalchemy.schema import CreateTable

from letterbase.db.schema import blind, ciphers, lexicons, offensive_words, provenance, sets, wordle
from letterbase.db.schema.base import metadata
from letterbase.db.text import sql_identifier, sql_literal

__all__ = [
    "additions",
    "blind",
    "ciphers",
    "comments",
    "lexicons",
    "metadata",
    "offensive_words",
    "provenance",
    "sets",
    "wordle",
]

_DIALECT = Dialect()


def additions(old: int, new: int) -> Iterator[str]:
    """The DDL of what the format `new` has and `old` lacks. Format 0 is an empty file."""
    for table in metadata.tables.values():
        if old < table.info["since"] <= new:
            present = Table(
                table.name,
                MetaData(),
                *(
                    Column(each.name, each.type, nullable=each.nullable)
                    for each in table.columns
                    if each.info["since"] <= new
                ),
            )
            yield str(CreateTable(present).compile(dialect=_DIALECT))
        elif table.info["since"] <= old:
            for column in table.columns:
                if old < column.info["since"] <= new:
                    yield from _added_column(table, column)


def comments() -> Iterator[str]:
    """The statements that describe each table and its columns."""
    for table in metadata.tables.values():
        yield f"COMMENT ON TABLE {table.name} IS {sql_literal(table.comment)}"
        for column in table.columns:
            name = sql_identifier(column.name)
            yield f"COMMENT ON COLUMN {table.name}.{name} IS {sql_literal(column.comment)}"


def _added_column(table: Table, column: Column[Any]) -> Iterator[str]:
    name = sql_identifier(column.name)
    yield f"ALTER TABLE {table.name} ADD COLUMN {name} {column.type.compile(_DIALECT)}"
    yield f"UPDATE {table.name} SET {name} = {column.info['fill']}"
