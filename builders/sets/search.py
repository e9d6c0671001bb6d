"""Sets, from letter sets: counting anagrams, spelling them out, and putting sets in order.

Words come as masks, the most familiar first. A set is a row of their indices, descending, and sets are
in familiar order when those rows ascend: by their rarest word, then by their next rarest.

The words ab, cd and ba make one letter set of the shape `2x2`, and two sets: cd ab, and then ba cd.

>>> search = SetSearch(np.array([0b0011, 0b1100, 0b0011], dtype=np.uint64), [2, 2], Budget())
>>> search.count_letter_sets(), search.count_sets()
(1, 2)
>>> search.sets()[0].tolist()
[[1, 0], [2, 1]]
"""

from collections.abc import Iterator, Sequence

import numpy as np

from letterbase.builders.arrays import Array, concatenated_ranges
from letterbase.builders.sets.graph import Budget, SearchTooLarge, SetGraph

_MOST_AT_ONCE = 1_000_000
_FIRST_PREFIX = 256


class SetSearch:
    """The finished search for the sets of `masks`, among which anagrams are equal."""

    def __init__(self, masks: Array, lengths: Sequence[int], budget: Budget) -> None:
        distinct, self._anagrams = np.unique(masks, return_counts=True)
        self._words = np.argsort(masks, kind="stable").astype(np.int32)
        self._graph = SetGraph(distinct, lengths, budget)

    def count_letter_sets(self) -> int:
        return self._graph.count()

    def count_sets(self) -> int:
        return self._graph.count(self._anagrams)

    def sets(self) -> tuple[Array, Array]:
        """Every set in familiar order, and for each the number of its letter set."""
        sets = self._graph.sets()
        letter_sets = np.arange(len(sets), dtype=np.int32)
        first_words = np.cumsum(self._anagrams) - self._anagrams
        for column in range(sets.shape[1]):
            copies = self._anagrams[sets[:, column]]
            words = self._words[concatenated_ranges(first_words[sets[:, column]], copies)]
            sets, letter_sets = np.repeat(sets, copies, axis=0), np.repeat(letter_sets, copies)
            sets[:, column] = words
        sets.sort(axis=1)
        order = _order_from_last_column(sets, len(self._words))
        return sets[order, ::-1], letter_sets[order]


def familiar_sets(
    masks: Array, lengths: Sequence[int], budget: Budget, batch: int = _MOST_AT_ONCE
) -> Iterator[Array]:
    """Every set in familiar order, in batches of at most `batch` rows.

    The first sets need only the first words, so the search starts with few and takes in more as it is read.
    """
    if not lengths:
        yield np.empty((1, 0), dtype=np.int32)
        return
    done = 0
    while True:
        end = min(len(masks), max(_FIRST_PREFIX, 2 * done))
        search = SetSearch(masks[:end], lengths, budget)
        if _is_more_than(search, batch):
            break
        sets, _ = search.sets()
        yield sets[sets[:, 0] >= done]
        if (done := end) == len(masks):
            return
    del search
    # Too many to hold: take each word in turn as the rarest, and search the words before it.
    for word in range(done, len(masks)):
        rest = list(lengths)
        if (length := int(masks[word]).bit_count()) in rest:
            rest.remove(length)
            partners = np.flatnonzero((masks[:word] & masks[word]) == 0)
            for sets in familiar_sets(masks[partners], rest, budget, batch):
                yield np.column_stack([np.full(len(sets), word), partners[sets]])


def _is_more_than(search: SetSearch, count: int) -> bool:
    try:
        return search.count_sets() > count
    except SearchTooLarge:
        return True


def _order_from_last_column(rows: Array, bound: int) -> Array:
    """`np.lexsort(rows.T)`, several times as fast: as many columns as fit are packed into each key."""
    bits = max(1, bound.bit_length())
    keys = []
    for first in range(0, rows.shape[1], 63 // bits):
        key = np.zeros(len(rows), dtype=np.int64)
        for place, column in enumerate(rows.T[first : first + 63 // bits]):
            key |= column.astype(np.int64) << (place * bits)
        keys.append(key)
    if len(keys) <= 1:
        return np.argsort(keys[0]) if keys else np.arange(len(rows))
    return np.lexsort(keys)
