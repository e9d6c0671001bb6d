"""Opening the database that a URL names, with no password in any message."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from letterbase.builders.exports.databases import Database
from letterbase.builders.exports.plan import Plan
from letterbase.builders.exports.postgresql import PostgreSQL
from letterbase.builders.exports.sqlite import SQLite
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.text import printable

_DATABASES: dict[str, type[Database]] = {"postgresql": PostgreSQL, "sqlite": SQLite}
# For the databases that may live in memory, a query with a row if they do.
_IS_IN_MEMORY = {
    "sqlite": "SELECT 1 FROM pragma_database_list, pragma_journal_mode "
    "WHERE name = 'main' AND (file = '' OR journal_mode = 'memory')",
    "duckdb": "FROM duckdb_databases() WHERE database_name = current_database() AND path IS NULL",
}
# The package that holds each driver's module.
_PACKAGES = {
    "MySQLdb": "mysqlclient",
    "mysql": "mysql-connector-python",
    "psycopg2": "psycopg2-binary",
    **{name: name for name in ("cx_Oracle", "mariadb", "oracledb", "pg8000", "pymssql", "pymysql", "pyodbc")},
}


def copy_to_url(plan: Plan, url: str, source_path: Path) -> dict[str, int]:
    engine = _engine(url)
    dialect = engine.dialect.name
    if dialect in _IS_IN_MEMORY and Path(engine.url.database or "").resolve() == source_path.resolve():
        raise InputError("The target is the file itself. Name another.")
    with _connected(engine) as connection:
        if dialect in _IS_IN_MEMORY and connection.exec_driver_sql(_IS_IN_MEMORY[dialect]).all():
            raise InputError(
                "That URL is a database in memory, which would be lost. Try sqlite:///puzzles.db."
            )
        return _DATABASES.get(dialect, Database)(connection, plan).receive()


def _engine(url: str) -> sa.Engine:
    try:
        address = sa.make_url(url.replace("postgres://", "postgresql://", 1))
        # An @ ends the password, so its rest would be taken for a host, and shown in messages.
        is_cut_short = address.password is not None and "@" in f"{address.host}{address.database}"
        if not (is_cut_short or address.get_dialect().is_async):
            return sa.create_engine(address, poolclass=sa.NullPool)
    except ImportError as error:
        module = (error.name or "").partition(".")[0]
        if module == "psycopg" or "no pq wrapper" in str(error):
            raise MissingExtraError("PostgreSQL", "postgres") from error
        advice = f"Run: pip install {_PACKAGES[module]}" if module in _PACKAGES else f"{error}."
        raise WriteError(f"The URL's driver is missing. {advice}") from error
    except (sa.exc.ArgumentError, ValueError):
        raise InputError(
            "The target is not a SQLAlchemy URL with a known dialect. Try sqlite:///puzzles.db."
        ) from None  # The cause may quote a part of the password.
    if is_cut_short:
        raise InputError("The URL has an @ after its password's end. In a password, write @ as %40.")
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
