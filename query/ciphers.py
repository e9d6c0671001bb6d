"""Questions about saved ciphers."""

import builtins
from dataclasses import dataclass

from letterbase.query.snapshot import Subject, page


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
    """A row of `cipher_answers`. `key` maps each symbol to its letter, and `grid` is a grid, filled."""

    rank: int
    plaintext: str
    key: dict[str, str]
    exhaustive: bool
    score: float
    unknown_words: list[str]
    grid: str | None


@dataclass(frozen=True, slots=True)
class CipherRow:
    """A row of `cipher_rows`."""

    position: int
    label: str
    symbols: list[str]
    candidates: int
    pruned_candidates: int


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
