"""Reading the letters that a user types in a filter."""

import re
from collections.abc import Callable

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import fold, is_letter, quoted

MAX_FILTER_LENGTH = 1000

_ESCAPE = r"\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP]?."
_REGEX_TOKEN = re.compile(
    rf"{_ESCAPE}|\(\?P?<\w*>|(?P<choice>\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\])|(?P<letter>[^\0-HJ-\x7f])"
)
_CHOSEN = re.compile(rf"{_ESCAPE}|[^\[]-[^\]]|([^\0-HJ-\x7f])")


def letters_of(text: str, folded: Callable[[str], str] = fold, *, also: str = "") -> str:
    """The letters that a user typed, folded, without the spaces and commas between them."""
    letters = bounded(folded(text))
    if letters.isalpha():
        return letters
    letters = re.sub(r"[\s,]", "", letters)
    for character in letters:
        if not is_letter(character) and character not in also:
            allowed = f", or one of {' '.join(also)}" if also else ""
            raise InputError(f"{quoted(character)} in {quoted(text)} is not a letter{allowed}.")
    return letters


def folded_regex(regex: str, folded: Callable[[str], str]) -> str:
    """A regex for words that were `folded`. Its escapes, flags and ranges stay as they are."""

    def spelled(character: str, group: str) -> str:
        letters = folded(character)
        return character if letters == fold(character) else group.format(letters)

    def respelled(token: re.Match[str]) -> str:
        if token["letter"]:
            return spelled(token[0], "(?:{})")
        if token["choice"]:
            return _CHOSEN.sub(lambda each: spelled(each[0], "{}") if each[1] else each[0], token[0])
        return token[0]

    return _REGEX_TOKEN.sub(respelled, bounded(regex))


def bounded(text: str) -> str:
    if len(text) > MAX_FILTER_LENGTH:
        raise LimitError(f"The filter {quoted(text)} is longer than {MAX_FILTER_LENGTH:,} characters.")
    return text
