"""Reading the letters that a user types in a filter."""

import re
from collections.abc import Callable

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import fold, is_letter, quoted

MAX_FILTER_LENGTH = 1000


def letters_of(text: str, folded: Callable[[str], str] = fold, *, also: str = "") -> str:
    """The letters that a user typed, folded, without the spaces and commas between them."""
    letters = re.sub(r"[\s,]", "", bounded(folded(text)))
    for character in letters:
        if not is_letter(character) and character not in also:
            allowed = f", or one of {' '.join(also)}" if also else ""
            raise InputError(f"{quoted(character)} in {quoted(text)} is not a letter{allowed}.")
    return letters


def bounded(text: str) -> str:
    if len(text) > MAX_FILTER_LENGTH:
        raise LimitError(f"The filter {quoted(text)} is longer than {MAX_FILTER_LENGTH:,} characters.")
    return text
