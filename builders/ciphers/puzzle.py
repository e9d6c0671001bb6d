"""The one model of a cipher: rows of symbols."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted

KINDS = ("rows", "grid", "text")
MAX_ROWS = 2000
MAX_ROW_LENGTH = 100
APOSTROPHE = "'"
BLOCK = "."


@dataclass(frozen=True)
class Puzzle:
    """A cipher. Each of `rows` is a word, and `labels` say where each is.

    In a text, an apostrophe inside a word is kept in its row, and is no symbol.
    """

    kind: str
    rows: list[tuple[str, ...]]
    labels: list[str]
    ciphertext: str
    givens: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.rows:
            raise InputError(
                f"The puzzle has no words. Check the input, or name its kind with {option('kind')}."
            )
        if len(self.rows) > MAX_ROWS:
            raise LimitError(f"The puzzle has {len(self.rows):,} words, and the limit is {MAX_ROWS:,}.")
        for label, row in zip(self.labels, self.rows, strict=True):
            if len(row) > MAX_ROW_LENGTH:
                raise LimitError(
                    f"{label.capitalize()} has {len(row):,} symbols, and the limit is {MAX_ROW_LENGTH}."
                )
            if long := [symbol for symbol in row if len(symbol) > MAX_ROW_LENGTH]:
                raise LimitError(f"The symbol {quoted(long[0])} is longer than {MAX_ROW_LENGTH} characters.")

    @cached_property
    def symbols(self) -> list[str]:
        """Each symbol once, in the order of first use."""
        return list(dict.fromkeys(symbol for row in self.rows for symbol in self.symbols_of(row)))

    def symbols_of(self, row: tuple[str, ...]) -> list[str]:
        return [symbol for symbol in row if self.kind != "text" or symbol != APOSTROPHE]

    def pattern(self, row: tuple[str, ...]) -> str:
        """The row's repeats, as `word_pattern` gives a word's."""
        labels = {
            symbol: chr(ord("A") + place) for place, symbol in enumerate(dict.fromkeys(self.symbols_of(row)))
        }
        return "".join(labels.get(symbol, APOSTROPHE) for symbol in row)

    def words(self, key: Mapping[str, str]) -> list[str]:
        return ["".join([key.get(symbol, symbol) for symbol in row]) for row in self.rows]

    def plaintext(self, key: Mapping[str, str]) -> str:
        return substitute(self.ciphertext, key) if self.kind == "text" else " ".join(self.words(key))

    def filled_grid(self, key: Mapping[str, str]) -> str | None:
        if self.kind != "grid":
            return None
        lines = self.ciphertext.split("\n")
        return "\n".join(" ".join(key.get(cell, BLOCK) for cell in line.split()) for line in lines)


def substitute(text: str, key: Mapping[str, str]) -> str:
    """`text` with each letter replaced, keeping its case and everything around it."""
    table = {}
    for character in set(text):
        if letter := key.get(fold(character)):
            keeps_case = character.isupper() and fold(letter.upper()) == letter
            table[ord(character)] = letter.upper() if keeps_case else letter
    return text.translate(table)
