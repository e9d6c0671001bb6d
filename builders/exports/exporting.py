"""Copying tables out of the file: to a folder of Parquet, CSV or JSON, or to another database."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import duckdb
import sqlalchemy as sa

from letterbase.builders.exports.databases import Database
from letterbase.builders.exports.folders import copy_to_folder
from letterbase.builders.exports.plan import Plan, plan_export
from letterbase.builders.exports.postgresql import PostgreSQL
from letterbase.builders.exports.sqlite import SQLite
from letterbase.builders.progress import Notice, Progress, log_notices
from letterbase.db.connection import damaged, first_line, is_damage
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.location import PathArgument, local_path
from letterbase.db.messages import option
from letterbase.db.text import examples, printable, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.defaults import EXPORT_FILES, ExportFiles
from letterbase.query.knowledge_base import snapshot_of

_CHOICES = get_args(ExportFiles)
_FORMAT_SUFFIXES = (*_CHOICES, "jsonl", "ndjson", "sql", "tsv", "txt", "xls", "xlsx", "xml", "zip")
_URL_ADVICE = "For a database, write its URL, like sqlite:///puzzles.db."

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


@dataclass(frozen=True, slots=True)
class ExportedTable:
    table: str
    rows: int


def export(
    target: str | Path,
    *,
    tables: Sequence[str] = (),
    files: str = EXPORT_FILES,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> list[ExportedTable]:
    """Copy `tables` to a SQLAlchemy URL, or to a folder of `files`: parquet, csv or json.

    By default letterbase's own tables go; yours go only when named, such as "mine.scores". `sources` goes
    along, because the data's licences ask for it. A failure leaves the target as it was.
    """
    target = str(target)
    if files not in _CHOICES or not target:
        raise InputError(
            f"Name a folder or a URL as the target, and one of {', '.join(_CHOICES)} as the kind of files."
        )
    folder = None if re.search(r"[\w+]{2,}://", target) else local_path(target, _URL_ADVICE)
    if folder and re.search(r"(?i)\.(db|sqlite3?|duckdb)$", target):
        raise InputError(f"{quoted(target)} is not a folder's name. {_URL_ADVICE}")
    with KnowledgeBase(path, allow_files=True) as kb:
        try:
            names = [tables] if isinstance(tables, str) else list(tables)
            plan = plan_export(snapshot_of(kb).cursor(), names, replace, progress)
            counts = copy_to_folder(plan, folder, files) if folder else _copy_to_url(plan, target, kb.path)
        except (duckdb.Error, OSError, OverflowError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(kb.path) from error
            raise WriteError(f"The export failed: {printable(first_line(error))}") from error
    if plan.left_behind:
        plan.notify(
            f"Left behind, as your own: {examples(plan.left_behind, 50)}. "
            f"A table that you name with {option('tables')} goes whole."
        )
    _warn_of_suffix(target, files if folder else None, progress)
    return [ExportedTable(*item) for item in counts.items()]


def _copy_to_url(plan: Plan, url: str, source_path: Path) -> dict[str, int]:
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


def _warn_of_suffix(target: str, files: str | None, progress: Progress) -> None:
    suffix = Path(target).suffix.lower()[1:]
    if suffix in _FORMAT_SUFFIXES and suffix != files:
        made = f"a folder of {files} files" if files else "a database"
        warning = f"Warning: the target's name ends in .{suffix}, but it is {made}."
        advice = f" For {suffix} files, name a folder and add {option('files', suffix)}."
        progress(Notice(warning + advice if suffix in _CHOICES else warning))
