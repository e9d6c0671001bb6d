"""Solvers that are too simple to be wrong, for the fast ones to be compared with."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import NamedTuple


@cache
def blind_chance(board, values, repeats="redraw", strategy="best"):
    """The chance of winning from `board`, a tuple of values from 0 and None."""
    placed = [value for value in board if value is not None]
    if placed != sorted(set(placed)):
        return Fraction(0)
    if None not in board:
        return Fraction(1)
    draws = [value for value in range(values) if repeats == "lose" or value not in placed]
    return sum(_chance_with(board, draw, values, repeats, strategy) for draw in draws) / len(draws)


def place(board, slot, draw):
    return (*board[:slot], draw, *board[slot + 1 :])


def _chance_with(board, draw, values, repeats, strategy):
    def in_order(slot):
        placed = [value for value in place(board, slot, draw) if value is not None]
        return placed == sorted(set(placed))

    slots = [slot for slot, value in enumerate(board) if value is None and in_order(slot)]
    chances = [blind_chance(place(board, slot, draw), values, repeats, strategy) for slot in slots]
    if not chances:
        return Fraction(0)
    if strategy == "even":
        low = max([value for value in board if value is not None and value < draw], default=-1)
        high = min([value for value in board if value is not None and value > draw], default=values)
        return chances[(draw - low - 1) * len(slots) // (high - low - 1)]
    return max(chances) if strategy == "best" else sum(chances) / len(chances)


class HouseRules(NamedTuple):
    """Boards are as for `blind_chance`. A result is (the chance of a win, the draws placed on average)."""

    weights: tuple
    repeats: str = "redraw"
    bag: bool = False
    skips: int = 0
    goal: str = "win"

    def in_order(self, board):
        placed = [value for value in board if value is not None]
        return placed == sorted(placed if self.repeats == "allow" else set(placed))

    def weight_left(self, board, draw):
        if self.repeats == "redraw" and draw in board:
            return 0
        return self.weights[draw] - self.bag * board.count(draw)

    def score(self, result):
        return result[self.goal == "placed"]

    @cache  # noqa: B019
    def result(self, board, skips, strategy="best"):
        if None not in board:
            return Fraction(1), Fraction(len(board))
        draws = [(draw, self.weight_left(board, draw)) for draw in range(len(self.weights))]
        return _mean(
            [(self._played(board, draw, skips, strategy), weight) for draw, weight in draws if weight]
        )

    def moves(self, board, draw, skips, strategy="best"):
        """The result of each slot, from 1, that keeps the board in order, after that of a skip as slot 0."""
        afters = {slot + 1: place(board, slot, draw) for slot, value in enumerate(board) if value is None}
        placing = {
            slot: self.result(after, skips, strategy)
            for slot, after in afters.items()
            if self.in_order(after)
        }
        return ({0: self.result(board, skips - 1, strategy)} if skips else {}) | placing

    def _played(self, board, draw, skips, strategy):
        moves = self.moves(board, draw, skips, strategy)
        slots = [slot for slot in moves if slot]
        if not slots:
            return moves.get(0, (0, len(board) - board.count(None)))
        if strategy == "best":
            return max(moves.values(), key=self.score)
        if strategy == "random":
            return _mean([(moves[slot], 1) for slot in slots])
        values = range(len(self.weights))
        span = [
            value for value in values if any(self.in_order(place(board, slot - 1, value)) for slot in slots)
        ]
        return moves[slots[span.index(draw) * len(slots) // len(span)]]


def _mean(weighted):
    total = sum(weight for _, weight in weighted)
    return tuple(
        Fraction(sum(result[part] * weight for result, weight in weighted), total) for part in (0, 1)
    )


def cipher_keys(rows, words, alphabet):
    symbols = sorted({symbol for row in rows for symbol in row})
    keys = (dict(zip(symbols, letters, strict=True)) for letters in permutations(alphabet, len(symbols)))
    return [key for key in keys if all("".join(key[symbol] for symbol in row) in words for row in rows)]
