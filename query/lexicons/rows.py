"""The rows that answer questions about lexicons."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Lexicon:
    """A row of `lexicons`."""

    lexicon: str
    words: int
    alphabet: str
    language: str | None
    origin: str

    def mask(self, letters: Iterable[str]) -> int:
        """The bits of those of `letters` that the alphabet has."""
        return sum(1 << self.alphabet.index(letter) for letter in set(letters) & set(self.alphabet))


@dataclass(frozen=True, slots=True)
class Word:
    """A row of `words`."""

    word: str
    length: int
    zipf: float
    pattern: str
    alphagram: str
