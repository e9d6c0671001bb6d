"""Bytes to text, and text without what editors add unseen."""

import json
import re
from collections.abc import Callable
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import counted, quoted
from letterbase.formats.files import File

Notify = Callable[[str], None]

_UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# What else people save text in. With rarer ones to choose from, a file with few accents is taken for one.
_LEGACY = (
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 iso8859-2 iso8859-5 iso8859-7 iso8859-15 "
    "koi8-r koi8-u cp850 cp866 mac-roman cp874 cp932 cp949 euc-jp gb18030 big5"
)
_DOCUMENTS = ("%pdf", "{\\rtf", "<!doctype html", "<html")
_REPLACEMENTS = {
    "\r\n": "\n",
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200c\u200e\u200f\u2060\xad\x1a\0", ""),
}


def decode(file: File, encoding: str | None, notify: Notify) -> str:
    """The file's text, tidied. An empty or binary file is refused."""
    for note in file.notes:
        notify(note)
    text = tidy(decoded(file, encoding, notify))
    if not text or text.isspace():
        raise InputError(f"{file.name} is empty.")
    if text[:100].lstrip().lower().startswith(_DOCUMENTS):
        raise InputError(f"{file.name} is a formatted document. Save it as plain text.")
    return text


def decoded(file: File, encoding: str | None, notify: Notify, declared: str | None = None) -> str:
    """The file's text just as it is. A `declared` encoding holds unless it was resaved as Unicode."""
    try:
        encoding = file.encoding or encoding or _detected_encoding(file, declared, notify)
        text = file.data.decode(encoding, errors="replace")
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(
            f"There is no text encoding {quoted(encoding or declared or '')}. Try utf-8, utf-16 or cp1252."
        ) from error
    if "\ufffd" in text:
        if "\ufffd".encode() not in file.data and not _is_mostly_whole(text):
            raise InputError(
                f"{file.name} is not valid {encoding}. Name its encoding with {option('encoding')}."
            )
        notify(f"{file.name} has {counted(text.count(chr(0xFFFD)), 'broken character')}.")
    return text


def _detected_encoding(file: File, declared: str | None, notify: Notify) -> str:
    # Plain ASCII spares a command the import.
    if re.fullmatch(rb"[\t-\r\x1b -~]*+[\0\x1a]*", file.data):
        return "ascii"
    import chardet

    encoding = chardet.detect(
        file.data.removesuffix(b"\x1a"),
        max_bytes=len(file.data),
        prefer_superset=True,
        compat_names=False,
        include_encodings=f"{_UNICODE} {declared or _LEGACY}".split(),
        no_match_encoding=declared or "cp1252",
    )["encoding"]
    if encoding is None:
        raise InputError(
            f"{file.name} is not text. Save it as plain text, or name its encoding with {option('encoding')}."
        )
    if not declared and not encoding.startswith("utf"):
        if _is_mostly_whole(file.data.decode(errors="replace")):
            raise InputError(
                f"{file.name} is UTF-8 with broken characters. "
                f"To read it all the same, use {option('encoding', 'utf-8')}."
            )
        notify(f"Read {file.name} as {encoding}. If that is wrong, use {option('encoding')}.")
    return encoding


def _is_mostly_whole(text: str) -> bool:
    """Whether few of the characters outside ASCII stand for bytes that could not be decoded."""
    return len(text) - len(text.encode("ascii", "ignore")) > 3 * text.count("\ufffd")


def tidy(text: str) -> str:
    """`text` with one kind of line end and space, and without invisible characters or code fences."""
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    if "\x1b" in text or "```" in text:
        text = re.sub(r"(?m)\x1b\[[0-9;]*m|^```\w* *$", "", text)
    return text


def parse_json(text: str, name: str) -> Any:
    """One JSON value, or a list of them from JSON Lines."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return json.loads("[" + ",".join(filter(str.strip, text.split("\n"))) + "]")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like JSON, but is not valid: {error}.") from error


def bare(cell: str) -> str:
    """A cell without the space and the pair of quotes around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’") else cell
