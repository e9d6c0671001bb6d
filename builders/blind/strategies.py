"""Playing many blind games at once, to check the exact figures by experiment."""

import math
from collections.abc import Callable

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.blind.gaps import binomial_table

# Given each draw's index in its gap, the gap's values and its slots, a policy picks one, from 0.
Policy = Callable[[Array, Array, Array, np.random.Generator], Array]

_BATCH = 1 << 16
_Z_95 = 1.959964


def best_policy(wins: Array) -> Policy:
    """Best play by the gap table `wins[k, n]`."""
    binomials = binomial_table(len(wins) - 1)

    def choose(i: Array, n: Array, k: Array, _: np.random.Generator) -> Array:
        j = np.arange(k.max())[:, None]
        slots_above = np.maximum(k - 1 - j, 0)
        slot: Array = (binomials[k - 1, j] * wins[j, i] * wins[slots_above, n - 1 - i]).argmax(axis=0)
        return slot

    return choose


def even_policy(i: Array, n: Array, k: Array, _: np.random.Generator) -> Array:
    slot: Array = i * k // n
    return slot


def random_policy(i: Array, n: Array, k: Array, random: np.random.Generator) -> Array:
    return random.integers(k)


def count_wins(
    values: int,
    slots: int,
    redraw: bool,
    policy: Policy,
    opening: Array | None,
    games: int,
    random: np.random.Generator,
) -> int:
    """How many of `games` are won. `opening[value]`, if given, is the first draw's slot, from 0."""
    won = 0
    for start in range(0, games, _BATCH):
        # A sentinel stands at each end, and -1 marks an empty slot; values count from 1.
        boards = np.full((min(_BATCH, games - start), slots + 2), -1, dtype=np.int32)
        boards[:, 0], boards[:, -1] = 0, values + 1
        for turn in range(slots):
            if len(boards):
                first_move = opening if turn == 0 else None
                boards = _surviving_boards(
                    boards, _draws(boards, values, redraw, random), policy, first_move, random
                )
        won += len(boards)
    return won


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal one, it holds when wins are rare."""
    centre = won + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(won * (games - won) / games + _Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (games + _Z_95**2) for sign in (-1, 1))
    return (low if won else 0.0), (high if won < games else 1.0)


def _draws(boards: Array, values: int, redraw: bool, random: np.random.Generator) -> Array:
    draws: Array = random.integers(1, values + 1, len(boards))
    again = np.arange(len(boards) if redraw else 0)
    while len(again := again[(boards[again] == draws[again, None]).any(axis=1)]):
        draws[again] = random.integers(1, values + 1, len(again))
    return draws


def _surviving_boards(
    boards: Array, draws: Array, policy: Policy, opening: Array | None, random: np.random.Generator
) -> Array:
    games = np.arange(len(boards))
    left = np.where(boards < draws[:, None], boards, -1).argmax(axis=1)
    right = (boards >= draws[:, None]).argmax(axis=1)
    low, high = boards[games, left], boards[games, right]
    alive = (right - left > 1) & (high > draws)
    survivors: Array = boards[alive]
    draws = draws[alive]
    left, right, low, high = left[alive], right[alive], low[alive], high[alive]
    if len(survivors):
        slot = (
            policy(draws - low - 1, high - low - 1, right - left - 1, random)
            if opening is None
            else opening[draws - 1]
        )
        survivors[np.arange(len(survivors)), left + 1 + slot] = draws
    return survivors
