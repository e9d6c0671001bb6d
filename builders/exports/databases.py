"""Copying tables to another database through SQLAlchemy."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine

from letterbase.builders.exports.plan import CREDITS, Plan, is_nested
from letterbase.builders.progress import Progress
from letterbase.db.connection import Connection, first_line
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.schema import metadata
from letterbase.db.text import printable, sql_identifier, sql_literal
from letterbase.query.catalog import Column

_BATCH = 20_000
_TYPES: dict[str, TypeEngine[Any]] = {
    **dict.fromkeys(["TINYINT", "UTINYINT", "SMALLINT", "USMALLINT", "INTEGER"], sa.Integer()),
    **dict.fromkeys(["UINTEGER", "BIGINT"], sa.BigInteger()),
    **dict.fromkeys(["FLOAT", "DOUBLE"], sa.Double()),
    "BOOLEAN": sa.Boolean(),
    "VARCHAR": sa.Text(),
}
# Beside each table's key, the columns that people look rows up by.
_MORE_INDEXES = {"words": [("lexicon", "pattern"), ("lexicon", "alphagram")]}


def copy_to_database(
    source: Connection, source_path: Path, plan: Plan, url: str, progress: Progress
) -> dict[str, int]:
    """Fill tables under passing names, then swap them in together. Returns each table's row count."""
    staged: dict[str, sa.Table] = {}
    counts = {}
    with _connected(url, source_path) as target:
        bulk = target.dialect.driver == "psycopg"
        existing = _existing_tables(target, plan)
        try:
            for name, columns in plan.to_write(existing).items():
                progress(f"Exporting {name}")
                staged[name], select = _staging_table(name, columns, bulk)
                staged[name].create(target)
                counts[name] = (_copy if bulk else _insert)(source, select, target, staged[name])
            quote = target.dialect.identifier_preparer.quote
            for name, table in staged.items():
                progress(f"Indexing {name}")
                if name in existing:
                    sa.Table(name, sa.MetaData()).drop(target)
                target.exec_driver_sql(f"ALTER TABLE {table.name} RENAME TO {quote(name)}")
                _index(target, table.to_metadata(sa.MetaData(), name=name))
            target.commit()
        except BaseException:
            # Rolling back is enough only where DDL is transactional.
            with suppress(sa.exc.SQLAlchemyError):
                target.rollback()
                for table in staged.values():
                    table.drop(target, checkfirst=True)
                target.commit()
            raise
    return counts


def _existing_tables(target: sa.Connection, plan: Plan) -> list[str]:
    inspector = sa.inspect(target)
    existing = [name for name in plan.tables if inspector.has_table(name)]
    if CREDITS in existing and plan.credits_were_added:
        theirs = {column["name"] for column in inspector.get_columns(CREDITS)}
        if "licence" not in theirs:
            raise InputError(
                f"The target has a table {CREDITS} of its own, where the data's licences must go. Rename it."
            )
    return existing


@contextmanager
def _connected(url: str, source_path: Path) -> Iterator[sa.Connection]:
    try:
        engine = sa.create_engine(url.replace("postgres://", "postgresql://", 1), poolclass=sa.NullPool)
    except ModuleNotFoundError as error:
        if error.name == "psycopg":
            raise MissingExtraError("PostgreSQL", "postgres") from error
        raise WriteError(f"The URL's driver is missing. Install {error.name}.") from error
    except (sa.exc.ArgumentError, ValueError) as error:
        raise InputError(
            "The target is not a SQLAlchemy URL with a known dialect. Try sqlite:///puzzles.db."
        ) from error
    if (
        engine.dialect.name in ("sqlite", "duckdb")
        and Path(engine.url.database or "").resolve() == source_path.resolve()
    ):
        raise InputError("The target is the file itself. Name another.")
    if engine.dialect.name in ("sqlite", "duckdb") and engine.url.database in (None, "", ":memory:"):
        raise InputError("That URL is a database in memory, which would be lost. Try sqlite:///puzzles.db.")
    try:
        with engine.connect() as target:
            if engine.dialect.name == "sqlite":
                target.exec_driver_sql("BEGIN")  # Python's sqlite3 starts none before DDL.
                # Or the rename would fail on a view of the table that it replaces.
                target.exec_driver_sql("PRAGMA legacy_alter_table = ON")
            yield target
    except (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        cause = printable(first_line(getattr(error, "orig", None) or error))
        raise WriteError(f"Could not export to {engine.url.set(query={})}: {cause}") from error


def _staging_table(name: str, columns: list[Column], bulk: bool) -> tuple[sa.Table, str]:
    """The table to fill, and the query that gives its rows."""
    known = metadata.tables.get(name)
    key = known.info["key"] if known is not None else ()
    definitions, values = [], []
    for column in columns:
        kind, value = _converted(column, bulk)
        if isinstance(kind, sa.Text) and (column.name in key or column.name in ("pattern", "alphagram")):
            # These index only text of a bounded length.
            kind = kind.with_variant(sa.String(200), "mysql", "mariadb", "mssql", "oracle")
        definitions.append(sa.Column(column.name, kind, comment=column.comment))
        values.append(value)
    table = sa.Table(
        f"letterbase_new_{secrets.token_hex(6)}",
        sa.MetaData(),
        *definitions,
        comment=getattr(known, "comment", None),
    )
    return table, f"SELECT {', '.join(values)} FROM {sql_identifier(name)}"


def _converted(column: Column, bulk: bool) -> tuple[TypeEngine[Any], str]:
    """A column's type at the target, and the DuckDB expression of its value. `bulk` is PostgreSQL's COPY."""
    name = sql_identifier(column.name)
    if column.type in _TYPES:
        return _TYPES[column.type], name
    if column.name == "mask" and column.type == "UBIGINT":
        # The same 64 bits, signed, so that & works where there is no unsigned type.
        return (
            sa.BigInteger(),
            f"({name}::HUGEINT - if({name} >= 1::HUGEINT << 63, 1::HUGEINT << 64, 0))::BIGINT",
        )
    if bulk:
        if column.type.endswith("[]") and column.type[:-2] in _TYPES:
            item = (
                r"""coalesce('"' || regexp_replace(_lb_item::VARCHAR, '["\\]', '\\\0', 'g') || '"', 'NULL')"""
            )
            return sa.ARRAY(
                _TYPES[column.type[:-2]]
            ), f"'{{' || array_to_string(list_transform({name}, lambda _lb_item: {item}), ',') || '}}'"
        if column.type.startswith(("UBIGINT", "HUGEINT", "UHUGEINT", "DECIMAL")) and not is_nested(column):
            return sa.Numeric(), f"{name}::VARCHAR"
    if column.type in ("TIMESTAMP", "DATE"):
        return sa.DateTime() if column.type == "TIMESTAMP" else sa.Date(), name
    return sa.Text(), f"to_json({name})::VARCHAR" if is_nested(column) else f"{name}::VARCHAR"


def _copy(source: Connection, select: str, target: sa.Connection, table: sa.Table) -> int:
    """PostgreSQL's bulk load, from a CSV file that DuckDB writes."""
    driver: Any = target.connection.driver_connection
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        [(count,)] = source.execute(
            f"COPY ({select}) TO {sql_literal(file)} (HEADER false, FORCE_QUOTE *)"
        ).fetchall()
        statement = f"COPY {table.name} FROM STDIN (FORMAT csv, ENCODING 'UTF8')"
        with file.open("rb") as rows, driver.cursor() as cursor, cursor.copy(statement) as copy:
            while block := rows.read(1 << 20):
                copy.write(block)
    return int(count)


def _insert(source: Connection, select: str, target: sa.Connection, table: sa.Table) -> int:
    count, names = 0, table.columns.keys()
    source.execute(select)
    while rows := source.fetchmany(_BATCH):
        target.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])
        count += len(rows)
    return count


def _index(target: sa.Connection, table: sa.Table) -> None:
    if (known := metadata.tables.get(table.name)) is not None:
        for names in [known.info["key"], *_MORE_INDEXES.get(table.name, [])]:
            # A table that a user renamed keeps its indexes, so their names must not come again.
            sa.Index(
                f"{table.name}_{names[-1]}_{secrets.token_hex(3)}", *(table.c[name] for name in names)
            ).create(target)
