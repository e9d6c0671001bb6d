"""Bytes to text: finding the encoding, and dropping what editors add unseen."""

import codecs
import json
import re
from collections.abc import Callable
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.formats.files import File

Notify = Callable[[str], None]

# UTF-32 first, because its little-endian mark starts like UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = ("en", "de", "fr", "es", "pt", "it", "sv", "da", "fi", "is")
_CENTRAL = ("pl", "cs", "hu", "sh", "ro")
_CYRILLIC = ("ru", "uk", "bg")
# Each legacy encoding and the languages that it is for. The earlier one wins a tie.
_LEGACY = {
    "cp1252": _WESTERN,
    "iso8859-15": ("fr", "fi"),
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL,
    "cp1251": _CYRILLIC,
    "koi8-u": _CYRILLIC,
    "cp866": _CYRILLIC,
    "iso8859-5": _CYRILLIC,
    "cp1253": ("el",),
    "iso8859-7": ("el",),
    "cp1254": ("tr",),
    "cp1255": ("he",),
    "cp1256": ("ar",),
    "cp1257": ("lt", "lv"),
}
_SAMPLE_WORDS = 2000
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = ("%PDF", "{\\rtf", "<!doctype html", "<html")
_REPLACEMENTS = {
    "\r\n": "\n",
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a\0", ""),
}


def decode(file: File, encoding: str | None, notify: Notify) -> str:
    """The file's text, tidied. An empty or binary file is refused."""
    for note in file.notes:
        notify(note)
    text = tidy(decoded(file, encoding, notify))
    if not text or text.isspace():
        raise InputError(f"{file.name} is empty.")
    if text[:100].lstrip().lower().startswith(tuple(map(str.lower, _DOCUMENTS))):
        raise InputError(f"{file.name} is a formatted document. Save it as plain text.")
    return text


def decoded(file: File, encoding: str | None, notify: Notify) -> str:
    """The file's text just as it is. A binary file is refused."""
    encoding = file.encoding or encoding
    text = _decoded_as(file, encoding) if encoding else _detected(file, notify)
    _refuse_binary(text, file.name)
    return text


def tidy(text: str) -> str:
    """`text` with one kind of line end and space, and without invisible characters or code fences."""
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    if "\x1b" in text or "```" in text:
        text = re.sub(r"(?m)\x1b\[[0-9;]*m|^```\w* *$", "", text)
    return text


def _refuse_binary(text: str, name: str) -> None:
    sample = text[:100_000].rstrip("\0")
    if len(_CONTROLS.findall(sample)) > max(2, len(sample) // 50):
        raise InputError(
            f"{name} is not text. Save it as plain text, or name its encoding with {option('encoding')}."
        )


def _decoded_as(file: File, encoding: str) -> str:
    try:
        return file.data.decode(encoding)
    except LookupError as error:
        raise InputError(
            f"There is no text encoding {quoted(encoding)}. Try utf-8, utf-16 or cp1252."
        ) from error
    except UnicodeError as error:
        where = f" (byte {error.start + 1:,})" if isinstance(error, UnicodeDecodeError) else ""
        raise InputError(
            f"{file.name} is not valid {encoding}{where}. Name its encoding with {option('encoding')}."
        ) from error


def unicode_text(data: bytes) -> str | None:
    """`data` as text, if it is valid in the Unicode encoding that its first bytes suggest."""
    try:
        return data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        return None


def _unicode_encoding(data: bytes) -> str:
    marked = (encoding for mark, encoding in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    return next(marked, None) or _unmarked_utf16(data[:4096]) or "utf-8"


def _detected(file: File, notify: Notify) -> str:
    data = file.data
    if (encoding := _unicode_encoding(data)) != "utf-8":
        return _decoded_as(file, encoding)
    if (text := unicode_text(data)) is not None:
        return text
    text = data.decode(errors="replace")
    _refuse_binary(text, file.name)
    broken = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) > 3 * broken:
        notify(
            f"{file.name} is UTF-8 with {broken:,} broken characters. If it is not, use {option('encoding')}."
        )
        return text
    encoding = _likeliest_legacy_encoding(file)
    notify(f"Read {file.name} as {encoding}. If that is wrong, use {option('encoding')}.")
    return data.decode(encoding, errors="replace")


def _unmarked_utf16(head: bytes) -> str | None:
    """In UTF-16 the high byte of nearly every letter of an alphabet is small, and the low byte is not."""
    if b"\0" in head:
        even, odd = (sum(byte < 9 for byte in head[start::2]) / (len(head) / 2) for start in (0, 1))
        if abs(even - odd) > 0.7:
            return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _likeliest_legacy_encoding(file: File) -> str:
    """The encoding in which most of the words with high bytes are real words.

    Detectors that go by letter statistics need running text, and misread short lists.
    """
    from letterbase.formats.lexicons.frequencies import zipf_values

    tokens = [
        token for token in re.findall(rb"[A-Za-z\x80-\xff]+", file.data[:2_000_000]) if not token.isascii()
    ]
    sample = b" ".join(tokens[:: 1 + len(tokens) // _SAMPLE_WORDS])
    western = sample.decode("cp1252", errors="replace")
    if not tokens or not re.search(r"[^ A-Za-z\xa0‘’“”–—…•]", western):
        return "cp1252"

    def real_words(encoding: str) -> int:
        words = [
            word for word in sample.decode(encoding, errors="replace").casefold().split() if len(word) > 2
        ]
        return max(
            sum(word in zipf_values(language, "small") for word in words) for language in _LEGACY[encoding]
        )

    best = max(_LEGACY, key=real_words)
    if not real_words(best) and sum(byte > 127 for byte in sample) > len(sample) // 2:
        raise InputError(
            f"{file.name} is not UTF-8, and its encoding is unclear. Name it with {option('encoding')}."
        )
    return best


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
