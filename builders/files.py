"""A user's file as bytes: from a path or standard input, unpacked, and within a size limit."""

import bz2
import gzip
import io
import lzma
import os
import sys
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import examples, printable

FileArgument = str | os.PathLike[str]

_MAX_NESTING = 2
_STREAMS: dict[bytes, Callable[[IO[bytes]], Any]] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ\0": lzma.open}
_STREAMS |= {b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)}
_UNPACKING_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
)
_PAPERWORK = ("readme", "license", "licence", "copying", "changelog", "notice")


@dataclass(frozen=True)
class File:
    """`name` is safe to print, and `suffix` is that of the unpacked file, in lower case."""

    name: str
    suffix: str
    data: bytes


def read_file(source: FileArgument, most_bytes: int) -> File:
    """Read a path, or standard input for `-`. A .gz, .bz2, .xz or .zip is known by its content."""
    name = "standard input" if source == "-" else printable(PurePath(source).name or str(source))
    try:
        if source == "-":
            data = _read_bounded(sys.stdin.buffer, name, most_bytes)
        else:
            with Path(source).open("rb") as stream:
                data = _read_bounded(stream, name, most_bytes)
    except OSError as error:
        raise InputError(
            f"Cannot read {printable(str(source))}: {error.strerror}. Check the path."
        ) from error
    return unpack(data, name, most_bytes)


def unpack(data: bytes, name: str, most_bytes: int) -> File:
    inner_name = PurePath(name)
    for _ in range(_MAX_NESTING):
        opener = next((opener for magic, opener in _STREAMS.items() if data.startswith(magic)), None)
        try:
            if opener:
                data, inner_name = (
                    _read_bounded(opener(io.BytesIO(data)), name, most_bytes),
                    PurePath(inner_name.stem),
                )
            elif data.startswith((b"PK\3\4", b"PK\5\6")):
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    member = _only_member(archive, name)
                    data, inner_name = _read_bounded(archive.open(member), name, most_bytes), PurePath(member)
        except InputError:
            raise
        except _UNPACKING_ERRORS as error:
            raise InputError(
                f"{name} is a damaged or locked archive ({printable(str(error))}). Unpack it first."
            ) from error
    return File(name, inner_name.suffix.lower(), data)


def _read_bounded(stream: IO[bytes], name: str, most_bytes: int) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(1 << 20):
        if data.write(chunk) and data.tell() > most_bytes:
            raise LimitError(f"{name} holds more than the limit of {most_bytes / 1e6:g} MB.")
    return data.getvalue()


def _only_member(archive: zipfile.ZipFile, name: str) -> str:
    names = [member.filename for member in archive.infolist() if not member.is_dir()]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{name} is a spreadsheet or a document. Save it as CSV or as plain text.")
    names = [
        path for path in names if not path.startswith("__MACOSX/") and not PurePath(path).name.startswith(".")
    ]
    content = [
        path
        for path in names
        if not PurePath(path).name.lower().startswith(_PAPERWORK) and not path.endswith(".aff")
    ] or names
    if len(content) != 1:
        raise InputError(
            f"{name} must hold one file, but holds {examples(content) or 'none'}. Unpack the one you want."
        )
    return content[0]
