"""A puzzle as the key solvers see it: symbols and letters as numbers, and candidates for each row."""

from collections import Counter
from functools import cached_property

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.ciphers import exact_keys
from letterbase.builders.ciphers.candidates import CipherWords
from letterbase.builders.ciphers.givens import Givens, read_givens
from letterbase.builders.ciphers.keys import UNSET, Keys, Row, Tier
from letterbase.builders.ciphers.likely_keys import UnknownWords, row_scores
from letterbase.builders.ciphers.puzzle import Puzzle
from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.ciphers import CipherRow
from letterbase.query.snapshot import Snapshot

MAX_SOLUTIONS = 10_000
MAX_STEPS = 60_000_000


class CipherProblem:
    """One puzzle against one lexicon. `start` is the key of the givens."""

    def __init__(
        self, snapshot: Snapshot, puzzle: Puzzle, lexicon: str, givens: Givens = (), no_self: bool = False
    ) -> None:
        self.snapshot, self.puzzle, self.no_self = snapshot, puzzle, no_self
        self.words = CipherWords.of(snapshot, lexicon)
        self.alphabet = self.words.lexicon.alphabet
        self._check_symbol_count()
        self.givens = read_givens(givens, puzzle, self.alphabet, no_self)
        given = [
            self.alphabet.index(self.givens[symbol]) if symbol in self.givens else UNSET
            for symbol in puzzle.symbols
        ]
        self.start = Keys.of(np.array([given], dtype=np.uint8))
        self.is_self = np.array(puzzle.symbols, dtype=object)[:, None] == np.array(
            list(self.alphabet), dtype=object
        )
        self.allowed = ~(self.is_self & no_self)
        self._copies = Counter(puzzle.rows)
        self._rows: dict[Tier, list[Row]] = {}
        places = {row: place for place, row in enumerate(self._copies)}
        self._places = [places[row] for row in puzzle.rows]

    def rows(self, worst: Tier) -> list[Row]:
        """Each different row of the puzzle once, with its allowed candidates down to the tier `worst`."""
        return exact_keys.restricted(self._rows_by_pattern(worst), self.allowed)

    def all_keys(self, most: int, steps: int = MAX_STEPS) -> tuple[Keys, int | None]:
        """The best keys that make every row a word of the lexicon, and their number if it is known."""
        return exact_keys.all_keys(self.rows(Tier.LEXICON), self.start, most, steps)

    @cached_property
    def fitting_keys(self) -> tuple[Keys, int | None]:
        """`all_keys` at its full limits, which a hint and its ranking share."""
        return self.all_keys(MAX_SOLUTIONS)

    def key(self, letters: Array) -> dict[str, str]:
        return dict(zip(self.puzzle.symbols, map(self.alphabet.__getitem__, letters.tolist()), strict=True))

    def judge(self, keys: Keys, rows: list[Row], unknown: UnknownWords) -> tuple[Array, Array]:
        """The score and the tier of each word of the puzzle, as a row for each key."""
        scores, tiers = map(np.array, zip(*(row_scores(keys, row, unknown) for row in rows), strict=True))
        return scores[self._places].T, tiers[self._places].T

    def pruning(self, worst: Tier) -> list[CipherRow]:
        """Each row's candidates by pattern, and after the givens and one round of narrowing."""
        rows, allowed = self._rows_by_pattern(worst), self.allowed.copy()
        for symbol, letter in enumerate(self.start.letters[0]):
            if letter != UNSET:
                allowed[:, letter] = allowed[symbol] = False
                allowed[symbol, letter] = True
        # A row with no candidates would leave its symbols no letters, and say nothing about the others.
        fitting = [row for row in exact_keys.restricted(rows, allowed) if len(row.candidates)]
        pruned = exact_keys.restricted(rows, exact_keys.possible_letters(fitting, allowed))
        return [
            CipherRow(
                number + 1,
                self.puzzle.labels[number],
                list(self.puzzle.rows[number]),
                len(rows[place].candidates),
                len(pruned[place].candidates),
            )
            for number, place in enumerate(self._places)
        ]

    def _rows_by_pattern(self, worst: Tier) -> list[Row]:
        if worst not in self._rows:
            self._rows[worst] = self._load_rows(worst)
        return self._rows[worst]

    def _load_rows(self, worst: Tier) -> list[Row]:
        patterns = {row: self.puzzle.pattern(row) for row in self._copies}
        candidates = self.words.candidates(patterns.values(), worst)
        numbers = {symbol: place for place, symbol in enumerate(self.puzzle.symbols)}
        rows = []
        for row, copies in self._copies.items():
            spelling = [numbers[symbol] for symbol in self.puzzle.symbols_of(row)]
            rows.append(
                Row(
                    np.array(spelling),
                    np.array(list(dict.fromkeys(spelling))),
                    candidates[patterns[row]],
                    copies,
                )
            )
        return rows

    def _check_symbol_count(self) -> None:
        puzzle = self.puzzle
        if len(puzzle.symbols) > len(self.alphabet):
            uses = Counter(symbol for row in puzzle.rows for symbol in row)
            rarest = min(reversed(puzzle.symbols), key=uses.__getitem__)
            label = next(
                label for label, row in zip(puzzle.labels, puzzle.rows, strict=True) if rarest in row
            )
            raise InputError(
                f"The puzzle has {len(puzzle.symbols)} symbols, but {quoted(self.words.lexicon.lexicon)} has "
                f"{len(self.alphabet)} letters. Check the rarest, {quoted(rarest)} in {label}, "
                f"and that {option('kind', puzzle.kind)} is right."
            )
