"""The blind game of any size, from the independence of its gaps.

`wins[k, n]` counts the ordered draws of `k` values out of a gap's `n` that end up in order in its `k` slots.
A first draw with `i` values below it, put in slot `j`, splits the gap in two, and wins
`C(k-1, j) * wins[j, i] * wins[k-1-j, n-1-i]` ways. The counts are doubles, and so exact below 2^53.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from letterbase.builders.arrays import Array

_BLOCK_CELLS = 1 << 17


def binomial_table(size: int) -> Array:
    """`table[n, k]` is n choose k, for both up to `size`."""
    return np.array([[math.comb(n, k) for k in range(size + 1)] for n in range(size + 1)], dtype=np.float64)


def best_play_wins(values: int, slots: int) -> Array:
    """`wins[k, n]` when every draw goes to its best slot."""
    return _gap_table(values, slots, _sum_of_best, max(1, _BLOCK_CELLS // values))


def even_spacing_wins(values: int, slots: int) -> Array:
    """`wins[k, n]` when value `i` of a gap always goes to its slot `i * k // n`."""
    return _gap_table(values, slots, _sum_of_evenly_spaced, 128)


def _gap_table(values: int, slots: int, total: Callable[[Array, Array, Array], Array], block: int) -> Array:
    """Fill the table `block` gap sizes at a time.

    `total(sizes, below, above)` gives each size's wins, where draw `i` in slot `j` of a gap with
    `sizes[s]` values wins `below[j, i] * above[j, s, i]` ways.
    """
    wins = np.zeros((slots + 1, values + 1))
    wins[0] = 1
    # Reversed and padded with zeros, so that every `above` is a view.
    backwards = np.zeros((slots, 2 * values))
    windows = sliding_window_view(backwards, values, axis=1)[:, ::-1]
    binomials = binomial_table(slots)
    for k in range(1, slots + 1):
        backwards[k - 1, :values] = wins[k - 1, values - 1 :: -1]
        below = wins[:k] * binomials[k - 1, :k, None]
        for first in range(k, values + 1, block):
            end = min(first + block, values + 1)
            wins[k, first:end] = total(np.arange(first, end), below, windows[k - 1 :: -1, first:end])
    return wins


def _sum_of_best(sizes: Array, below: Array, above: Array) -> Array:
    # The game is symmetric, so the lower half of the draws stands for all.
    half = (sizes[-1] + 1) // 2
    best, ways = np.zeros((2, len(sizes), half))
    for slot in range(len(below)):
        np.multiply(below[slot, :half], above[slot, :, :half], out=ways)
        np.maximum(best, ways, out=best)
    middle = sizes[0] // 2
    copies = np.clip(sizes[:, None] - 2 * np.arange(middle, half), 0, 2)
    sums: Array = 2 * best[:, :middle].sum(axis=1) + (best[:, middle:] * copies).sum(axis=1)
    return sums


def _sum_of_evenly_spaced(sizes: Array, below: Array, above: Array) -> Array:
    slots = len(below)
    first_draws = -(-np.arange(slots + 1)[:, None] * sizes // slots)
    sums = np.zeros(len(sizes))
    for slot, (starts, ends) in enumerate(pairwise(first_draws)):
        band = slice(starts[0], ends[-1])
        ways = below[slot, band] * above[slot, :, band]
        edges = np.column_stack([starts, ends]) + (np.arange(len(sizes)) * ways.shape[1] - starts[0])[:, None]
        sums += np.add.reduceat(ways.ravel(), edges.ravel()[:-1])[::2]
    return sums


def random_slot_probability(slots: int) -> Fraction:
    """The chance that distinct draws win when each goes to a random slot of its gap.

    A draw must land on its rank among the gap's draws, so the number of values does not matter.
    """
    chance = [Fraction(1)]
    for k in range(1, slots + 1):
        chance.append(sum((chance[j] * chance[k - 1 - j] for j in range(k)), Fraction(0)) / k**2)
    return chance[slots]
