"""A database that receives tables. This works for any; `sqlite` and `postgresql` do some steps better."""

import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine

from letterbase.builders.exports import values
from letterbase.builders.exports.credits import CREDITS, require_credits
from letterbase.builders.exports.plan import Plan
from letterbase.db.errors import InputError
from letterbase.db.schema import metadata
from letterbase.db.text import examples, sql_identifier
from letterbase.query.catalog import Column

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


class Target:
    """Tables are filled under passing names, then swapped in together."""

    def __init__(self, connection: sa.Connection, plan: Plan) -> None:
        self.connection = connection
        self.plan = plan
        self.quote = connection.dialect.identifier_preparer.quote
        self._longest_name = (
            connection.dialect.max_index_name_length or connection.dialect.max_identifier_length
        )

    def receive(self) -> dict[str, int]:
        """Copy the plan's tables, and return how many rows each has."""
        names = {table: self.plan.fitted(table, self._longest_name) for table in self.plan.tables}
        existing = self._existing(list(names.values()))
        replaced = [name for name in existing if name != CREDITS]
        staged: dict[str, sa.Table] = {}
        counts = {}
        try:
            for table, name in names.items():
                self.plan.progress(f"Exporting {table}")
                staged[name], select = self._staging_table(table)
                staged[name].create(self.connection)
                counts[table] = self.load(select, staged[name])
            with self.keeping_what_depends_on(replaced):
                for name, filled in staged.items():
                    if name in replaced:
                        self.plan.progress(f"Replacing {name}")
                        self.replace(name, filled)
                    elif name in existing:
                        self._merge_credits(filled)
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
        return counts

    def convert(self, column: Column) -> Conversion:
        name = sql_identifier(column.name)
        if known := (PLAIN_TYPES | _TIMES).get(column.type):
            return known, name
        if column.name == "mask" and column.type == "UBIGINT":
            # The same 64 bits, signed, so that & works where there is no unsigned type.
            signed = f"{name}::HUGEINT - if({name} >= 1::HUGEINT << 63, 1::HUGEINT << 64, 0)"
            return sa.BigInteger(), f"({signed})::BIGINT"
        if values.is_wide_number(column.type):
            return self.convert_wide_number(column, "BIGINT" if values.is_whole(column) else "DOUBLE")
        return sa.Text(), values.as_text(column)

    def convert_wide_number(self, column: Column, narrow: str) -> Conversion:
        if values.all_survive(self.plan.source, column, narrow):
            return PLAIN_TYPES[narrow], values.narrowed(column, narrow)
        return self.convert_overflowing(column, narrow)

    def convert_overflowing(self, column: Column, narrow: str) -> Conversion:
        """For a column with some number that the type `narrow` would change."""
        return sa.Text(), values.as_text(column)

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

    def _existing(self, names: list[str]) -> list[str]:
        inspector = sa.inspect(self.connection)
        existing = [name for name in names if inspector.has_table(name)]
        if views := set(existing) & set(inspector.get_view_names()):
            raise InputError(f"{examples(sorted(views))} is a view at the target. Rename or drop it there.")
        if CREDITS in existing:
            require_credits(CREDITS, (column["name"] for column in inspector.get_columns(CREDITS)))
        self.plan.allow_overwriting(existing)
        return existing

    def _staging_table(self, table: str) -> tuple[sa.Table, str]:
        """The table to fill, and the query that gives its rows."""
        indexed = {name for names in _indexes_of(table) for name in names}
        definitions, selected = [], []
        for column in self.plan.tables[table]:
            kind, value = self.convert(column)
            if isinstance(kind, sa.Text) and column.name in indexed:
                # These index only text of a bounded length.
                kind = kind.with_variant(sa.String(200), "mysql", "mariadb", "mssql", "oracle")
            name = self.plan.fitted(column.name, self._longest_name)
            definitions.append(sa.Column(name, kind, comment=column.comment))
            selected.append(value)
        staging = sa.Table(
            f"letterbase_new_{secrets.token_hex(6)}",
            sa.MetaData(),
            *definitions,
            comment=getattr(metadata.tables.get(table), "comment", None),
        )
        return staging, f"SELECT {', '.join(selected)} FROM {sql_identifier(table)}"

    def _rename(self, filled: sa.Table, name: str) -> None:
        self.connection.exec_driver_sql(f"ALTER TABLE {filled.name} RENAME TO {self.quote(name)}")

    def _merge_credits(self, filled: sa.Table) -> None:
        """Add our rows, or bring them up to date. Those of other exports stay."""
        theirs = filled.to_metadata(sa.MetaData(), name=CREDITS)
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
