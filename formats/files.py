"""A user's file as bytes: from a path or standard input, unpacked, and within a size limit."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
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
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAVE_IT = "Save it as CSV, as plain text or as .xlsx."


@dataclass(frozen=True)
class File:
    """`name` is safe to print, and `suffix` is that of the unpacked file, in lower case.

    `encoding` is set where the format fixes it. `affixes` is the .aff that came with a Hunspell .dic.
    """

    name: str
    suffix: str
    data: bytes
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    affixes: bytes | None = None


def read_file(source: FileArgument, most_bytes: int) -> File:
    """Read a path, or standard input for `-`. A .gz, .bz2, .xz, .zip or .xlsx is known by its content."""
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
    file = unpack(data, name, most_bytes)
    if file.suffix == ".dic" and file.affixes is None and (beside := _affixes_beside(Path(source))):
        return replace(file, affixes=read_file(beside, most_bytes).data)
    return file


def unpack(data: bytes, name: str, most_bytes: int) -> File:
    inner_name, affixes = PurePath(name), None
    for _ in range(_MAX_NESTING):
        opener = next((opener for magic, opener in _STREAMS.items() if data.startswith(magic)), None)
        try:
            if opener:
                data = _read_bounded(opener(io.BytesIO(data)), name, most_bytes)
                inner_name = PurePath(inner_name.stem)
            elif data.startswith((b"PK\3\4", b"PK\5\6")):
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    if "xl/workbook.xml" in archive.namelist():
                        return _workbook(data, archive, name, most_bytes)
                    member, beside = _only_member(archive, name)
                    data, inner_name = _read_bounded(archive.open(member), name, most_bytes), PurePath(member)
                    affixes = _read_bounded(archive.open(beside), name, most_bytes) if beside else None
        except InputError:
            raise
        except _UNPACKING_ERRORS as error:
            raise InputError(
                f"{name} is a damaged or locked archive ({printable(str(error))}). Unpack it first."
            ) from error
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{name} is an old .xls or .doc, or has a password. {_SAVE_IT}")
    return File(name, inner_name.suffix.lower(), data, affixes=affixes)


def _read_bounded(stream: IO[bytes], name: str, most_bytes: int) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(1 << 20):
        data.write(chunk)
        _check_size(data.tell(), name, most_bytes)
    return data.getvalue()


def _check_size(size: int, name: str, most_bytes: int) -> None:
    if size > most_bytes:
        raise LimitError(f"{name} holds more than the limit of {most_bytes / 1e6:g} MB.")


def _workbook(data: bytes, archive: zipfile.ZipFile, name: str, most_bytes: int) -> File:
    from letterbase.formats.workbooks import sheet_text

    _check_size(sum(member.file_size for member in archive.infolist()), name, most_bytes)
    text, name, notes = sheet_text(data, name, most_bytes)
    return File(name, ".tsv", text.encode(), "utf-8", notes)


def _only_member(archive: zipfile.ZipFile, name: str) -> tuple[str, str | None]:
    """The one file that matters, and its .aff. An .oxt or .xpi has much else beside its dictionary."""
    names = [member.filename for member in archive.infolist() if not member.is_dir()]
    names = [
        path for path in names if not path.startswith("__MACOSX/") and not PurePath(path).name.startswith(".")
    ]
    affixes = {path.lower().removesuffix(".aff") + ".dic": path for path in names if _is_aff(path)}
    dictionaries = [path for path in names if path.lower() in affixes]
    if not dictionaries and ("[Content_Types].xml" in names or "mimetype" in names):
        raise InputError(f"{name} is a document, or a spreadsheet such as .ods. {_SAVE_IT}")
    lists = [path for path in names if not (_is_paperwork(path) or _is_aff(path))]
    content = dictionaries or lists or names
    if len(content) != 1:
        raise InputError(
            f"{name} must hold one file, but holds {examples(content) or 'none'}. Unpack the one you want."
        )
    return content[0], affixes.get(content[0].lower())


def _is_paperwork(path: str) -> bool:
    return PurePath(path).name.lower().startswith(_PAPERWORK)


def _is_aff(path: str) -> bool:
    return path.lower().endswith(".aff")


def _affixes_beside(dictionary: Path) -> Path | None:
    """For de.dic.gz that is de.aff.gz or de.aff."""
    if parts := re.fullmatch(r"(?is)(.*)\.dic(\.\w+)?", dictionary.name):
        names = [parts[1] + suffix + end for suffix in (".aff", ".AFF") for end in (parts[2] or "", "")]
        return next(filter(Path.is_file, map(dictionary.with_name, names)), None)
    return None
