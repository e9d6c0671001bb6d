"""Text rules shared by every layer."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from letterbase.db.errors import InputError

MAX_NAME_LENGTH = 100

# Control characters, direction overrides, and the surrogates that stand for undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# How a CSV cell starts if a spreadsheet would run it. Such text is written with a ' in front.
# A negative whole number, such as the draw -3, is no formula. DuckDB reads this too, and has no lookahead.
FORMULA_START = r"^(?:\s*[=+@]|\s+-|-$|-[0-9]*[^0-9]|[\t\r])"


def fold(text: str) -> str:
    """Lower case, NFC, and one sigma: the same rule as the SQL macro `fold_text`."""
    if text.isascii():
        return text.lower()
    # Python alone lowers İ to two code points.
    lowered = unicodedata.normalize("NFC", text).replace("İ", "i").lower()
    return unicodedata.normalize("NFC", lowered.replace("ς", "σ"))


def is_letter(character: str) -> bool:
    """Combining marks count, because many scripts write vowels with them."""
    return unicodedata.category(character)[0] in "LM"


def word_pattern(word: Sequence[str]) -> str:
    """The repeats in a word, or in a row of symbols, as the SQL macro gives them: `three` is ABCDD."""
    labels = {"'": "'"}
    for letter in word:
        if letter not in labels:
            labels[letter] = chr(ord("A") + len(labels) - 1)
    return "".join([labels[letter] for letter in word])


def printable(text: str) -> str:
    """`text` with everything that could steer a terminal spelled as an escape."""
    return UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """Like `printable`, but line breaks stay."""
    return "\n".join(map(printable, text.split("\n")))


def quoted(text: str, width: int = 40) -> str:
    """A user's text, short and safe enough for a message."""
    return f"'{printable(text if len(text) <= width else text[: width - 1] + '…')}'"


def examples(texts: Iterable[str], most: int = 5) -> str:
    """The first few of `texts`, for a message."""
    texts = list(texts)
    return ", ".join(map(quoted, texts[:most])) + (", …" if len(texts) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def check_name(name: str, kind: str, reserved: Iterable[str] = ()) -> None:
    """Refuse a name for a new lexicon, game or puzzle that could not be shown or typed again."""
    if not name.strip() or len(name) > MAX_NAME_LENGTH or UNPRINTABLE.search(name):
        raise InputError(
            f"A {kind}'s name is 1 to {MAX_NAME_LENGTH} printable characters, not {quoted(name)}.",
            field="name",
        )
    if name in reserved:
        raise InputError(f"{quoted(name)} is a built-in {kind}. Choose another name.", field="name")


def not_text_error(values: Iterable[Any]) -> InputError | None:
    """The error for an argument with undecodable bytes in it, which DuckDB refuses without saying why."""
    for value in values.values() if isinstance(values, Mapping) else values:
        if isinstance(value, list | tuple) and (error := not_text_error(value)):
            return error
        if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
            return InputError(f"{quoted(value)} is not valid Unicode text.")
    return None


def sql_literal(text: object) -> str:
    """For the statements that take no parameters, such as ATTACH and COPY."""
    return "'" + str(text).replace("'", "''") + "'"


def sql_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
