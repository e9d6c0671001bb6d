"""The file's tables and views, and SQL for their values where a target has fewer types than DuckDB."""

import re
from dataclasses import dataclass
from pathlib import Path

from letterbase.db.connection import CATALOG, Connection
from letterbase.db.text import sql_identifier, sql_literal

_TABLES = """
SELECT schema_name, table_name, table_oid IN (SELECT view_oid FROM duckdb_views()),
    list((column_name, data_type, comment) ORDER BY column_index)
FROM duckdb_columns() WHERE database_name = current_database() AND NOT internal
GROUP BY schema_name, table_name, table_oid ORDER BY schema_name, table_name"""


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str | None = None

    @property
    def sql(self) -> str:
        return sql_identifier(self.name)

    @property
    def is_nested(self) -> bool:
        return self.type.endswith("]") or self.type.startswith(("STRUCT", "MAP"))

    def as_text(self) -> str:
        return f"to_json({self.sql})::VARCHAR" if self.is_nested else f"{self.sql}::VARCHAR"

    def as_type(self, kind: str) -> str:
        return _try_cast(self.sql, self.type, kind)

    def fits(self, kind: str) -> str:
        """SQL for whether a value is unchanged as a `kind`."""
        return f"{_try_cast(self.as_type(kind), kind, self.type)} IS NOT DISTINCT FROM {self.sql}"


@dataclass(frozen=True)
class Table:
    """A table or a view. `rows` is what a FROM clause calls it.

    One that holds a result has the `query` that made it.
    """

    schema: str
    name: str
    rows: str
    columns: list[Column]
    is_view: bool = False
    query: str = ""

    @property
    def label(self) -> str:
        """Its name for people: `words`, `mine.scores`."""
        return self.name if self.schema == "main" else f"{self.schema}.{self.name}"

    def select(self, values: list[str] | None = None) -> str:
        """A query for `values`, by default the columns as they are."""
        return f"SELECT {', '.join(values or [column.sql for column in self.columns])} FROM {self.rows}"

    def holds_in_every_row(self, source: Connection, condition: str) -> bool:
        return not source.execute(f"SELECT 1 FROM {self.rows} WHERE NOT ({condition}) LIMIT 1").fetchall()


def tables_in(source: Connection) -> list[Table]:
    """Those of every schema."""
    return [
        Table(
            schema,
            name,
            ".".join(map(sql_identifier, [CATALOG, schema, name])),
            [Column(*column) for column in columns],
            is_view,
        )
        for schema, name, is_view, columns in source.execute(_TABLES).fetchall()
    ]


def columns_in(source: Connection, rows: str) -> list[Column]:
    return [Column(name, kind) for name, kind, *_ in source.execute(f"DESCRIBE FROM {rows}").fetchall()]


def copy_to_file(source: Connection, query: str, file: Path, options: str) -> int:
    """Have DuckDB write the query's rows, and count them."""
    [(count,)] = source.execute(f"COPY ({query}) TO {sql_literal(file)} ({options})").fetchall()
    return int(count)


def is_wide_number(kind: str) -> bool:
    """Whether a type has numbers that are neither a 64-bit integer nor a double. `sum()` gives one."""
    return bool(re.fullmatch(r"UBIGINT|U?HUGEINT|BIGNUM|DECIMAL\(\d+,\d+\)", kind))


def _try_cast(value: str, old: str, new: str) -> str:
    """NULL where it fails. A double goes by way of text, and so counts as the digits that it prints as."""
    return f"TRY_CAST({value}{'::VARCHAR' if 'DOUBLE' in (old, new) else ''} AS {new})"
