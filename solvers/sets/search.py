"""Sets, from letter sets: counting anagrams, spelling them out, and putting sets in order.

Words come the most familiar first. A set is a row of their indices, descending, and sets are in familiar
order when those rows ascend: by their least familiar word, then by the next. Short rows end in `SKIP`.

The words ab, cd and ba make one letter set of the shape `2x2`, and two sets: cd ab, and then ba cd.

>>> words = Words(np.array([0b0011, 0b1100, 0b0011], dtype=np.uint64), np.full(3, 2))
>>> search = SetSearch(words, Goal((2, 2), 4), Budget())
>>> search.count(), search.sets()[0].tolist()
([1, 2], [[1, 0], [2, 1]])
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from letterbase.solvers.arrays import Array, concatenated_ranges, has_letters, run_starts
from letterbase.solvers.sets.goal import Budget, Goal, SearchTooLarge, Words
from letterbase.solvers.sets.graph import SKIP, Layer, SetGraph
from letterbase.solvers.sets.paths import (
    all_paths,
    best_paths,
    count_paths,
    new_paths,
    paths_by_word,
    trimmed,
)


class SetSearch:
    """The sets of `words` that meet a goal. The graph has one word for each group with equal letters."""

    def __init__(self, words: Words, goal: Goal, budget: Budget) -> None:
        self._goal, self._budget, self._word_count = goal, budget, len(words.masks)
        usable = goal.usable(words)
        self._members = usable[np.lexsort(words.at(usable))].astype(np.int32)
        words = words.at(self._members)
        self._firsts = run_starts(*words)
        if goal.lengths and goal.slack >= min(goal.lengths):
            # A set can waste a whole word, and so hold two of a group.
            self._firsts = np.arange(len(usable))
        self._groups = words.at(self._firsts)
        self._sizes = np.diff(self._firsts, append=len(usable))

    def count(self, *, keep: bool = False) -> list[int]:
        """How many letter sets and sets there are. To `keep` the graph spares the next question a search."""
        layers = self._layers if keep else self._graph()
        if self._goal.slack:
            return 2 * count_paths(layers, [self._sizes])
        return count_paths(layers, [np.ones(len(self._sizes)), self._sizes])

    def sets(self) -> tuple[Array, Array]:
        """Every set in familiar order, and for each the number of its letter set."""
        return self._spelled_out(all_paths(self._layers), self._sizes)

    def count_among(self, words: int) -> int:
        """How many sets there are of the first so many words."""
        return count_paths(self._live_layers, [self._sizes_among(words)])[0]

    def sets_between(self, first: int, end: int) -> Array:
        """In familiar order, the sets whose least familiar word is in this range."""
        sizes = self._sizes_among(end)
        sets, _ = self._spelled_out(new_paths(self._live_layers, self._sizes_among(first), sizes), sizes)
        return sets.compress(sets.max(axis=1, initial=SKIP) >= first, axis=0)

    def best(self, scores: Array, count: int) -> Array:
        """The `count` sets whose words' scores have the highest sum. Of equals the more familiar is first."""
        by_group = np.maximum.reduceat(scores[self._members], self._firsts)
        sets, _ = self._spelled_out(best_paths(self._layers, by_group, count), self._sizes)
        return sets[np.argsort(-np.append(scores, 0)[sets].sum(axis=1), kind="stable")[:count]]

    def sets_with_each_word(self) -> Array:
        each = paths_by_word(self._layers, self._sizes).astype(np.int64) // self._sizes
        by_word = np.zeros(self._word_count, dtype=np.int64)
        by_word[self._members] = each.repeat(self._sizes)
        return by_word

    def sets_without_each_letter(self, letters: int) -> list[int]:
        has = has_letters(self._groups.masks, letters)
        if self._goal.slack:
            return [count_paths(self._layers, [self._sizes * ~column])[0] for column in has.T]
        # A set has a letter in just one of its words.
        [total] = count_paths(self._layers, [self._sizes])
        return [total - int(using) for using in paths_by_word(self._layers, self._sizes) @ has]

    def _graph(self) -> Iterable[Layer]:
        return SetGraph(self._groups, self._goal, self._budget)

    @cached_property
    def _layers(self) -> list[Layer]:
        layers, edges = [], 0
        for layer in self._graph():
            layers.append(layer)
            if (edges := edges + len(layer.words)) > self._budget.edges:
                raise SearchTooLarge
        return layers

    @cached_property
    def _live_layers(self) -> list[Layer]:
        return trimmed(self._layers)

    def _sizes_among(self, words: int) -> Array:
        return np.add.reduceat(self._members < words, self._firsts, dtype=np.intp)

    def _spelled_out(self, sets: Array, sizes: Array) -> tuple[Array, Array]:
        letter_sets = np.arange(len(sets), dtype=np.int32)
        members, sizes = np.append(self._members, SKIP), np.append(sizes, 1)
        firsts = np.append(self._firsts, len(self._members))
        for column in range(sets.shape[1]):
            copies = sizes[sets[:, column]]
            words = members[concatenated_ranges(firsts[sets[:, column]], copies)]
            sets, letter_sets = sets.repeat(copies, axis=0), letter_sets.repeat(copies)
            sets[:, column] = words
        sets.sort(axis=1)
        order = _order_from_last_column(sets, self._word_count)
        return sets[order, ::-1], letter_sets[order]


def _order_from_last_column(rows: Array, bound: int) -> Array:
    """`np.lexsort(rows.T)`, several times as fast: as many columns as fit are packed into each key."""
    bits = max(1, bound.bit_length())
    keys = []
    for first in range(0, rows.shape[1], 63 // bits):
        key = np.zeros(len(rows), dtype=np.int64)
        for place, column in enumerate(rows.T[first : first + 63 // bits]):
            key |= (column.astype(np.int64) - SKIP) << (place * bits)
        keys.append(key)
    if len(keys) <= 1:
        return np.argsort(keys[0]) if keys else np.arange(len(rows))
    return np.lexsort(keys)
