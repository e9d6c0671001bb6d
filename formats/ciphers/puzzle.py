"""A cipher of any kind as plain data: rows of symbols."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import regex

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted, word_pattern
from letterbase.formats.ciphers import PROSE

MAX_ROWS = 2000
MAX_ROW_LENGTH = 100
APOSTROPHE = "'"
BLOCK = "."
# Neither the apostrophe that Unicode calls a letter, nor the parts of an emoji.
LETTER = r"[[\p{L}\p{M}]--[ʼ\ufe0f\u20e3]]"
# Each with its sign, which neither decimals nor the cells of a table have.
_JOINERS = {mark: rf"\d[{mark}]\d{{1,4}}[{mark}]\d" for mark in ".:/"}
_JOINERS |= {"-": r"\d-\d", ",": r"\d,\d{1,4},\d{1,4} [ /]*+\d{1,4},\d"}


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
    # What this reading leaves out and another may not: anything at all, and what must be plain language.
    title: str = field(default="", compare=False)
    remarks: str = field(default="", compare=False)
    # The other ways to read the same input, among which solving decides.
    other_readings: tuple["Puzzle", ...] = field(default=(), compare=False, repr=False)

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
        is_clash = APOSTROPHE in row and self.kind != "text"
        return word_pattern([f"<{symbol}>" for symbol in row] if is_clash else row)

    @cached_property
    def pieces(self) -> list[str]:
        """The ciphertext of prose, as its symbols and the characters between them."""
        return pieces_of(self.ciphertext)

    def words(self, key: Mapping[str, str]) -> list[str]:
        cells, coded = self._coded
        return coded.translate([key.get(cell, cell) for cell in cells] + ["\n"]).split("\n")

    def plaintext(self, key: Mapping[str, str]) -> str:
        return substituted(self.pieces, key) if self.kind == "text" else " ".join(self.words(key))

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


def number_joiner(text: str) -> str:
    """What joins the numbers of each word, in a text such as `20-8-5 3-1-20`. Empty for any other text."""
    if not regex.fullmatch(r"""[-0-9\s.,;:!?/|"'’“”()]+""", text):
        return ""
    # A text has more gaps inside its words than between them.
    joiner = max([*_JOINERS, " "], key=lambda mark: len(regex.findall(rf"\d[{mark}](?=\d)", text)))
    return joiner if joiner in _JOINERS and regex.search(_JOINERS[joiner], text) else ""


def pieces_of(text: str) -> list[str]:
    """Each letter, emoji or other character; or each number, without what joins it to the next."""
    if joiner := number_joiner(text):
        return regex.findall(rf"(?s)([0-9]+|.)(?:(?<=[0-9])[{joiner}](?=[0-9]))?", text)
    return list(text) if text.isascii() else regex.findall(rf"(?V1){LETTER}|\X", text)


def symbol_of(piece: str) -> str:
    return (piece.lstrip("0") or "0") if piece.isdecimal() else fold(piece.rstrip("\ufe0e\ufe0f"))


def substitute(text: str, key: Mapping[str, str]) -> str:
    """`text` with each symbol replaced, keeping its case and everything around it."""
    return substituted(pieces_of(text), key)


def substituted(pieces: list[str], key: Mapping[str, str]) -> str:
    table = {piece: piece for piece in set(pieces)}
    usual_case = "A" if "".join(table).isupper() else "a"
    for piece in table:
        if letter := key.get(symbol_of(piece)):
            new = in_case_of(piece if piece.isalpha() else usual_case, letter)
            table[piece] = new.replace("I", "İ") if "ı" in key.values() else new
    return "".join(map(table.__getitem__, pieces))


def in_case_of(character: str, letters: str) -> str:
    """`letters` in capitals if `character` is one, unless they would then read as other letters."""
    return letters.upper() if character.isupper() and fold(letters.upper()) == letters else letters
