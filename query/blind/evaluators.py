"""What boards and moves are worth, from a game's tables in memory.

The arithmetic is that of `db/sql/blind_moves.sql`, in the same order, so the results have the same bits.
"""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import prod
from operator import itemgetter
from typing import Any

from letterbase.query.blind.notation import Cells
from letterbase.query.blind.rows import Game
from letterbase.query.snapshot import Snapshot

# The filled slot to a gap's left and the value in it (both 0 at the edge), and how many slots and values the
# gap has, as in `blind_gaps`.
Gap = tuple[int, int, int, int]
# A slot, and the wins and the score after the draw goes there.
ScoredSlot = tuple[int, float, float]


def gaps_of(game: Game, cells: Cells) -> list[Gap] | None:
    """`None` if the board is out of order."""
    step = game.repeats != "allow"
    gaps, left, low = [], 0, 0
    for slot, cell in enumerate(cells, 1):
        if cell:
            if cell - step < low:
                return None
            gaps.append((left, low, slot - left - 1, cell - step - low))
            left, low = slot, cell
    gaps.append((left, low, game.slots - left, game.value_count - low))
    return gaps


class Evaluator(ABC):
    """Scores boards, which must be in order. There is a subclass for each way of solving a game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._step = int(game.repeats != "allow")

    @abstractmethod
    def of_board(self, cells: Cells, gaps: list[Gap], skips: int) -> tuple[float, float]:
        """The wins and the score."""

    @abstractmethod
    def of_moves(self, cells: Cells, gaps: list[Gap], place: int, skips: int) -> list[ScoredSlot]:
        """A skip if one is left, and each slot that the draw fits."""

    def draws_that_fit(self, gaps: list[Gap]) -> list[int]:
        """Their places, in order."""
        spans = (range(max(low + self._step, 1), low + values + 1) for _, low, slots, values in gaps if slots)
        return sorted(set().union(*spans))

    def _fitting(self, gaps: list[Gap], place: int) -> list[int]:
        step = self._step
        return [
            at for at, (_, low, slots, values) in enumerate(gaps) if slots and step <= place - low <= values
        ]


class ByGaps(Evaluator):
    _product: Callable[[Sequence[Any]], float] = staticmethod(prod)

    def __init__(self, snapshot: Snapshot, game: Game) -> None:
        super().__init__(game)
        self._wins = self._table(snapshot, "wins")
        self._factorials = [prod(range(n, 1, -1), start=1.0) for n in range(game.slots + 1)]

    def of_board(self, cells: Cells, gaps: list[Gap], skips: int) -> tuple[float, float]:
        wins = self._product([self._wins[slots][values] for _, _, slots, values in gaps]) * self._orders(gaps)
        return wins, wins

    def of_moves(self, cells: Cells, gaps: list[Gap], place: int, skips: int) -> list[ScoredSlot]:
        table, factorials, product = self._wins, self._factorials, self._product
        factors = [table[slots][values] for _, _, slots, values in gaps]
        orders = [factorials[gap[2]] for gap in gaps]
        all_orders = factorials[self._game.slots - len(gaps)]
        moves = []
        for at in self._fitting(gaps, place):
            left, low, slots, values = gaps[at]
            below, above = place - low - self._step, low + values - place
            split_factors, split_orders = factors.copy(), orders.copy()
            split_factors.insert(at, 0)
            split_orders.insert(at, 0)
            for under in range(slots):
                over = slots - 1 - under
                split_factors[at], split_factors[at + 1] = table[under][below], table[over][above]
                split_orders[at], split_orders[at + 1] = factorials[under], factorials[over]
                wins = product(split_factors) * (all_orders / prod(split_orders))
                moves.append((left + 1 + under, wins, wins))
        return moves

    def _orders(self, gaps: list[Gap]) -> float:
        """The ways in which the draws of the gaps interleave."""
        factorials, within_gaps = self._factorials, 1.0
        for gap in gaps:
            within_gaps *= factorials[gap[2]]
        return factorials[self._game.slots + 1 - len(gaps)] / within_gaps

    def _table(self, snapshot: Snapshot, column: str) -> list[list[Any]]:
        query = f"SELECT list({column} ORDER BY value_count) FROM blind_gaps WHERE game = ? GROUP BY slots"
        return [row for (row,) in snapshot.fetch(f"{query} ORDER BY slots", [self._game.game])]


class BySharedGaps(ByGaps):
    """A game that is not exact: a placed value's repeats go to one of the gaps beside it."""

    def __init__(self, snapshot: Snapshot, game: Game) -> None:
        super().__init__(snapshot, game)
        self._wins = self._table(snapshot, "(wins, wins_less_one, wins_plus_one)")
        self._bounds = self._table(snapshot, "(bound, bound_plus_one)")

    def bound(self, gaps: list[Gap]) -> float:
        return self._orders(gaps) * prod(
            self._bounds[slots][values][left > 0] for left, _, slots, values in gaps
        )

    @staticmethod
    def _product(factors: Sequence[Any]) -> float:
        to_below: float
        to_below, to_above = 1.0, 0.0
        for wins, less_one, plus_one in factors:
            to_below, to_above = (
                max(to_below * wins, to_above * plus_one),
                max(to_below * less_one, to_above * wins),
            )
        return to_below


class ByStates(Evaluator):
    def __init__(self, snapshot: Snapshot, game: Game) -> None:
        super().__init__(game)
        self._digits = [(game.value_count + 1) ** power for power in reversed(range(game.slots))]
        self._scales = [game.outcomes(placed) or 1.0 for placed in range(game.slots)]
        query = "SELECT _lb_code, _lb_wins, coalesce(_lb_placed, 0) FROM _lb_stored_states(?)"
        states = snapshot.fetch(query, [game.game])
        self._codes = array("q", map(itemgetter(0), states[:: game.skips + 1]))
        self._wins, self._placed = (array("d", map(itemgetter(column), states)) for column in (1, 2))

    def of_board(self, cells: Cells, gaps: list[Gap], skips: int) -> tuple[float, float]:
        return self._state(self._code(cells), len(gaps) - 1, skips)

    def of_moves(self, cells: Cells, gaps: list[Gap], place: int, skips: int) -> list[ScoredSlot]:
        code, placed = self._code(cells), len(gaps) - 1
        moves = [(0, *self._state(code, placed, skips - 1))] if skips else []
        for at in self._fitting(gaps, place):
            left, _, slots, _ = gaps[at]
            for index in range(left, left + slots):
                moves.append((index + 1, *self._state(code + place * self._digits[index], placed + 1, skips)))
        return moves

    def _code(self, cells: Cells) -> int:
        return sum(map(int.__mul__, cells, self._digits))

    def _state(self, code: int, placed: int, skips: int) -> tuple[float, float]:
        game = self._game
        if placed == game.slots:
            wins, score = 1.0, float(placed)
        else:
            at = bisect_left(self._codes, code) * (game.skips + 1) + skips
            wins = self._wins[at]
            score = self._placed[at] or placed * self._scales[placed] + wins
        return wins, wins if game.goal == "win" else score


def evaluator_of(snapshot: Snapshot, game: Game) -> Evaluator:
    return (ByStates if game.solved_by == "states" else ByGaps if game.exact else BySharedGaps)(
        snapshot, game
    )
