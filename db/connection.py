"""Opening the file to read it, and naming what is wrong when that fails."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import duckdb

from letterbase.db.errors import BusyError, DatabaseFileError, LetterbaseError
from letterbase.db.messages import option
from letterbase.db.swapping import attempts, file_exists, real_path
from letterbase.db.text import sql_identifier, sql_literal

Connection = duckdb.DuckDBPyConnection
Settings = Mapping[str, str | int | bool]

FORMAT_VERSION = 3
APPLICATION = "letterbase"
CATALOG = "letterbase"

_WINDOWS = sys.platform == "win32"
_CANNOT_OPEN = "Cannot open file"
_REBUILD = "Restore a copy, or move it aside and run `letterbase build`."
_SIGNS_OF_DAMAGE = (
    "Corrupt database file: ",
    "Failed to deserialize: ",
    "Could not read enough bytes from file",
    # The same on Windows.
    "Could not read all bytes from file",
    "(error in ReadFile(location",
)


def new_instance(settings: Settings | None = None) -> Connection:
    """An empty DuckDB to attach files to: `connect(path)` would return a cached, replaced file."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": "",
            **(settings or {}),
        }
    )
    # In an interactive Python, DuckDB would draw its own on stdout. In a Jupyter without ipywidgets it has
    # none, and refuses the setting.
    with suppress(duckdb.InvalidInputException):
        connection.execute("SET enable_progress_bar = false")
    return connection


def require_file(path: Path) -> None:
    if not file_exists(path):
        raise DatabaseFileError(
            f"There is no file at {path}. Check the path, or run `letterbase build` with it."
        )


def open_read_only(path: Path, *, allow_files: bool = False, settings: Settings | None = None) -> Connection:
    """A connection whose default catalog is the file. Unless `allow_files`, it can touch no other."""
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
    return any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)


def is_locked(error: duckdb.Error, path: Path) -> bool:
    """Whether DuckDB could not open the file because another program has it."""
    return "lock on file" in str(error) or (_WINDOWS and _CANNOT_OPEN in str(error) and not _is_denied(path))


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
    for is_last in attempts():
        require_file(path)
        version = version_of(path)
        try:
            # Resolved, so that a link's write-ahead log is found and no name reads as a URL.
            location = sql_literal(real_path(path))
            connection.execute(f"ATTACH {location} AS {CATALOG} (TYPE duckdb, READ_ONLY); USE {CATALOG}")
            return
        except duckdb.Error as error:
            was_swapped = "does not exist" in str(error) or version_of(path) != version
            # On Windows any program can hold a file, and most soon let go.
            if is_last or not (was_swapped or (_WINDOWS and is_locked(error, path))):
                raise _why_not_attached(error, path) from error


def _why_not_attached(error: duckdb.Error, path: Path) -> LetterbaseError:
    cause = first_line(error)
    if "not a valid DuckDB database" in cause or path.is_dir():
        return _not_ours(path)
    if is_locked(error, path):
        return BusyError(
            f"Another program has {path} open for writing. Close it there, or open it there read-only."
        )
    if "Permission denied" in cause or (_WINDOWS and _CANNOT_OPEN in cause):
        return DatabaseFileError(f"{path} cannot be read: permission denied.")
    if "newer version of DuckDB" in str(error):
        return DatabaseFileError(f"{path} was written by a newer DuckDB. Upgrade letterbase.")
    if "WAL" in cause:
        return DatabaseFileError(
            f"{path}.wal is damaged, or belongs to another file. Move it aside to open {path}."
        )
    return damaged(path)


def _is_denied(path: Path) -> bool:
    """Asks Windows itself: DuckDB gives its reason only as text, in the user's language."""
    if sys.platform == "win32":
        import _winapi

        share_all, access_denied = 7, 5
        try:
            handle = _winapi.CreateFile(
                str(path), _winapi.GENERIC_READ, share_all, 0, _winapi.OPEN_EXISTING, 0, 0
            )
            _winapi.CloseHandle(handle)
        except OSError as error:
            return error.winerror == access_denied
    return False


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
