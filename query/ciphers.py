"""The rows that answer about ciphers, and questions about the saved ones."""

import builtins
from dataclasses import dataclass, field

from letterbase.db.errors import InputError
from letterbase.query.defaults import ENGLISH
from letterbase.query.snapshot import Subject, page


class ModelError(InputError):
    """A language model cannot be used. The message may have its folder's path."""


@dataclass(frozen=True, slots=True)
class SavedPuzzle:
    """A row of `cipher_puzzles`."""

    puzzle: str
    kind: str
    lexicon: str
    exhaustive: bool
    solutions: int
    ciphertext: str


@dataclass(frozen=True, slots=True)
class Solution:
    """A row of `cipher_answers`. `key` maps each symbol to its letter, and `grid` is a grid, filled.

    `alphabet` is the rule that the key follows: `caesar`, `atbash`, `affine`, or with a `keyword`, `k1`, `k2`
    or `k3`. `guessed` has the symbols whose letter the evidence does not settle.
    """

    rank: int
    plaintext: str
    key: dict[str, str]
    exhaustive: bool
    score: float
    unknown_words: list[str]
    grid: str | None
    alphabet: str | None = None
    keyword: str | None = None
    guessed: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class CipherRow:
    """A row of `cipher_rows`."""

    position: int
    label: str
    symbols: list[str]
    candidates: int
    pruned_candidates: int


@dataclass(frozen=True, slots=True)
class Hint:
    """`givens` leave `plaintext` as the one solution, and `fewest` says whether they are proved the fewest.

    `solutions` is how many keys make every word a known one, or `None` if they are too many to count.
    """

    unique: bool
    solutions: int | None
    givens: dict[str, str]
    plaintext: str | None
    fewest: bool = True


@dataclass(frozen=True, slots=True)
class MadePuzzle:
    """`key` maps each symbol of `ciphertext` to its letter."""

    ciphertext: str
    plaintext: str
    key: dict[str, str]


@dataclass(frozen=True, slots=True)
class PosedPuzzle:
    """A puzzle as the arguments of a solve."""

    text: str
    kind: str
    givens: dict[str, str]
    lexicon: str = ENGLISH
    language: str | None = None
    crib: list[str] = field(default_factory=list)
    no_self: bool = False
    strict: bool = False


class Ciphers(Subject):
    """`kb.ciphers`. An unknown puzzle raises `NotBuiltError`. To solve one, see `builders.solve_cipher`."""

    def list(self) -> list[SavedPuzzle]:
        return self._snapshot().rows(SavedPuzzle, "cipher_puzzles ORDER BY puzzle")

    def puzzle(self, name: str) -> SavedPuzzle:
        next_step = "`letterbase cipher solve` can save one."
        return self._snapshot().named(SavedPuzzle, "cipher_puzzles", name, next_step)

    def solutions(self, name: str, *, limit: int | None = None, offset: int = 0) -> builtins.list[Solution]:
        """The puzzle's solutions, best first."""
        source = f"cipher_answers WHERE puzzle = ? ORDER BY rank {page(limit, offset)}"
        return self._snapshot().rows(Solution, source, (self.puzzle(name).puzzle,))

    def rows(self, name: str) -> builtins.list[CipherRow]:
        """The puzzle's words, with their numbers of candidates before and after pruning."""
        source = "cipher_rows WHERE puzzle = ? ORDER BY position"
        return self._snapshot().rows(CipherRow, source, (self.puzzle(name).puzzle,))
