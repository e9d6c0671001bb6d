"""Array types and idioms that the solvers share.

A word's mask has a bit for each of its letters, the lowest for a. Here are `cab` and `bed`, which share b:

>>> masks = letter_bits(np.array([[2, 0, 1], [1, 4, 3]]))
>>> [f"{mask:05b}" for mask in masks]
['00111', '11010']
>>> letter_counts(masks)[:5].tolist()
[1, 2, 1, 1, 1]

Where each item has its own run of candidates, one array holds them all, in place of a loop:

>>> concatenated_ranges(starts=np.array([10, 50]), counts=np.array([3, 2])).tolist()
[10, 11, 12, 50, 51]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The bits of each byte, lowest first. A mask is then eight lookups, not 64 tests.
BYTE_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1


def concatenated_ranges(starts: Array, counts: Array) -> Array:
    """`range(start, start + count)` for each pair, joined."""
    ranges: Array = (starts - counts.cumsum() + counts).repeat(counts)
    ranges += np.arange(len(ranges))
    return ranges


def slices_by_cost(costs: Array, budget: int) -> list[slice]:
    """Consecutive slices that each cost about `budget`, or hold one item that costs more."""
    totals = costs.cumsum()
    if not len(totals) or totals[-1] <= budget:
        return [slice(0, len(totals))]
    cuts = np.searchsorted(totals, np.arange(budget, totals[-1], budget), side="right")
    edges = sorted({0, *cuts.tolist(), len(totals)})
    return list(map(slice, edges[:-1], edges[1:]))


def run_starts(values: Array, *more: Array) -> Array:
    """Where each run of equal neighbours begins. They must be equal in any `more` columns too."""
    begins = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    for column in more:
        begins[1:] |= column[1:] != column[:-1]
    return begins.nonzero()[0]


def stably_sorted(values: Array) -> tuple[Array, Array]:
    """Values that are not negative, sorted, and the place that each came from."""
    if values.itemsize > 4:
        order = np.argsort(values, kind="stable")
        return values.take(order), order
    # numpy sorts numbers several times as fast as it finds their order, so each carries its place along.
    pairs = np.arange(len(values), dtype="<i8")
    halves = pairs.view("<u4")
    halves[1::2] = values
    pairs.view("<u8").sort()
    values = halves[1::2].astype(values.dtype)
    pairs &= 2**32 - 1
    return values, pairs


def lowest_bits(masks: Array) -> Array:
    """The place of each mask's lowest bit. An empty mask gives its width."""
    places: Array = np.bitwise_count(~masks & (masks - 1))
    return places


def top_places(scores: Array, count: int) -> Array:
    """The places of the highest scores, highest first. Of equal scores the earlier wins."""
    places = np.arange(len(scores))
    if len(scores) > count:
        places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def letter_bits(letters: Array) -> Array:
    """The mask of each row of letter indices."""
    masks = np.zeros(len(letters), dtype=np.uint64)
    for column in letters.T:
        masks |= np.uint64(1) << column.astype(np.uint64)
    return masks


def has_letters(masks: Array, letters: int) -> Array:
    """A row for each mask: whether it has each of the first `letters` letters."""
    bits: Array = masks[:, None] >> np.arange(letters, dtype=np.uint64) & np.uint64(1)
    return bits.astype(bool)


def byte_columns(masks: Array) -> Array:
    """A row for each byte that `masks` use, lowest first."""
    width = (int(np.bitwise_or.reduce(masks)).bit_length() + 7) // 8
    return masks.astype("<u8").view(np.uint8).reshape(-1, 8).T[:width]


def letter_counts(masks: Array) -> Array:
    """How many of `masks` have each of the 64 bits."""
    counts = np.zeros((8, 8), dtype=np.int64)
    for place, column in enumerate(byte_columns(masks)):
        counts[place] = np.bincount(column, minlength=256) @ BYTE_BITS
    return counts.ravel()
