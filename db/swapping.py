"""Putting a new file in an old one's place, also where an open file cannot be renamed over.

Windows refuses that, but lets a file that DuckDB has open be renamed. So there the old file steps aside,
and the new one steps in. Between the two there is no file: a reader waits for the writer, and whoever
finds that the writer has died puts the old file back.
"""

import errno
import glob
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from letterbase.db.errors import BusyError, DatabaseFileError

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Virus scanners, indexers and backups hold a file for a moment.
PATIENCE_SECONDS = 3.0

_ASIDE = ".letterbase-old"


def beside(live: Path, role: str) -> Path:
    """The name of a file that a write uses."""
    return Path(f"{live}.letterbase-{role}")


def write_lock(live: Path) -> "BaseFileLock":
    import filelock

    return filelock.FileLock(beside(live, "lock"))


def real_path(path: Path) -> Path:
    """`path` without links. Windows asks the open file for its name, which may just have stepped aside."""
    real = path.resolve()
    if _ASIDE in real.name and _ASIDE not in path.name:
        return real.with_name(real.name.partition(_ASIDE)[0])
    return real


def attempts(patience: int = 1) -> Iterator[bool]:
    """Yields at once, then after ever longer pauses: whether this is the last time."""
    deadline, pause = time.monotonic() + patience * PATIENCE_SECONDS, 0.001
    while time.monotonic() < deadline:
        yield False
        time.sleep(pause := min(2 * pause, 0.05))
    yield True


def rename(file: Path, name: Path) -> None:
    """Rename a file, and wait briefly for a program that holds it."""
    for is_last in attempts():
        try:
            file.replace(name)
            return
        except PermissionError as error:
            if error.errno != errno.EACCES:
                raise
            if is_last:
                held = name if name.exists() else file
                raise BusyError(
                    f"Another program holds {held} open. Close it there, and run the command again."
                ) from error


def swap_in(draft: Path, live: Path) -> None:
    """Give `draft` the name `live`. The caller has the write lock."""
    try:
        draft.replace(live)
    except PermissionError:
        try:
            if live.exists():
                _retire(live)
                rename(live, _aside(live))
            rename(draft, live)
        finally:
            put_back(live)
    with suppress(OSError, BusyError):  # The write has happened, and the next one tries again.
        _retire(live)


def copy_windows_permissions(source: Path, target: Path) -> None:
    """A new file there takes its folder's, which may be wider. On FAT there are none to copy."""
    if sys.platform == "win32":
        import ctypes

        security, access_list, size = ctypes.WinDLL("advapi32", use_last_error=True), 4, ctypes.c_ulong()
        descriptor = ctypes.create_string_buffer(1 << 17)
        if security.GetFileSecurityW(
            str(source), access_list, descriptor, len(descriptor), ctypes.byref(size)
        ):
            security.SetFileSecurityW(str(target), access_list, descriptor)


def put_back(live: Path) -> None:
    """Undo half a swap. The caller has the write lock."""
    if not live.exists() and _aside(live).exists():
        rename(_aside(live), live)


def file_exists(path: Path) -> bool:
    """Whether there is a file, once any swap is over or undone."""
    try:
        if path.exists():
            return True
        if not _aside(live := real_path(path)).exists():
            return path.exists()  # A swap may have ended since the first look.
    except (OSError, RuntimeError, ValueError):  # No file can have that name.
        return False
    _outwait_swap(live)
    return path.exists()


def _outwait_swap(live: Path) -> None:
    refusal = None
    for _ in attempts(patience=3):
        if live.exists():
            return None
        try:
            with write_lock(live).acquire(blocking=False):
                return put_back(live)
        except OSError as error:  # The writer has the lock, or this user may only read.
            refusal = error
    if isinstance(refusal, TimeoutError):
        raise BusyError(f"A write is replacing {live}, and has stalled. Try again when it has ended.")
    raise DatabaseFileError(f"A write was cut short. Rename {_aside(live)} to {live.name}.") from refusal


def _aside(live: Path) -> Path:
    return Path(f"{live}{_ASIDE}")


def _retire(live: Path) -> None:
    """Delete what has stepped aside. Its name stays taken until its last reader goes, so it gets another."""
    if (aside := _aside(live)).exists():
        rename(aside, Path(f"{aside}-{os.urandom(4).hex()}"))
    for retired in live.parent.glob(f"{glob.escape(aside.name)}-{'[0-9a-f]' * 8}"):
        with suppress(OSError):
            retired.unlink()
