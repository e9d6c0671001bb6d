"""Opening the file to read it, and naming what is wrong when that fails."""

import os
from collections.abc import Mapping
from pathlib import Path

import duckdb

from letterbase.db.errors import BusyError, DatabaseFileError
from letterbase.db.messages import option
from letterbase.db.text import sql_identifier, sql_literal

Connection = duckdb.DuckDBPyConnection
Settings = Mapping[str, str | int | bool]

FORMAT_VERSION = 2
APPLICATION = "letterbase"
CATALOG = "letterbase"

_REBUILD = "Restore a copy, or move it aside and run `letterbase build`."


def new_instance(settings: Settings | None = None) -> Connection:
    """An empty DuckDB to attach files to: `connect(path)` would return a cached, replaced file."""
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": "",
            **(settings or {}),
        }
    )


def require_file(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises for some names that cannot exist)
        raise DatabaseFileError(
            f"There is no file at {path}. Check the path, or run `letterbase build` with it."
        )


def open_read_only(path: Path, *, allow_files: bool = False, settings: Settings | None = None) -> Connection:
    """A connection whose default catalog is the file. Unless `allow_files`, it can touch no other."""
    require_file(path)
    connection = new_instance(settings)
    try:
        _attach(connection, path)
        _check_format(connection, path)
    except BaseException:
        connection.close()
        raise
    if not allow_files:
        connection.execute(
            "SET enable_external_access = false; SET disabled_filesystems = 'LocalFileSystem';"
            "SET lock_configuration = true"
        )
    return connection


def new_cursor(connection: Connection) -> Connection:
    """A second connection to the same open file, for another thread or a streamed result."""
    return connection.cursor().execute(f"USE {CATALOG}")


def is_damage(error: duckdb.Error) -> bool:
    """Whether DuckDB failed because of the file's bytes, and not because of the query."""
    signs = ("Corrupt database file: ", "Could not read enough bytes from file", "Failed to deserialize: ")
    return any(sign in str(error) for sign in signs)


def is_locked(error: duckdb.Error) -> bool:
    return "lock on file" in str(error)


def damaged(path: Path) -> DatabaseFileError:
    return DatabaseFileError(f"{path} is damaged. {_REBUILD}")


def read_every_block(connection: Connection, path: Path) -> None:
    """Raise if any table is damaged: DuckDB checks a block's checksum only when it reads the block."""
    with new_cursor(connection) as cursor:
        try:
            tables = cursor.execute(
                "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = ?", [CATALOG]
            ).fetchall()
            for names in tables:
                table = ".".join(map(sql_identifier, [CATALOG, *names]))
                cursor.execute(f"SELECT max(hash(*COLUMNS(*))) FROM {table}").fetchall()
        except duckdb.Error as error:
            if is_damage(error):
                raise damaged(path) from error
            raise


def stored_format(connection: Connection) -> int:
    [(number,)] = connection.execute("SELECT format_version FROM meta").fetchall()
    return int(number)


def version_of(path: Path) -> str:
    """A tag that changes whenever the file does, and is empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_ino:x}-{status.st_size:x}-{status.st_mtime_ns:x}"


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


def _attach(connection: Connection, path: Path) -> None:
    try:
        # Resolved, so that a link's write-ahead log is found and no name reads as a URL.
        location = sql_literal(path.resolve())
        connection.execute(f"ATTACH {location} AS {CATALOG} (TYPE duckdb, READ_ONLY); USE {CATALOG}")
    except duckdb.Error as error:
        cause = first_line(error)
        if is_locked(error):
            raise BusyError(
                f"Another program has {path} open for writing. Close it there, or open it there read-only."
            ) from error
        if "not a valid DuckDB database" in cause or path.is_dir():
            raise _not_ours(path) from error
        if "Permission denied" in cause:
            raise DatabaseFileError(f"{path} cannot be read: permission denied.") from error
        if "newer version of DuckDB" in str(error):
            raise DatabaseFileError(f"{path} was written by a newer DuckDB. Upgrade letterbase.") from error
        if "WAL" in cause:
            raise DatabaseFileError(
                f"{path}.wal is damaged, or belongs to another file. Move it aside to open {path}."
            ) from error
        raise damaged(path) from error


def _check_format(connection: Connection, path: Path) -> None:
    try:
        meta = connection.execute("SELECT application, format_version FROM meta").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise _not_ours(path) from error
    except duckdb.Error as error:
        raise damaged(path) from error
    if meta is None or meta[0] != APPLICATION or not isinstance(meta[1], int):
        raise _not_ours(path)
    if meta[1] > FORMAT_VERSION:
        raise DatabaseFileError(
            f"{path} has the newer format {meta[1]}, and this letterbase reads up to {FORMAT_VERSION}. "
            "Upgrade letterbase."
        )


def _not_ours(path: Path) -> DatabaseFileError:
    return DatabaseFileError(
        f"{path} is not a letterbase file. Name another with {option('path')}, or move it aside."
    )
