"""PostgreSQL as a target."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from letterbase.builders.exports.databases import PLAIN_TYPES, Conversion, Database
from letterbase.builders.exports.tables import Column, Table, copy_to_file, is_wide_number

_ARRAY_ITEM = r"""coalesce('"' || regexp_replace(_lb_item::VARCHAR, '["\\]', '\\\0', 'g') || '"', 'NULL')"""

_COLUMN_TYPES = """
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
WHERE attrelid = CAST(quote_ident(:table) AS regclass) AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""

# For each foreign key to one of the tables, the statements that drop it and add it again.
_FOREIGN_KEYS = """
SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', CAST(conrelid AS regclass), conname),
    format('ALTER TABLE %s ADD CONSTRAINT %I %s',
        CAST(conrelid AS regclass), conname, pg_get_constraintdef(oid))
FROM pg_constraint
WHERE contype = 'f' AND conparentid = 0
    AND confrelid IN (SELECT CAST(quote_ident(name) AS regclass) FROM unnest(CAST(:tables AS text[])) name)"""


class PostgreSQL(Database):
    @property
    def _can_copy(self) -> bool:
        return self.connection.dialect.driver == "psycopg"

    def convert(self, table: Table, column: Column) -> Conversion:
        if is_wide_number(column.type) and (column.name, column.type) != ("mask", "UBIGINT"):
            return sa.Numeric(), column.as_text()
        item = column.type.removesuffix("[]")
        kind = sa.Numeric[Any]() if is_wide_number(item) else PLAIN_TYPES.get(item)
        if item == column.type or kind is None or not self._can_copy:
            return super().convert(table, column)
        items = f"list_transform({column.sql}, lambda _lb_item: {_ARRAY_ITEM})"
        return sa.ARRAY(kind), f"'{{' || array_to_string({items}, ',') || '}}'"

    def load(self, select: str, table: sa.Table) -> int:
        """By COPY, from a CSV file that DuckDB writes."""
        if not self._can_copy:
            return super().load(select, table)
        driver: Any = self.connection.connection.driver_connection
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rows.csv")
            count = copy_to_file(self.plan.source, select, file, "HEADER false, FORCE_QUOTE *")
            statement = f"COPY {table.name} FROM STDIN (FORMAT csv, ENCODING 'UTF8')"
            with file.open("rb") as rows, driver.cursor() as cursor, cursor.copy(statement) as copy:
                while block := rows.read(1 << 20):
                    copy.write(block)
        return count

    def replace(self, name: str, filled: sa.Table) -> None:
        """Refill the table, so that its owner, grants, views and indexes stay, and its readers go on."""
        table, run = self.quote(name), self.connection.exec_driver_sql
        run(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
        run(f"DELETE FROM {table}")
        if changes := list(self._changes(self._column_types(name), self._column_types(filled.name))):
            run(f"ALTER TABLE {table} {', '.join(changes)}")
        columns = ", ".join(map(self.quote, filled.columns.keys()))
        run(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {filled.name}")
        filled.drop(self.connection)

    @contextmanager
    def keeping_what_depends_on(self, tables: list[str]) -> Iterator[None]:
        """A foreign key would forbid emptying a table, or cascade. Adding it again checks the new rows."""
        keys = self.connection.execute(sa.text(_FOREIGN_KEYS), {"tables": tables}).all()
        verbatim = {"no_parameters": True}
        for drop, _ in keys:
            self.connection.exec_driver_sql(drop, execution_options=verbatim)
        yield
        for _, add in keys:
            self.connection.exec_driver_sql(add, execution_options=verbatim)

    def _column_types(self, table: str) -> dict[str, str]:
        return dict(self.connection.execute(sa.text(_COLUMN_TYPES), {"table": table}).all())

    def _changes(self, old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
        yield from (f"DROP COLUMN {self.quote(name)}" for name in old if name not in new)
        for name, kind in new.items():
            column = self.quote(name)
            if name not in old:
                yield f"ADD COLUMN {column} {kind}"
            elif old[name] != kind:
                yield f"ALTER COLUMN {column} DROP DEFAULT, ALTER COLUMN {column} TYPE {kind} USING NULL"
