"""The one check after any reader: a reading must account for most of its input.

A reader says what went into its result, and what it set aside under a name. The rest it did not understand.

>>> account = Account("poe.txt", "The Gold-Bug\\n53++!305))6*;4826")
>>> account.take("53++!305))6*;4826")
>>> account.set_aside("title", "The Gold-Bug")
>>> account.unexplained
0
"""

from collections import Counter
from collections.abc import Callable

from letterbase.db.errors import InputError
from letterbase.db.text import quoted

_SHOWN = 200


def visible_characters(text: str) -> int:
    return len(text) - sum(map(text.count, " \t\r\n"))


class Account:
    """`size` measures a text, and can leave out what is only a format's punctuation."""

    def __init__(
        self, name: str, text: str | list[str], size: Callable[[str], int] = visible_characters
    ) -> None:
        self._name, self._size = name, size
        texts = [text] if isinstance(text, str) else text
        self._whole, self._start = sum(map(size, texts)), "".join(texts[:1])[:_SHOWN]
        self._taken, self._first_taken = 0, ""
        self._aside: Counter[str] = Counter()

    def take(self, *parts: str) -> None:
        """These parts of the input went into the result."""
        text = " ".join(parts)
        self._taken += self._size(text)
        self._first_taken = f"{self._first_taken} {text[:_SHOWN]}"[:_SHOWN]

    def set_aside(self, kind: str, *parts: str) -> None:
        """These parts are a title, a comment, a given, a skipped entry or the like."""
        self._aside[kind] += self._size(" ".join(parts))

    @property
    def unexplained(self) -> int:
        return max(0, self._whole - self._taken - self._aside.total())

    def check(self, next_step: str) -> None:
        """Refuse if more is unexplained than was taken or named. `next_step` says which option settles it."""
        if 2 * self.unexplained > self._whole:
            start, taken = (" ".join(text.split()) for text in (self._start, self._first_taken))
            read = f"what could be read starts with {quoted(taken)}" if taken else "nothing could be read"
            raise InputError(
                f"Most of {self._name} was not understood ({self.unexplained / self._whole:.0%}). "
                f"It starts with {quoted(start)}, and {read}. {next_step}"
            )
