"""The one way to write: change a copy of the file, then rename the copy over it."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb
import filelock

from letterbase.db import definitions, swapping
from letterbase.db.connection import (
    CATALOG,
    Connection,
    damaged,
    first_line,
    is_damage,
    is_locked,
    new_instance,
    open_read_only,
    read_every_block,
    version_of,
)
from letterbase.db.errors import BusyError, WriteError
from letterbase.db.messages import option
from letterbase.db.older_files import forget_copies
from letterbase.db.text import sql_literal

STORAGE_VERSION = "v1.4.0"
COMPACT_ABOVE_FREE_SHARE = 0.1


@dataclass(frozen=True)
class _Files:
    """The live file and the names that a write uses beside it."""

    live: Path

    @property
    def draft(self) -> Path:
        return swapping.beside(self.live, "draft")

    @property
    def compact(self) -> Path:
        return swapping.beside(self.live, "compact")


@contextmanager
def rewrite(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[Connection]:
    """A connection to a draft of the file, which replaces it if the block ends without an error.

    A missing file is created. Writers take turns; readers are never blocked.
    """
    try:
        files = _Files(swapping.real_path(path))
        with _turn_to_write(files, on_wait):
            swapping.put_back(files.live)
            _clear_leftovers(files)
            _recover_log(files.live)
            try:
                with _draft_of(files) as connection:
                    yield connection
            finally:
                _clear_leftovers(files)
    except (duckdb.Error, OSError) as error:
        if isinstance(error, duckdb.InterruptException):
            raise
        if isinstance(error, duckdb.Error) and is_damage(error):
            raise damaged(path) from error
        cause = getattr(error, "strerror", None) or first_line(error)
        raise WriteError(f"Could not write {path}, which is unchanged: {cause}") from error


@contextmanager
def _turn_to_write(files: _Files, on_wait: Callable[[], None]) -> Iterator[None]:
    if files.live.is_dir():
        open_read_only(files.live)  # Raises, and leaves no lock file beside a mistyped path.
    version = version_of(files.live)
    # The second look tells a read-only file from one that another writer has just moved.
    if version and not os.access(files.live, os.W_OK) and version_of(files.live) == version:
        raise WriteError(
            f"{files.live} is read-only. Make it writable, or name another file with {option('path')}."
        )
    files.live.parent.mkdir(parents=True, exist_ok=True)
    lock = swapping.write_lock(files.live)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _recover_log(path: Path) -> None:
    """Let DuckDB finish what a client that crashed has left in the file's write-ahead log.

    This is the one write in place: no rename can swap a file and its log together, and DuckDB's own
    checkpoint survives a crash.
    """
    if not _log_of(path).exists():
        return
    if not path.exists():
        raise WriteError(f"{_log_of(path)} has changes to a file that is gone. Move it along with that file.")
    with open_read_only(path) as connection:
        read_every_block(connection, path)
    with new_instance() as connection:
        try:
            _attach_for_writing(connection, path, CATALOG)
        except duckdb.Error as error:
            if is_locked(error, path):
                raise BusyError(
                    f"{_log_of(path)} must be recovered first. Close the programs that have {path} open."
                ) from error
            raise
        connection.execute(f"CHECKPOINT {CATALOG}")


@contextmanager
def _draft_of(files: _Files) -> Iterator[Connection]:
    with ExitStack() as held:
        before = version_of(files.live)
        exists = files.live.exists()
        if exists:
            # Staying attached until the rename keeps out DuckDB clients, which ignore our lock file.
            live = held.enter_context(open_read_only(files.live, allow_files=True, settings={"threads": 1}))
            _copy_live_file(files, held)
            check = held.enter_context(ThreadPoolExecutor(1)).submit(read_every_block, live, files.live)
        with new_instance() as connection:
            _attach_for_writing(connection, files.draft, CATALOG)
            connection.execute(f"USE {CATALOG}")
            if not (exists and definitions.is_up_to_date(connection)):
                from letterbase.db.migrations import bring_up_to_date, create

                (bring_up_to_date if exists else create)(connection)
            yield connection
            if exists:
                check.result()
            # Closing would checkpoint too, but it hides a failure.
            connection.execute(f"CHECKPOINT {CATALOG}")
            compacted = _compact(connection, files)
        if compacted:
            swapping.rename(files.compact, files.draft)
        if version_of(files.live) != before or _log_of(files.live).exists():
            raise BusyError(f"Another program changed {files.live} during the write. Run the command again.")
        _swap_in(files)
        forget_copies(files.live)


def _copy_live_file(files: _Files, held: ExitStack) -> None:
    source = held.enter_context(files.live.open("rb"))
    files.draft.touch(mode=0o600)
    swapping.copy_windows_permissions(files.live, files.draft)
    with files.draft.open("wb") as target:
        shutil.copyfileobj(source, target, 1 << 20)
    # On Windows it would block the swap. Elsewhere, closing it would drop the process's lock on the file.
    if sys.platform == "win32":
        source.close()


def _attach_for_writing(connection: Connection, path: Path, catalog: str) -> None:
    version = "" if path.exists() else f", STORAGE_VERSION '{STORAGE_VERSION}'"
    connection.execute(f"ATTACH {sql_literal(path)} AS {catalog} (TYPE duckdb{version})")


def _compact(connection: Connection, files: _Files) -> bool:
    """Copy the draft without its free blocks, if it has many: DuckDB does not give them back."""
    [(free, total)] = connection.execute(
        "SELECT free_blocks, total_blocks FROM pragma_database_size() WHERE database_name = ?", [CATALOG]
    ).fetchall()
    if free <= COMPACT_ABOVE_FREE_SHARE * total:
        return False
    try:
        _attach_for_writing(connection, files.compact, "compact")
        # While it is still empty, it becomes as private as the draft.
        shutil.copymode(files.draft, files.compact)
        swapping.copy_windows_permissions(files.draft, files.compact)
        connection.execute(f"COPY FROM DATABASE {CATALOG} TO compact; CHECKPOINT compact")
    except (
        duckdb.ProgrammingError,
        duckdb.IntegrityError,
        duckdb.NotSupportedError,
        duckdb.DependencyException,
    ):
        # Some of a user's own objects cannot be copied, such as tangled foreign keys. The draft is whole.
        return False
    return True


def _swap_in(files: _Files) -> None:
    if _log_of(files.draft).exists() or _log_of(files.compact).exists():
        raise WriteError(f"Could not write {files.live}, which is unchanged: the last checkpoint failed.")
    if files.live.exists():
        status = files.live.stat()
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(files.draft, status.st_uid, status.st_gid)
        # Unlike a mode alone, this brings an access control list along.
        shutil.copystat(files.live, files.draft)
        os.utime(files.draft)
        swapping.copy_windows_permissions(files.live, files.draft)
    _sync(files.draft)
    swapping.swap_in(files.draft, files.live)
    with suppress(OSError):  # Not every system can sync a folder, and the write has happened.
        _sync(files.live.parent)


def _clear_leftovers(files: _Files) -> None:
    for path in (files.draft, files.compact):
        for leftover in (path, _log_of(path), Path(f"{path}.wal.checkpoint"), Path(f"{path}.wal.recovery")):
            leftover.unlink(missing_ok=True)


def _log_of(path: Path) -> Path:
    return Path(f"{path}.wal")


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
