"""Reading a file of an earlier release, through a migrated copy that is made once and kept.

So no question knows of older formats, and asking changes nothing in the file or beside it.
"""

import hashlib
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from letterbase.db import definitions
from letterbase.db.connection import (
    CATALOG,
    FORMAT_VERSION,
    Connection,
    Settings,
    damaged,
    first_line,
    is_damage,
    new_instance,
    open_read_only,
    version_of,
)
from letterbase.db.errors import DatabaseFileError
from letterbase.db.messages import Notice, log_notices
from letterbase.db.swapping import real_path
from letterbase.db.text import sql_literal

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

_SECONDS_TO_KEEP = 30 * 24 * 3600


def open_migrated(path: Path, *, allow_files: bool, settings: Settings | None) -> Connection:
    """Like `open_read_only`, on a copy that has this release's tables, views and macros."""
    log = Path(f"{real_path(path)}.wal")
    state = _digest(version_of(path), version_of(log), FORMAT_VERSION, definitions.script_hash())
    copy = _cache_folder() / f"{_digest(real_path(path))}-{state}.duckdb"
    if not copy.exists():
        try:
            _make(copy, real_path(path), log)
        except (duckdb.Error, OSError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(path) from error
            raise DatabaseFileError(
                f"{path} is of an earlier release, and no copy could be made to read it: "
                f"{first_line(error)}. `letterbase build` brings it up to date."
            ) from error
    connection = open_read_only(copy, allow_files=allow_files, settings=settings)
    for (change,) in connection.execute("FROM _lb_changes").fetchall():
        log_notices(Notice(change))
    return connection


def forget_copies(path: Path) -> None:
    """Delete the copies of this file, and any that were made long ago, whose files may be gone."""
    import shutil

    with suppress(OSError):
        for entry in _users_cache().iterdir():
            is_old = time.time() - entry.stat().st_mtime > _SECONDS_TO_KEEP
            if is_old or entry.name.startswith(_digest(real_path(path))):
                (shutil.rmtree if entry.is_dir() else os.remove)(entry)


def _make(copy: Path, original: Path, log: Path) -> None:
    import shutil
    from tempfile import TemporaryDirectory

    import filelock

    from letterbase.db import migrations

    # Processes that open the file together, as a server's do, wait for the one that makes the copy.
    with filelock.FileLock(copy.parent / "lock"), TemporaryDirectory(dir=copy.parent) as folder:
        if copy.exists():
            return
        forget_copies(original)
        draft = Path(folder, "draft.duckdb")
        shutil.copyfile(original, draft)
        if log.exists():
            shutil.copyfile(log, f"{draft}.wal")
        with new_instance() as connection:
            connection.execute(f"ATTACH {sql_literal(draft)} AS {CATALOG} (TYPE duckdb); USE {CATALOG}")
            changes = migrations.bring_copy_up_to_date(connection, Path(folder))
            connection.execute("CREATE TABLE _lb_changes AS SELECT unnest(?::VARCHAR[])", [changes])
            connection.execute(f"CHECKPOINT {CATALOG}")
        draft.replace(copy)


def _cache_folder() -> Path:
    folder = _users_cache()
    with suppress(OSError):
        # The file may be private, so its copy is too.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(_temporary_folder(os.getpid()).name)


def _users_cache() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("letterbase", appauthor=False) / "migrated"


@cache
def _temporary_folder(process: int) -> "TemporaryDirectory[str]":
    """It lasts as long as the process."""
    from tempfile import TemporaryDirectory

    return TemporaryDirectory(prefix="letterbase-", ignore_cleanup_errors=True)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
