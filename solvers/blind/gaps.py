"""The blind game of any size, from the independence of its gaps.

Three values for two slots: a first 1 or 3 always wins, and a first 2 wins with one of the other two draws.
So best play has 2 + 1 + 2 wins of 6 outcomes:

>>> best_play_wins(3, 2).tolist()
[[1.0, 1.0, 1.0, 1.0], [0.0, 1.0, 2.0, 3.0], [0.0, 0.0, 2.0, 5.0]]

`wins[k, n]` counts the ordered draws of `k` values out of a gap's `n` that end up in order in its `k` slots.
A first draw with `i` values below it, put in slot `j`, splits the gap in two, and wins
`C(k-1, j) * wins[j, i] * wins[k-1-j, n-1-i]` ways. The counts are doubles, and so exact below 2^53.

Where equal neighbours are in order, two gaps compete for a placed value's repeats. Giving them to one gap is
a strategy, and counting them in both is more than any can win:

>>> [float(best_play_wins(3, 3, shares)[3, 3]) for shares in (TO_EITHER_GAP, TO_BOTH_GAPS)]
[20.0, 24.0]
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from letterbase.solvers.arrays import Array

# The ways to share out a placed value's repeats: whether the gap below gets them, and the gap above.
Shares = tuple[tuple[int, int], ...]
NO_REPEATS: Shares = ((0, 0),)
TO_EITHER_GAP: Shares = ((1, 0), (0, 1))
TO_BOTH_GAPS: Shares = ((1, 1),)
TO_THE_GAP_ABOVE: Shares = ((0, 1),)

Sides = list[tuple[Array, Array]]

_BLOCK_CELLS = 1 << 17


def binomial_table(size: int) -> Array:
    """`table[n, k]` is n choose k, for both up to `size`."""
    return np.array([[math.comb(n, k) for k in range(size + 1)] for n in range(size + 1)], dtype=np.float64)


def best_play_wins(values: int, slots: int, shares: Shares = NO_REPEATS) -> Array:
    """`wins[k, n]` when every draw goes to its best slot, and its repeats as the best of `shares`."""
    return _gap_table(values, slots, shares, _sum_of_best, max(1, _BLOCK_CELLS // values))


def even_spacing_wins(values: int, slots: int, shares: Shares = NO_REPEATS) -> Array:
    """`wins[k, n]` when value `i` of a gap always goes to its slot `i * k // n`."""
    return _gap_table(values, slots, shares, _sum_of_evenly_spaced, 128)


def random_slot_wins(values: int, slots: int, shares: Shares) -> Array:
    """`wins[k, n]` on average, when a draw goes to a random slot of its gap."""
    wins, binomials = _new_table(values, slots), binomial_table(slots)
    [share] = shares
    for k in range(1, slots + 1):
        for below, above in zip(_below(wins, binomials, k, share), wins[k - 1 :: -1], strict=True):
            wins[k, 1:] += np.convolve(below[:values], above[share[1] :])[:values] / k
    return wins


def _new_table(values: int, slots: int) -> Array:
    """A table with only its first row: a gap without slots is won once."""
    wins = np.zeros((slots + 1, values + 1))
    wins[0] = 1
    return wins


def _below(wins: Array, binomials: Array, k: int, share: tuple[int, int]) -> Array:
    """`below[j, i]`: the wins under draw `i` in slot `j`, times the ways to interleave the two sides."""
    below = np.roll(wins[:k], -share[0], axis=1)
    # Repeats are of no use above the last slot.
    below[-1] = np.roll(wins[k - 1], -max(share))
    ways: Array = below * binomials[k - 1, :k, None]
    return ways


def _gap_table(
    values: int, slots: int, shares: Shares, total: Callable[[Array, Sides], Array], block: int
) -> Array:
    """Fill the table `block` gap sizes at a time.

    `total(sizes, sides)` gives each size's wins. For each share `sides` has a pair, by which draw `i` in
    slot `j` of a gap with `sizes[s]` values wins `below[j, i] * above[j, s, i]` ways.
    """
    wins, binomials = _new_table(values, slots), binomial_table(slots)
    # Reversed and padded with zeros, so that every `above` is a view.
    backwards = np.zeros((slots, 2 * values + 2))
    windows = sliding_window_view(backwards, values + 1, axis=1)[:, ::-1]
    for k in range(1, slots + 1):
        backwards[k - 1, : values + 1] = wins[k - 1, ::-1]
        sides = [(_below(wins, binomials, k, share), windows[k - 1 :: -1, share[1] :]) for share in shares]
        for first in range(k if shares == NO_REPEATS else 1, values + 1, block):
            end = min(first + block, values + 1)
            part = [(below, above[:, first:end]) for below, above in sides]
            wins[k, first:end] = total(np.arange(first, end), part)
    return wins


def _sum_of_best(sizes: Array, sides: Sides) -> Array:
    # The game is symmetric, so the lower half of the draws stands for all.
    half = (sizes[-1] + 1) // 2
    best, ways = np.zeros((2, len(sizes), half))
    for below, above in sides:
        for slot in range(len(below)):
            np.multiply(below[slot, :half], above[slot, :, :half], out=ways)
            np.maximum(best, ways, out=best)
    middle = sizes[0] // 2
    copies = np.clip(sizes[:, None] - 2 * np.arange(middle, half), 0, 2)
    sums: Array = 2 * best[:, :middle].sum(axis=1) + (best[:, middle:] * copies).sum(axis=1)
    return sums


def _sum_of_evenly_spaced(sizes: Array, sides: Sides) -> Array:
    [(below, above)] = sides
    slots = len(below)
    first_draws = -(-np.arange(slots + 1)[:, None] * sizes // slots)
    sums = np.zeros(len(sizes))
    for slot, (starts, ends) in enumerate(pairwise(first_draws)):
        band = slice(starts[0], ends[-1] + 1)
        ways = below[slot, band] * above[slot, :, band]
        edges = np.column_stack([starts, ends]) + (np.arange(len(sizes)) * ways.shape[1] - starts[0])[:, None]
        sums += np.add.reduceat(ways.ravel(), edges.ravel())[::2] * (starts < ends)
    return sums


def random_slot_probability(slots: int) -> Fraction:
    """The chance that distinct draws win when each goes to a random slot of its gap.

    A draw must land on its rank among the gap's draws, so the number of values does not matter.
    """
    chance = [Fraction(1)]
    for k in range(1, slots + 1):
        chance.append(sum((chance[j] * chance[k - 1 - j] for j in range(k)), Fraction(0)) / k**2)
    return chance[slots]
