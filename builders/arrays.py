"""Array types and idioms that the solvers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The bits of each byte, lowest first. A mask is then eight lookups, not 64 tests.
BYTE_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1


def concatenated_ranges(starts: Array, counts: Array) -> Array:
    """`range(start, start + count)` for each pair, joined."""
    ends = np.cumsum(counts)
    ranges: Array = np.repeat(starts - ends + counts, counts)
    ranges += np.arange(len(ranges))
    return ranges


def slices_by_cost(costs: Array, budget: int) -> list[slice]:
    """Consecutive slices that each cost about `budget`, or hold one item that costs more."""
    totals = np.cumsum(costs)
    if not len(totals) or totals[-1] <= budget:
        return [slice(0, len(totals))]
    cuts = np.searchsorted(totals, np.arange(budget, totals[-1], budget), side="right")
    edges = np.unique([0, *cuts, len(totals)]).tolist()
    return list(map(slice, edges[:-1], edges[1:]))


def run_starts(values: Array) -> Array:
    """Where each run of equal neighbours begins."""
    begins = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return np.flatnonzero(begins)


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
