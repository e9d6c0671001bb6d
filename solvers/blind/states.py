"""The blind game under any house rules, by backward induction. A state is a board and the skips left.

Two slots for the values 1 to 3, where equal neighbours are in order. A first 1 goes left and a first 3 right,
and then every draw wins. A first 2 leaves two draws that do. So there are 3 + 2 + 3 wins of 9 outcomes:

>>> draws = Draws(np.ones(3, dtype=int), repeats="allow")
>>> levels, _ = solve_states(HouseGame(draws, slots=2, skips=0, goal="win", outcomes=[9, 3, 1]))
>>> float(levels[0].values[WINS, 0, 0])
8.0

A level holds the boards with so many draws placed. A board's code has its cells as its digits.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array, concatenated_ranges, run_starts
from letterbase.solvers.blind.draws import Draws

# The rows of a state's values. The score is what the goal asks for, which may be the wins themselves.
WINS, SCORE = 0, -1
# Equal chances can differ by their rounding errors. As `_lb_tied` in SQL.
TIES_WITHIN = 1e-13

_CHUNK_CELLS = 1 << 21


@dataclass(frozen=True)
class HouseGame:
    """With `outcomes`, by the draws placed, values are sums over those. Without, they are means."""

    draws: Draws
    slots: int
    skips: int
    goal: str
    outcomes: Sequence[float] | None

    @property
    def digit_weights(self) -> Array:
        weights: Array = (self.draws.values + 1) ** np.arange(self.slots - 1, -1, -1, dtype=np.int64)
        return weights

    def ending(self, placed: int) -> Array:
        """The values of a game that ends with so many draws placed, as a column."""
        rows = [placed == self.slots, placed] if self.goal == "placed" else [placed == self.slots]
        return np.array(rows, dtype=np.float64)[:, None]


class Level(NamedTuple):
    """Sorted codes, and `values[row, skips left, board]`."""

    codes: Array
    values: Array


class Moves(NamedTuple):
    """Each draw that fits each of some boards, and the run of `successors` that its slots lead to."""

    board: Array
    weight: Array
    starts: Array
    counts: Array
    evenly_spaced: Array
    successors: Array


# Given the values of all successors, and those of a skip if one is left, a strategy gives each draw's values.
Strategy = Callable[[Moves, Array, Array | None], Array]


def solve_states(game: HouseGame, *, only_best: bool = False) -> tuple[list[Level], dict[str, Array]]:
    """Every unfinished board under best play, and the values of the empty board under each strategy."""
    strategies: dict[str, Strategy] = {"best": _best} if only_best else _STRATEGIES
    levels: list[Level] = []
    *earlier, last = _boards_by_level(game)
    # With one slot left, all strategies play alike.
    full = np.repeat(game.ending(game.slots)[:, None], game.skips + 1, axis=1)
    parts = [
        _values(game, game.slots - 1, boards, _last_moves(game, boards), _even, full)
        for _, boards in _chunks(game, last, game.slots)
    ]
    after = dict.fromkeys(strategies, np.concatenate(parts, axis=2))
    levels.append(Level(last, after["best"]))
    for placed, codes in reversed(list(enumerate(earlier))):
        found: dict[str, list[Array]] = {name: [] for name in strategies}
        for chunk, boards in _chunks(game, codes, game.slots * game.draws.values):
            moves = _moves(game, chunk, boards, levels[0].codes)
            for name, strategy in strategies.items():
                found[name].append(_values(game, placed, boards, moves, strategy, after[name]))
        after = {name: np.concatenate(parts, axis=2) for name, parts in found.items()}
        levels.insert(0, Level(codes, after["best"]))
    return levels, {name: values[:, game.skips, 0] for name, values in after.items()}


def _boards_by_level(game: HouseGame) -> Iterator[Array]:
    """Each board arises once, from the board without its rightmost value."""
    codes = np.zeros(1, dtype=np.int64)
    yield codes
    for _ in range(1, game.slots):
        parts = []
        for chunk, boards in _chunks(game, codes, game.slots * game.draws.values):
            low, _ = game.draws.fitting_range(boards)
            board, slot = np.nonzero(chunk[:, None] % (game.digit_weights * (game.draws.values + 1)) == 0)
            counts = game.draws.values + 1 - low[board, slot]
            draw = concatenated_ranges(low[board, slot], counts)
            board, slot = np.repeat(board, counts), np.repeat(slot, counts)
            can_come = game.draws.weight_between(boards[board], draw, draw) > 0
            parts.append((chunk[board] + draw * game.digit_weights[slot])[can_come])
        codes = np.sort(np.concatenate(parts))
        yield codes


def _chunks(game: HouseGame, codes: Array, cells_a_board: int) -> Iterator[tuple[Array, Array]]:
    size = max(1, _CHUNK_CELLS // cells_a_board)
    for start in range(0, len(codes), size):
        chunk = codes[start : start + size]
        yield chunk, (chunk[:, None] // game.digit_weights % (game.draws.values + 1)).astype(np.int32)


def _moves(game: HouseGame, codes: Array, boards: Array, next_codes: Array) -> Moves:
    low, high = game.draws.fitting_range(boards)
    values = np.arange(1, game.draws.values + 1, dtype=np.int32)[:, None]
    board, draw, slot = np.nonzero((low[:, None] <= values) & (values <= high[:, None]))
    draw += 1
    starts = run_starts(board * (game.draws.values + 1) + draw)
    # A tile that has run out has no weight, so it does not matter where its move leads.
    successors = np.searchsorted(next_codes[:-1], codes[board] + draw * game.digit_weights[slot])
    counts = np.diff(starts, append=len(board))
    board, draw = board[starts], draw[starts]
    lowest, highest = low[board, slot[starts]], high[board, slot[starts + counts - 1]]
    evenly_spaced = starts + (draw - lowest) * counts // (highest - lowest + 1)
    weight = game.draws.weight_between(boards[board], draw, draw)
    return Moves(board, weight, starts, counts, evenly_spaced, successors)


def _last_moves(game: HouseGame, boards: Array) -> Moves:
    """All the draws that fit the last slot win, so they count as one."""
    low, high = game.draws.fitting_range(boards)
    each = np.arange(len(boards))
    slot = boards.argmin(axis=1)
    weight = game.draws.weight_between(boards, low[each, slot], high[each, slot])
    return Moves(each, weight, each, np.ones_like(each), each, np.zeros_like(each))


def _values(
    game: HouseGame, placed: int, boards: Array, moves: Moves, strategy: Strategy, after: Array
) -> Array:
    """A draw that fits nowhere costs a skip, or else ends the game."""
    total = game.draws.total_weight(boards)
    misfits = total - np.bincount(moves.board, moves.weight, len(boards))
    values = np.empty((len(after), game.skips + 1, len(boards)))
    staying = game.ending(placed) * (game.outcomes[placed + 1] if game.outcomes else 1)
    for skips in range(game.skips + 1):
        skipping = staying[:, moves.board] if skips else None
        chosen = strategy(moves, after[:, skips].take(moves.successors, axis=1), skipping) * moves.weight
        sums = misfits * staying + [np.bincount(moves.board, row, len(boards)) for row in chosen]
        values[:, skips] = staying = sums if game.outcomes else sums / total
    return values


def _best(moves: Moves, successors: Array, skipping: Array | None) -> Array:
    """The highest score. Of moves that tie, the lowest slot counts, and a skip is slot 0."""
    most = np.maximum.reduceat(successors[SCORE], moves.starts)
    if len(successors) == 1:
        return most[None] if skipping is None else np.maximum(most, skipping)
    enough = most * (1 - TIES_WITHIN)
    tied = np.flatnonzero(successors[SCORE] >= np.repeat(enough, moves.counts))
    placing: Array = successors[:, tied[np.searchsorted(tied, moves.starts)]]
    return placing if skipping is None else np.where(skipping[SCORE] >= enough, skipping, placing)


def _even(moves: Moves, successors: Array, _: Array | None) -> Array:
    return successors.take(moves.evenly_spaced, axis=1)


def _random(moves: Moves, successors: Array, _: Array | None) -> Array:
    mean: Array = np.add.reduceat(successors, moves.starts, axis=1) / moves.counts
    return mean


_STRATEGIES: dict[str, Strategy] = {"best": _best, "even": _even, "random": _random}
