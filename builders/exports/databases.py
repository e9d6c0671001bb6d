"""A database that receives tables. This works for any; `sqlite` and `postgresql` do some steps better."""

import re
import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine

from letterbase.builders.exports.plan import SOURCES, Plan, check_is_sources
from letterbase.builders.exports.tables import Column, Table, is_wide_number
from letterbase.db.errors import InputError
from letterbase.db.schema import metadata
from letterbase.db.text import examples, quoted

# A column's type at the target, and the DuckDB expression of its value.
Conversion = tuple[TypeEngine[Any], str]

BATCH = 20_000
PLAIN_TYPES: dict[str, TypeEngine[Any]] = {
    **dict.fromkeys(["TINYINT", "UTINYINT", "SMALLINT", "USMALLINT", "INTEGER"], sa.Integer()),
    **dict.fromkeys(["UINTEGER", "BIGINT"], sa.BigInteger()),
    **dict.fromkeys(["FLOAT", "DOUBLE"], sa.Double()),
    "BOOLEAN": sa.Boolean(),
    "VARCHAR": sa.Text(),
}
_TIMES: dict[str, TypeEngine[Any]] = {"TIMESTAMP": sa.DateTime(), "DATE": sa.Date()}
# Beside each table's key, the columns that people look rows up by.
_MORE_INDEXES = {"words": [("lexicon", "pattern"), ("lexicon", "alphagram")]}


class Database:
    """Tables are filled under temporary names, then swapped in together."""

    def __init__(self, connection: sa.Connection, plan: Plan) -> None:
        self.connection = connection
        self.plan = plan
        self.quote = connection.dialect.identifier_preparer.quote
        self._longest_name = (
            connection.dialect.max_index_name_length or connection.dialect.max_identifier_length
        )

    def receive(self) -> dict[str, int]:
        """Copy the plan's tables, and return how many rows each has."""
        tables = self.plan.by_target_name(self._name_of)
        existing = self._existing(list(tables))
        replaced = [name for name in existing if name != SOURCES]
        self.plan.check_overwriting(replaced)
        old_columns = {name: self._column_names(name) for name in replaced}
        staged: dict[str, sa.Table] = {}
        counts = {}
        try:
            for name, table in tables.items():
                self.plan.progress(f"Exporting {table.label}")
                staged[name], select = self._staging_table(table)
                staged[name].create(self.connection)
                counts[table.label] = self.load(select, staged[name])
            with self.keeping_what_depends_on(replaced):
                for name, filled in staged.items():
                    if name in replaced:
                        self.plan.progress(f"Replacing {name}")
                        self.replace(name, filled)
                    elif name in existing:
                        self._merge_sources(filled)
                    else:
                        self._rename(filled, name)
            for name, filled in staged.items():
                self.plan.progress(f"Indexing {name}")
                self._index(filled.to_metadata(sa.MetaData(), name=name))
            self.connection.commit()
        except BaseException:
            # Rolling back is enough only where DDL is transactional.
            with suppress(sa.exc.SQLAlchemyError):
                self.connection.rollback()
                for filled in staged.values():
                    filled.drop(self.connection, checkfirst=True)
                self.connection.commit()
            raise
        for name, columns in old_columns.items():
            if dropped := [column for column in columns if column not in staged[name].columns]:
                self.plan.notify(f"The new {quoted(name)} lacks the old one's {examples(dropped, 50)}.")
        return counts

    def convert(self, table: Table, column: Column) -> Conversion:
        if known := (PLAIN_TYPES | _TIMES).get(column.type):
            return known, column.sql
        if column.name == "mask" and column.type == "UBIGINT":
            # The same 64 bits, signed, so that & works where there is no unsigned type.
            signed = f"{column.sql}::HUGEINT - if({column.sql} >= 1::HUGEINT << 63, 1::HUGEINT << 64, 0)"
            return sa.BigInteger(), f"({signed})::BIGINT"
        if is_wide_number(column.type):
            narrow = "DOUBLE" if re.fullmatch(r"DECIMAL\(\d+,[1-9]\d*\)", column.type) else "BIGINT"
            if table.holds_in_every_row(self.plan.source, column.fits(narrow)):
                return PLAIN_TYPES[narrow], column.as_type(narrow)
            return self.convert_overflowing(column, narrow)
        return sa.Text(), column.as_text()

    def convert_overflowing(self, column: Column, narrow: str) -> Conversion:
        """For a column with some number that the type `narrow` would change."""
        return sa.Text(), column.as_text()

    def load(self, select: str, table: sa.Table) -> int:
        count, names = 0, table.columns.keys()
        self.plan.source.execute(select)
        while rows := self.plan.source.fetchmany(BATCH):
            self.connection.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])
            count += len(rows)
        return count

    def replace(self, name: str, filled: sa.Table) -> None:
        sa.Table(name, sa.MetaData()).drop(self.connection)
        self._rename(filled, name)

    @contextmanager
    def keeping_what_depends_on(self, tables: list[str]) -> Iterator[None]:
        """Put back afterwards whatever of the application's `replace` would harm."""
        yield

    def _name_of(self, table: Table) -> str:
        """`mine.scores` is `mine_scores`, since not every database has schemas."""
        name = table.name if table.schema == "main" else f"{table.schema}_{table.name}"
        if name != table.label:
            self.plan.notify(f"{quoted(table.label, 300)} is {quoted(name, 300)} at the target.")
        return self.plan.shortened(name, self._longest_name)

    def _column_names(self, table: str) -> list[str]:
        no_rows = sa.select(sa.text("*")).select_from(sa.table(table)).where(sa.false())
        with self.connection.execute(no_rows) as result:
            return list(result.keys())

    def _existing(self, names: list[str]) -> list[str]:
        inspector = sa.inspect(self.connection)
        existing = [name for name in names if inspector.has_table(name)]
        if views := set(existing) & set(inspector.get_view_names()):
            raise InputError(f"{examples(sorted(views))} is a view at the target. Rename or drop it there.")
        if SOURCES in existing:
            check_is_sources(SOURCES, self._column_names(SOURCES))
        return existing

    def _staging_table(self, table: Table) -> tuple[sa.Table, str]:
        """The table to fill, and the query that gives its rows."""
        indexed = {name for names in _indexes_of(table.label) for name in names}
        definitions, selected = [], []
        for column in table.columns:
            kind, value = self.convert(table, column)
            if isinstance(kind, sa.Text) and column.name in indexed:
                # These index only text of a bounded length.
                kind = kind.with_variant(sa.String(200), "mysql", "mariadb", "mssql", "oracle")
            name = self.plan.shortened(column.name, self._longest_name)
            definitions.append(sa.Column(name, kind, comment=column.comment))
            selected.append(value)
        staging = sa.Table(
            f"letterbase_new_{secrets.token_hex(6)}",
            sa.MetaData(),
            *definitions,
            comment=getattr(metadata.tables.get(table.label), "comment", None),
        )
        return staging, table.select(selected)

    def _rename(self, filled: sa.Table, name: str) -> None:
        self.connection.exec_driver_sql(f"ALTER TABLE {filled.name} RENAME TO {self.quote(name)}")

    def _merge_sources(self, filled: sa.Table) -> None:
        """Add our rows, or bring them up to date. Those of other exports stay."""
        theirs = filled.to_metadata(sa.MetaData(), name=SOURCES)
        known = set(self.connection.scalars(sa.select(theirs.c.source)))
        for row in self.connection.execute(filled.select()).mappings().all():
            update = theirs.update().where(theirs.c.source == row["source"])
            self.connection.execute((update if row["source"] in known else theirs.insert()).values(**row))
        filled.drop(self.connection)

    def _index(self, table: sa.Table) -> None:
        wanted = [names for names in _indexes_of(table.name) if set(names) <= set(table.columns.keys())]
        present = [tuple(each["column_names"]) for each in self._indexes(table.name)] if wanted else []
        for names in wanted:
            if names not in present:
                # A table that a user renamed keeps its indexes, so their names must not come again.
                name = f"{table.name}_{names[-1]}_{secrets.token_hex(3)}"
                sa.Index(name, *(table.c[column] for column in names)).create(self.connection)

    def _indexes(self, table: str) -> list[Any]:
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):  # Of those it cannot read.
            return sa.inspect(self.connection).get_indexes(table)


def _indexes_of(table: str) -> list[tuple[str, ...]]:
    known = metadata.tables.get(table)
    return [] if known is None else [known.info["key"], *_MORE_INDEXES.get(table, [])]
