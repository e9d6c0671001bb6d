"""Playing many blind games at once, to check the exact figures by experiment.

Even spacing puts the values 1 to 4 into two slots as 1 and 2 left, 3 and 4 right. It wins 10 of 12 outcomes:

>>> from letterbase.solvers.blind.draws import Draws
>>> game = HouseGame(Draws(np.ones(4, dtype=int), "redraw"), slots=2, skips=0, goal="win", outcomes=None)
>>> ended_with = play(game, even_policy, None, 10_000, np.random.default_rng(1))
>>> round(float(ended_with[2]) / 10_000, 1)
0.8
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array
from letterbase.solvers.blind.gaps import NO_REPEATS, TO_EITHER_GAP, binomial_table
from letterbase.solvers.blind.states import TIES_WITHIN, HouseGame

SKIP = -1

_BATCH = 1 << 14
_VALUE, _HIGHEST_BELOW = 0, 1
_Z_95 = 1.959964


class Turn(NamedTuple):
    """A column for each game whose draw fits somewhere. The gap is the span of the slots that it fits."""

    boards: Array
    allowed: Array
    draws: Array
    skips: Array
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
    return _nth_allowed(turn, turn.values_below * _count(turn.allowed) // turn.gap_values)


def random_policy(turn: Turn, random: np.random.Generator) -> Choice:
    return _nth_allowed(turn, random.integers(_count(turn.allowed)))


def best_by_gaps(wins: Array, has_repeats: bool) -> Policy:
    """Best play by the gap table `wins[k, n]`."""
    binomials, shares = binomial_table(len(wins) - 1), TO_EITHER_GAP if has_repeats else NO_REPEATS

    def choose(turn: Turn, _: np.random.Generator) -> Choice:
        share, slots = np.zeros((2, len(turn.draws)), dtype=np.intp)
        for k in np.flatnonzero(np.bincount(turn.gap_slots)).tolist():
            games = np.flatnonzero(turn.gap_slots == k)
            i, n, left, right = turn.values_below[games], turn.gap_values[games], wins[:k], wins[k - 1 :: -1]
            ways = [
                left.take(i + below, axis=1) * right.take(n - 1 - i + above, axis=1)
                for below, above in shares
            ]
            is_allowed = turn.allowed[turn.first_slot[games] + np.arange(k)[:, None], games]
            options = np.where(is_allowed, binomials[k - 1, :k, None] * ways, -1)
            share[games], slots[games] = np.divmod(options.reshape(-1, len(games)).argmax(axis=0), k)
        return Choice(turn.first_slot + slots, share == 0 if has_repeats else None)

    return choose


def best_by_states(game: HouseGame, codes: Array, scores: Array) -> Policy:
    """Best play by the sorted `codes` of the unfinished boards, and their `scores[board, skips left]`."""

    def choose(turn: Turn, _: np.random.Generator) -> Choice:
        own = game.digit_weights @ turn.boards
        after = own + turn.draws * game.digit_weights[:, None]
        placing = scores[np.searchsorted(codes[:-1], after), turn.skips]
        placing[:, _count(turn.boards == 0) == 1] = np.inf
        skipping = np.where(turn.skips > 0, scores[np.searchsorted(codes, own), turn.skips - 1], -1)
        options = np.vstack([skipping, np.where(turn.allowed, placing, -1)])
        return Choice((options >= options.max(axis=0) * (1 - TIES_WITHIN)).argmax(axis=0) - 1)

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
    cell_type = np.min_scalar_type(-2 - game.draws.values)
    for start in range(0, games, _BATCH):
        # For each slot and game: the value, and the highest that fits below it and the lowest above.
        table = np.zeros((3, game.slots, min(_BATCH, games - start)), dtype=cell_type)
        table[_HIGHEST_BELOW] = game.draws.values
        skips, first_slots = np.full(table.shape[2], game.skips), opening
        while len(skips):
            fitting, turn = _turn(table, game.draws.sample(table[_VALUE].T, random), skips)
            if first_slots is not None:
                allowed = np.arange(game.slots)[:, None] == first_slots[turn.draws - 1]
                turn, first_slots = turn._replace(allowed=allowed, skips=0 * skips), None
            slots, to_below = policy(turn, random)
            room = (
                (to_below, ~to_below)
                if shares_repeats and to_below is not None
                else [1 - game.draws.step] * 2
            )
            cells = np.array([turn.draws, turn.draws - 1 + room[0], turn.draws + 1 - room[1]])
            places = slots != SKIP
            table[:, slots[places], fitting[places]] = cells[:, places]
            skips -= 1
            skips[fitting[places]] += 1
            placed = _count(table[_VALUE] > 0)
            goes_on = (skips >= 0) & (placed < game.slots)
            ended_with += np.bincount(placed[~goes_on], minlength=game.slots + 1)
            table, skips = table.compress(goes_on, axis=2), skips[goes_on]
    return ended_with


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal one, it holds when wins are rare."""
    centre = won + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(won * (games - won) / games + _Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (games + _Z_95**2) for sign in (-1, 1))
    return (low if won else 0.0), (high if won < games else 1.0)


def _turn(table: Array, draws: Array, skips: Array) -> tuple[Array, Turn]:
    """The games whose draw fits somewhere, and their turn."""
    boards, highest_below, lowest_above = table
    from_left = np.arange(1, len(boards) + 1, dtype=np.int8)[:, None]
    from_right = from_left[::-1]
    draws = draws.astype(table.dtype)
    allowed = (
        (boards == 0)
        & (from_left > ((draws > highest_below) * from_left).max(axis=0))
        & (from_right > ((draws < lowest_above) * from_right).max(axis=0))
    )
    first, end = len(boards) - (allowed * from_right).max(axis=0), (allowed * from_left).max(axis=0)
    fitting = np.flatnonzero(end)
    first, end, draws = (each.take(fitting).astype(np.intp) for each in (first, end, draws))
    lowest = np.where(first > 0, lowest_above[first - 1, fitting], 1)
    # Past the last slot there is no neighbour, and an empty slot holds the highest value.
    highest = highest_below[np.where(end < len(boards), end, first), fitting]
    boards, allowed = (each.take(fitting, axis=1) for each in (boards, allowed))
    return fitting, Turn(
        boards, allowed, draws, skips[fitting], first, end - first, draws - lowest, highest - lowest + 1
    )


def _nth_allowed(turn: Turn, index: Array) -> Choice:
    """A rule of thumb never skips a draw that fits, and keeps repeats for the gap above if there is one."""
    slots, seen = np.zeros((2, len(index)), dtype=np.int8)
    for allowed in turn.allowed:
        seen += allowed
        slots += seen <= index
    return Choice(slots, slots == turn.first_slot + turn.gap_slots - 1)


def _count(flags: Array) -> Array:
    counts: Array = flags.sum(axis=0, dtype=np.int8)
    return counts.astype(np.intp)
