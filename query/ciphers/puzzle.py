"""The one model of a cipher, rows of symbols, and what each kind of cipher adds to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.formats.ciphers import AUTO, KINDS
from letterbase.query.ciphers.rows import Solution

if TYPE_CHECKING:
    from letterbase.query.ciphers.problem import CipherProblem
    from letterbase.query.ciphers.reading import Source
    from letterbase.solvers.ciphers.keys import Tier

MAX_ROWS = 2000
MAX_ROW_LENGTH = 100
APOSTROPHE = "'"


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
        return [symbol for symbol in row if symbol not in self._kind.marks]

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
        return self._kind.plaintext(self, key)

    def filled_grid(self, key: Mapping[str, str]) -> str | None:
        return self._kind.filled_grid(self, key)

    @cached_property
    def _coded(self) -> tuple[list[str], str]:
        """Each symbol or mark once, and the rows as their places, so that one call spells them all."""
        places = {cell: chr(place) for place, cell in enumerate(dict.fromkeys(chain(*self.rows)))}
        return list(places), chr(len(places)).join("".join(map(places.__getitem__, row)) for row in self.rows)

    @cached_property
    def _kind(self) -> "Kind":
        return kind_named(self.kind)


class Found(NamedTuple):
    """What a search gives: solutions, best first, and what a reader of them should know."""

    solutions: list[Solution]
    notes: list[str]
    exhaustive: bool = False


class Kind(ABC):
    """All that sets a kind apart: how it is recognised, read, searched and printed."""

    # The worst tier whose words count as known.
    known: ClassVar["Tier"]
    # The characters that may stand in a row and are no symbols.
    marks: ClassVar[tuple[str, ...]] = ()
    # Whether each line of a file may be taken for a puzzle of this kind.
    fits_a_line: ClassVar[bool] = False
    # What one of its rows is.
    row_name: ClassVar[str] = "word"

    def is_certain(self, source: "Source") -> bool:
        """Whether the source has a sign that only this kind has. Every kind is asked this first."""
        return False

    @abstractmethod
    def is_likely(self, source: "Source") -> bool:
        """Whether to read the source as this kind, given that no earlier kind is likely."""

    @abstractmethod
    def read(self, source: "Source") -> Puzzle: ...

    def without_punctuation(self, typed: str) -> str:
        """One side of a given, with only its symbols or letters."""
        return typed

    def crib_places(self, puzzle: Puzzle, lengths: list[int]) -> Iterator[tuple[str, ...]]:
        """The symbols at each place where words of these lengths could stand, one after another."""
        words = list(map(puzzle.symbols_of, puzzle.rows))
        for start in range(len(words)):
            if list(map(len, run := words[start : start + len(lengths)])) == lengths:
                yield tuple(chain(*run))

    def in_words(self, puzzle: Puzzle, best: Solution) -> Puzzle:
        """The puzzle with a row for each word of a solution."""
        return puzzle

    @abstractmethod
    def search(self, problem: "CipherProblem", strict: bool) -> Found:
        """If `strict`, a solution has no unknown word."""

    def plaintext(self, puzzle: Puzzle, key: Mapping[str, str]) -> str:
        return " ".join(puzzle.words(key))

    def filled_grid(self, puzzle: Puzzle, key: Mapping[str, str]) -> str | None:
        return None


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise InputError(f"The kind is {', '.join([AUTO, *KINDS[:-1]])} or {KINDS[-1]}, not {quoted(name)}.")
    kind: Kind = import_module(f"{__package__}.kinds.{name}").KIND
    return kind
