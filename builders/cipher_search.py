"""Solving a cipher: setting a puzzle up for the key solvers, and ranking what they find."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from letterbase.builders.cipher_context import context_scores
from letterbase.builders.cipher_words import CipherWords
from letterbase.builders.readers.givens import Givens, read_givens
from letterbase.builders.readers.prose import clause_starts
from letterbase.builders.readers.puzzle import Puzzle
from letterbase.builders.solvers import exact_keys
from letterbase.builders.solvers.arrays import Array
from letterbase.builders.solvers.keys import UNSET, Candidates, Keys, Row
from letterbase.builders.solvers.likely_keys import UnknownWords, likely_keys, row_scores
from letterbase.db.errors import InputError
from letterbase.db.text import quoted
from letterbase.query.ciphers import CipherRow, Solution
from letterbase.query.snapshot import Snapshot

MAX_SOLUTIONS = 10_000
BEST_FEW = 20
MAX_STEPS = 60_000_000

TUNE = dict(width=2000, price=2.0, own=1.5, gw=4000)
_OUTSIDE_LEXICON = 3.0


@dataclass(frozen=True)
class CipherResult:
    """A solved puzzle. `solutions` are best first, and `notes` say what a reader of them should know."""

    puzzle: Puzzle
    lexicon: str
    givens: Mapping[str, str]
    no_self: bool
    strict: bool
    exhaustive: bool
    solutions: list[Solution]
    rows: list[CipherRow]
    notes: list[str]


class CipherSearch:
    """One puzzle against one lexicon."""

    def __init__(self, snapshot: Snapshot, puzzle: Puzzle, lexicon: str, givens: Givens = (), no_self: bool = False) -> None:
        self._snapshot, self.puzzle, self._no_self = snapshot, puzzle, no_self
        self._words = CipherWords.of(snapshot, lexicon)
        self._alphabet = self._words.lexicon.alphabet
        self._check_symbol_count()
        self.givens = read_givens(givens, puzzle, self._alphabet, no_self)
        self._copies = Counter(puzzle.rows)
        start = np.full((1, len(puzzle.symbols)), UNSET, dtype=np.uint8)
        self._allowed = np.ones((len(puzzle.symbols), len(self._alphabet)), dtype=bool)
        for place, symbol in enumerate(puzzle.symbols):
            if symbol in self.givens:
                start[0, place] = self._alphabet.index(self.givens[symbol])
            if no_self:
                self._allowed[place] = [letter != symbol for letter in self._alphabet]
        self._start = Keys.of(start)

    def solve(self, strict: bool = False) -> CipherResult:
        notes: list[str] = []
        exhaustive = False
        if self.puzzle.kind == "text":
            solutions = self._solve_text(strict)
        else:
            keys, count = self.exact_keys(MAX_SOLUTIONS)
            exhaustive = count is not None and count <= MAX_SOLUTIONS
            solutions = self._solutions(keys, keys.scores, None, exhaustive) if exhaustive else self._best_of_many(keys, count, notes)
            if not solutions:
                nearest = self._with_unknown_words(count is not None, notes)
                solutions, exhaustive = ([], exhaustive) if strict else (nearest, False)
        name = self._words.lexicon.lexicon
        return CipherResult(self.puzzle, name, self.givens, self._no_self, strict, exhaustive, solutions, self._pruning(), notes)

    def exact_keys(self, most: int, steps: int = MAX_STEPS) -> tuple[Keys, int | None]:
        """The best keys that make every row a word, and their number if the search could finish."""
        return exact_keys.all_keys(exact_keys.restricted(self._rows(wide=False), self._allowed), self._start, most, steps)

    def key(self, letters: Array) -> dict[str, str]:
        return dict(zip(self.puzzle.symbols, map(self._alphabet.__getitem__, letters.tolist()), strict=True))

    def _best_of_many(self, met: Keys, count: int | None, notes: list[str]) -> list[Solution]:
        rows = exact_keys.restricted(self._rows(wide=False), self._allowed)
        if count is None:
            met = Keys.joined([likely_keys(rows, self._start, self._allowed, None, 20_000), met]).distinct()
        if len(met):
            found = "The search stopped at its limit, so these are the best keys that it met" if count is None else f"{count:,} keys fit, and these are the best"
            notes.append(f"{found}. Narrow it with --given.")
        keys = met.best(MAX_SOLUTIONS // 10)
        return self._solutions(keys, keys.scores, None, False)[:BEST_FEW]

    def _with_unknown_words(self, proved: bool, notes: list[str]) -> list[Solution]:
        """The keys with the fewest words outside the lexicon. The vocabulary only helps to spell those."""
        rows = [
            replace(row, candidates=_penalised(row.candidates))
            for row in exact_keys.restricted(self._rows(wide=True), self._allowed)
        ]
        unknown = UnknownWords(self._words.letter_model, _OUTSIDE_LEXICON + TUNE["price"])
        keys = likely_keys(rows, self._start, self._allowed, unknown, TUNE["gw"])
        _, known = self._judged(keys, rows, unknown)
        fewest = np.flatnonzero(known.sum(axis=1) == known.sum(axis=1).max(initial=0))
        solutions = self._solutions(keys.take(fewest), keys.scores[fewest], known[fewest], False)[:BEST_FEW]
        outcome = "No key makes" if proved else "The search stopped at its limit with no key that makes"
        notes.append(f"{outcome} every row a word of {quoted(self._words.lexicon.lexicon)}.")
        if solutions:
            blocking = [
                f"{label} ({word})"
                for label, word in zip(self.puzzle.labels, self.puzzle.words(solutions[0].key), strict=True)
                if word in solutions[0].unknown_words
            ]
            notes.append(f"In the way of the nearest key: {'; '.join(blocking[:10])}{'; …' * (len(blocking) > 10)}.")
        return solutions

    def _solve_text(self, strict: bool) -> list[Solution]:
        rows = exact_keys.restricted(self._rows(wide=True), self._allowed)
        unknown = UnknownWords(self._words.letter_model, TUNE["price"])
        keys = likely_keys(rows, self._start, self._allowed, None if strict else unknown, TUNE["width"]).best(400)
        scores, known = self._judged(keys, rows, unknown, lexicon_only=False)
        totals = scores.sum(axis=1)
        if self._words.is_english and len(keys):
            texts = [self.puzzle.words(self.key(letters)) for letters in keys.letters]
            totals = np.array(context_scores(self._snapshot, texts, scores.tolist(), clause_starts(self.puzzle.ciphertext)))
        own_letters = np.array([self._alphabet.find(symbol) for symbol in self.puzzle.symbols])
        totals -= TUNE["own"] * (keys.letters == own_letters).any(axis=1)
        best = np.argsort(-totals, kind="stable")[: 2 * BEST_FEW]
        return self._solutions(keys.take(best), totals[best], known[best], False)[:BEST_FEW]

    def _judged(self, keys: Keys, rows: list[Row], unknown: UnknownWords, lexicon_only: bool = True) -> tuple[Array, Array]:
        """For each key and each row of the puzzle: its score, and whether it is a known word."""
        if not lexicon_only:
            rows = [replace(row, candidates=row.candidates.all_known) for row in rows]
        scores, known = map(np.array, zip(*(row_scores(keys, row, unknown) for row in rows), strict=True))
        places = self._places()
        return scores[places].T, known[places].T

    def _solutions(self, keys: Keys, scores: Array, known: Array | None, exhaustive: bool) -> list[Solution]:
        found = []
        for place, letters in enumerate(keys.letters):
            key = self.key(letters)
            unknown = [] if known is None else np.array(self.puzzle.words(key), dtype=object)[~known[place]].tolist()
            found.append((-round(float(scores[place]), 6), self.puzzle.plaintext(key), key, list(dict.fromkeys(unknown))))
        found.sort(key=lambda solution: solution[:2])
        return [
            Solution(rank, plaintext, key, exhaustive, -score, unknown)
            for rank, (score, plaintext, key, unknown) in enumerate(found, 1)
        ]

    def _pruning(self) -> list[CipherRow]:
        rows = self._rows(wide=self.puzzle.kind == "text")
        allowed = self._allowed.copy()
        for place in np.flatnonzero(self._start.letters[0] != UNSET):
            allowed[:, self._start.letters[0, place]] = allowed[place] = False
            allowed[place, self._start.letters[0, place]] = True
        # A row with no candidates would leave its symbols no letters, and say nothing about the others.
        fitting = [row for row in exact_keys.restricted(rows, allowed) if len(row.candidates)]
        pruned = exact_keys.restricted(rows, exact_keys.possible_letters(fitting, allowed))
        return [
            CipherRow(position, label, list(symbols), len(rows[place].candidates), len(pruned[place].candidates))
            for position, (label, symbols, place) in enumerate(zip(self.puzzle.labels, self.puzzle.rows, self._places(), strict=True), 1)
        ]

    def _rows(self, wide: bool) -> list[Row]:
        """Each different row of the puzzle once."""
        patterns = {row: self.puzzle.pattern(row) for row in self._copies}
        candidates = self._words.candidates(patterns.values(), wide)
        numbers = {symbol: place for place, symbol in enumerate(self.puzzle.symbols)}
        rows = []
        for row, copies in self._copies.items():
            spelling = [numbers[symbol] for symbol in self.puzzle.symbols_of(row)]
            rows.append(Row(np.array(spelling), np.array(list(dict.fromkeys(spelling))), candidates[patterns[row]], copies))
        return rows

    def _places(self) -> list[int]:
        """Where each row of the puzzle is among the different ones."""
        places = {row: place for place, row in enumerate(self._copies)}
        return [places[row] for row in self.puzzle.rows]

    def _check_symbol_count(self) -> None:
        symbols, letters = self.puzzle.symbols, len(self._alphabet)
        if len(symbols) > letters:
            uses = Counter(symbol for row in self.puzzle.rows for symbol in row)
            rarest = min(reversed(symbols), key=uses.__getitem__)
            label = next(label for label, row in zip(self.puzzle.labels, self.puzzle.rows, strict=True) if rarest in row)
            raise InputError(
                f"The puzzle has {len(symbols)} symbols, but {quoted(self._words.lexicon.lexicon)} has {letters} letters. "
                f"Check the rarest, {quoted(rarest)} in {label}, and that this is --kind {self.puzzle.kind}."
            )


def _penalised(candidates: Candidates) -> Candidates:
    scores = candidates.scores - _OUTSIDE_LEXICON * ~candidates.known
    order = np.argsort(-scores, kind="stable")
    return Candidates(candidates.letters[order], scores[order], candidates.known[order])
