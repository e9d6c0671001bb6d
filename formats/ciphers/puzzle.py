"""A cipher of any kind as plain data: rows of symbols."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted
from letterbase.formats.ciphers import PROSE

MAX_ROWS = 2000
MAX_ROW_LENGTH = 100
APOSTROPHE = "'"
BLOCK = "."


@dataclass(frozen=True)
class Puzzle:
    """A cipher. Each of `rows` is a word, and `labels` say where each is.

    A row may hold marks that are no symbols, as a text's has its apostrophe.
    """

    kind: str
    rows: list[tuple[str, ...]]
    labels: list[str]
    ciphertext: str
    givens: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    is_kind_guessed: bool = field(default=False, compare=False)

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

    @property
    def is_prose(self) -> bool:
        return self.kind in PROSE

    @cached_property
    def symbols(self) -> list[str]:
        """Each symbol once, in the order of first use."""
        return list(dict.fromkeys(symbol for row in self.rows for symbol in self.symbols_of(row)))

    def symbols_of(self, row: tuple[str, ...]) -> list[str]:
        return [symbol for symbol in row if symbol != APOSTROPHE or self.kind != "text"]

    def pattern(self, row: tuple[str, ...]) -> str:
        """The row's repeats, as `word_pattern` gives a word's."""
        labels = {
            symbol: chr(ord("A") + place) for place, symbol in enumerate(dict.fromkeys(self.symbols_of(row)))
        }
        return "".join(labels.get(symbol, APOSTROPHE) for symbol in row)

    def words(self, key: Mapping[str, str]) -> list[str]:
        cells, coded = self._coded
        return coded.translate([key.get(cell, cell) for cell in cells] + ["\n"]).split("\n")

    def plaintext(self, key: Mapping[str, str]) -> str:
        return substitute(self.ciphertext, key) if self.kind == "text" else " ".join(self.words(key))

    def filled_grid(self, key: Mapping[str, str]) -> str | None:
        if self.kind != "grid":
            return None
        lines = self.ciphertext.split("\n")
        return "\n".join(" ".join(key.get(cell, BLOCK) for cell in line.split()) for line in lines)

    @cached_property
    def _coded(self) -> tuple[list[str], str]:
        """Each symbol or mark once, and the rows as their places, so that one call spells them all."""
        places = {cell: chr(place) for place, cell in enumerate(dict.fromkeys(chain(*self.rows)))}
        return list(places), chr(len(places)).join("".join(map(places.__getitem__, row)) for row in self.rows)


def substitute(text: str, key: Mapping[str, str]) -> str:
    """`text` with each letter replaced, keeping its case and everything around it."""
    letters = {character: key.get(fold(character)) for character in set(text)}
    for_digits = "A" if text.isupper() else "a"
    table = {
        ord(old): in_case_of(for_digits if old.isdecimal() else old, new)
        for old, new in letters.items()
        if new
    }
    if "ı" in key.values():
        table = {old: new.replace("I", "İ") for old, new in table.items()}
    return text.translate(table)


def in_case_of(character: str, letters: str) -> str:
    """`letters` in capitals if `character` is one, unless they would then read as other letters."""
    return letters.upper() if character.isupper() and fold(letters.upper()) == letters else letters
