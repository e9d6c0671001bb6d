"""Playing many blind games at once, to check the exact figures by experiment.

Even spacing puts the values 1 to 4 into two slots as 1 and 2 left, 3 and 4 right. It wins 10 of 12 outcomes:

>>> from letterbase.builders.blind.draws import Draws
>>> game = HouseGame(Draws(np.ones(4, dtype=int), "redraw"), slots=2, skips=0, goal="win", outcomes=None)
>>> ended_with = play(game, even_policy, None, 10_000, np.random.default_rng(1))
>>> round(float(ended_with[2]) / 10_000, 1)
0.8
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.blind.gaps import NO_REPEATS, TO_EITHER_GAP, binomial_table
from letterbase.builders.blind.states import TIES_WITHIN, HouseGame

SKIP = -1

_BATCH = 1 << 15
_Z_95 = 1.959964


class Turn(NamedTuple):
    """A row for each game whose draw fits somewhere. The gap is the span of the slots that it fits."""

    boards: Array
    draws: Array
    skips: Array
    allowed: Array
    first_slot: Array
    gap_slots: Array
    values_below: Array
    gap_values: Array


class Choice(NamedTuple):
    """A slot from 0, or `SKIP`; and where gaps compete for repeats, whether the one below gets them."""

    slots: Array
    to_below: Array | None = None


Policy = Callable[[Turn, np.random.Generator], Choice]


def even_policy(turn: Turn, _: np.random.Generator) -> Choice:
    return _nth_allowed(turn, turn.values_below * turn.allowed.sum(axis=1) // turn.gap_values)


def random_policy(turn: Turn, random: np.random.Generator) -> Choice:
    return _nth_allowed(turn, random.integers(turn.allowed.sum(axis=1)))


def best_by_gaps(wins: Array, has_repeats: bool) -> Policy:
    """Best play by the gap table `wins[k, n]`."""
    binomials, shares = binomial_table(len(wins) - 1), TO_EITHER_GAP if has_repeats else NO_REPEATS

    def choose(turn: Turn, _: np.random.Generator) -> Choice:
        i, n, k = (column[:, None] for column in (turn.values_below, turn.gap_values, turn.gap_slots))
        j = np.clip(np.arange(turn.boards.shape[1]) - turn.first_slot[:, None], 0, k - 1)
        ways = [
            binomials[k - 1, j] * wins[j, i + below] * wins[k - 1 - j, n - 1 - i + above]
            for below, above in shares
        ]
        share, slots = np.divmod(
            np.hstack([np.where(turn.allowed, each, -1) for each in ways]).argmax(axis=1), j.shape[1]
        )
        return Choice(slots, share == 0)

    return choose


def best_by_states(game: HouseGame, codes: Array, scores: Array) -> Policy:
    """Best play by the sorted `codes` of the unfinished boards, and their `scores[board, skips left]`."""

    def choose(turn: Turn, _: np.random.Generator) -> Choice:
        own = turn.boards @ game.digit_weights
        after = own[:, None] + turn.draws[:, None] * game.digit_weights
        placing = scores[np.searchsorted(codes[:-1], after), turn.skips[:, None]]
        placing[(turn.boards == 0).sum(axis=1) == 1] = np.inf
        skipping = np.where(turn.skips > 0, scores[np.searchsorted(codes, own), turn.skips - 1], -1)
        options = np.column_stack([skipping, np.where(turn.allowed, placing, -1)])
        return Choice((options >= options.max(axis=1, keepdims=True) * (1 - TIES_WITHIN)).argmax(axis=1) - 1)

    return choose


def play(
    game: HouseGame,
    policy: Policy,
    opening: Array | None,
    games: int,
    random: np.random.Generator,
    *,
    shares_repeats: bool = False,
) -> Array:
    """How many of `games` end with 0 draws placed, with 1, and so on.

    `opening[value]`, if given, is the first draw's slot, from 0. With `shares_repeats`, the repeats
    of a placed value are only ever put on the side that the policy chose, as in the gap strategy.
    """
    ended_with = np.zeros(game.slots + 1, dtype=np.int64)
    for start in range(0, games, _BATCH):
        boards = np.zeros((min(_BATCH, games - start), game.slots), dtype=np.int32)
        low, high = game.draws.fitting_range(boards)
        skips, first_slots = np.full(len(boards), game.skips), opening
        while len(boards):
            draws = game.draws.sample(boards, random)
            fits = (low <= draws[:, None]) & (draws[:, None] <= high)
            rows = np.flatnonzero(fits.any(axis=1))
            turn = _turn(boards[rows], draws[rows], skips[rows], fits[rows], low[rows], high[rows])
            if first_slots is not None:
                allowed = np.arange(game.slots) == first_slots[draws - 1, None]
                turn, first_slots = turn._replace(allowed=allowed, skips=0 * skips), None
            choice = policy(turn, random)
            places = choice.slots != SKIP
            rows = rows[places]
            skips -= 1
            skips[rows] += 1
            boards[rows, choice.slots[places]] = draws[rows]
            if shares_repeats and choice.to_below is not None:
                _narrow(low, high, rows, draws[rows], choice.slots, choice.to_below)
            else:
                low, high = game.draws.fitting_range(boards)
            placed = np.count_nonzero(boards, axis=1)
            goes_on = (skips >= 0) & (placed < game.slots)
            ended_with += np.bincount(placed[~goes_on], minlength=game.slots + 1)
            boards, skips, low, high = boards[goes_on], skips[goes_on], low[goes_on], high[goes_on]
    return ended_with


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal one, it holds when wins are rare."""
    centre = won + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(won * (games - won) / games + _Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (games + _Z_95**2) for sign in (-1, 1))
    return (low if won else 0.0), (high if won < games else 1.0)


def _turn(boards: Array, draws: Array, skips: Array, fits: Array, low: Array, high: Array) -> Turn:
    each, first, last = (
        np.arange(len(boards)),
        fits.argmax(axis=1),
        fits.shape[1] - 1 - fits[:, ::-1].argmax(axis=1),
    )
    lowest = low[each, first]
    return Turn(
        boards, draws, skips, fits, first, last - first + 1, draws - lowest, high[each, last] - lowest + 1
    )


def _nth_allowed(turn: Turn, index: Array) -> Choice:
    """A rule of thumb never skips a draw that fits, and keeps repeats for the gap above if there is one."""
    slots = (turn.allowed.cumsum(axis=1, dtype=np.int8) > index[:, None]).argmax(axis=1)
    return Choice(slots, slots == turn.first_slot + turn.gap_slots - 1)


def _narrow(low: Array, high: Array, rows: Array, draws: Array, slots: Array, to_below: Array) -> None:
    highest_below = (draws - 1 + to_below)[:, None]
    side = np.arange(low.shape[1]) - slots[:, None]
    high[rows] = np.where(side > 0, high[rows], np.minimum(high[rows], highest_below) * (side < 0))
    low[rows] = np.where(side > 0, np.maximum(low[rows], highest_below + 1), low[rows])
