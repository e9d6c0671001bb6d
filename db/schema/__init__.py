"""The tables, in SQLAlchemy Core. Views and macros are in `db/sql`."""

from collections.abc import Iterator

from duckdb_sqlalchemy import Dialect
from sqlalchemy.schema import CreateTable

from letterbase.db.schema import blind, ciphers, lexicons, provenance, sets
from letterbase.db.schema.base import metadata
from letterbase.db.text import sql_literal

__all__ = ["blind", "ciphers", "lexicons", "metadata", "provenance", "sets", "table_statements"]


def table_statements() -> Iterator[str]:
    """The DDL of every table, with its comments."""
    dialect = Dialect()
    for table in metadata.tables.values():
        yield str(CreateTable(table).compile(dialect=dialect))
        yield f"COMMENT ON TABLE {table.name} IS {sql_literal(table.comment)}"
        for column in table.columns:
            yield f'COMMENT ON COLUMN {table.name}."{column.name}" IS {sql_literal(column.comment)}'
