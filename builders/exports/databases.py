"""Copying tables to another database through SQLAlchemy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from letterbase.builders.exports.plan import Plan
from letterbase.builders.exports.postgresql import PostgreSQL
from letterbase.builders.exports.sqlite import SQLite
from letterbase.builders.exports.target import Target
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.text import printable

_TARGETS: dict[str, type[Target]] = {"postgresql": PostgreSQL, "sqlite": SQLite}
# The package that holds each driver's module.
_PACKAGES = {
    "MySQLdb": "mysqlclient",
    "mysql": "mysql-connector-python",
    "psycopg2": "psycopg2-binary",
    **{name: name for name in ("cx_Oracle", "mariadb", "oracledb", "pg8000", "pymssql", "pymysql", "pyodbc")},
}


def copy_to_database(plan: Plan, url: str, source_path: Path) -> dict[str, int]:
    """Returns each table's row count."""
    engine = _engine(url)
    if engine.dialect.name in ("sqlite", "duckdb"):
        if engine.url.database in (None, "", ":memory:"):
            raise InputError(
                "That URL is a database in memory, which would be lost. Try sqlite:///puzzles.db."
            )
        if Path(engine.url.database or "").resolve() == source_path.resolve():
            raise InputError("The target is the file itself. Name another.")
    with _connected(engine) as connection:
        return _TARGETS.get(engine.dialect.name, Target)(connection, plan).receive()


def _engine(url: str) -> sa.Engine:
    try:
        address = sa.make_url(url.replace("postgres://", "postgresql://", 1))
        if not address.get_dialect().is_async:
            return sa.create_engine(address, poolclass=sa.NullPool)
    except ImportError as error:
        module = (error.name or "").partition(".")[0]
        if module == "psycopg" or "no pq wrapper" in str(error):
            raise MissingExtraError("PostgreSQL", "postgres") from error
        advice = f"Run: pip install {_PACKAGES[module]}" if module in _PACKAGES else f"{error}."
        raise WriteError(f"The URL's driver is missing. {advice}") from error
    except (sa.exc.ArgumentError, ValueError) as error:
        raise InputError(
            "The target is not a SQLAlchemy URL with a known dialect. Try sqlite:///puzzles.db."
        ) from error
    raise InputError(f"That driver is asynchronous. Start the URL with {address.get_backend_name()}://.")


@contextmanager
def _connected(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    except (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        first, *more = str(getattr(error, "orig", None) or error).strip().split("\n")
        # PostgreSQL names the view or the row that is in the way as a detail.
        cause = " ".join([first, *(line for line in more if line.startswith("DETAIL:"))])
        raise WriteError(f"Could not export to {engine.url.set(query={})}: {printable(cause)}") from error
