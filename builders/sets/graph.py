"""Every letter set of a shape, which is masks that share no bit, as a graph whose paths are the sets.

Letters are renumbered, rarest first. A state is the letters still free and the word lengths still wanted.
Its rarest free letter is either covered by a word or skipped, which spends a spare letter, so each set has
one path. Equal states are merged, so the paths can be counted without being listed.

These masks are the words ab, cd, ac, bd and ad. The shape `2x2` has two letter sets, ab cd and ac bd:

>>> graph = SetGraph(np.array([0b0011, 0b1100, 0b0101, 0b1010, 0b1001], dtype=np.uint64), lengths=[2, 2])
>>> graph.count(), sorted(map(sorted, graph.sets().tolist()))
(2, [[0, 1], [2, 3]])
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from letterbase.builders.arrays import Array, concatenated_ranges, run_starts, slices_by_cost
from letterbase.builders.sets.shortcuts import Lengths, Start, WordIndex, rarest_first, vowels_and_starts

_SKIP = -1
_CHUNK = 1 << 15
# What a step costs in overhead alone, in edges: some mixed shapes have very many small steps.
_STEP_COST = 300


class SearchTooLarge(Exception):
    """The search would pass its `Budget`."""


@dataclass(frozen=True)
class Budget:
    """`edges` bounds the memory, at some 20 bytes each at the peak, and `comparisons` the time."""

    edges: int = 60_000_000
    comparisons: int = 2_000_000_000


class SetGraph:
    """The sets of distinct `masks` whose bit counts are `lengths`."""

    def __init__(self, masks: Array, lengths: Sequence[int], budget: Budget = Budget()) -> None:
        self._size = len(lengths)
        self._edges_left, self._comparisons_left = budget.edges, budget.comparisons
        # Nodes are numbered as they are merged. Each batch holds the edges into its nodes, in their order.
        self._batches: list[tuple[Array, Array, Array]] = []
        self._nodes = 0
        self._arrivals: dict[tuple[Lengths, int], list[tuple[Array, Array, Array]]] = defaultdict(list)
        self._last_edges: list[tuple[Array, Array]] = [(np.zeros(0, np.int32), np.zeros(0, np.int32))]
        self._search(masks, tuple(sorted(lengths)))

    def count(self, weights: Array | None = None) -> int:
        """How many sets there are, if each mask stands for `weights` words."""
        estimate = self._count(weights, np.float64)
        if estimate >= 2**63:
            raise SearchTooLarge
        return int(estimate if estimate < 2**53 else self._count(weights, np.uint64))

    def sets(self) -> Array:
        """A row of indices into `masks` for each set. Walking backwards meets no dead end."""
        sources, words = map(np.concatenate, zip(*self._last_edges, strict=True))
        all_sources, all_words, degrees = map(np.concatenate, zip(*self._batches, strict=True))
        first_edges = np.cumsum(degrees) - degrees
        sets = np.empty((len(words), self._size), dtype=np.int32)
        filled = np.zeros(len(words), dtype=np.int8)
        while True:
            placed = np.flatnonzero(words != _SKIP)
            sets[placed, filled[placed]] = words[placed]
            filled[placed] += 1
            if (filled == self._size).all():
                return sets
            copies = degrees[sources]
            edges = concatenated_ranges(first_edges[sources], copies)
            sets, filled = np.repeat(sets, copies, axis=0), np.repeat(filled, copies)
            sources, words = all_sources[edges], all_words[edges]

    def _count(self, weights: Array | None, dtype: type) -> float:
        factors: Array = np.append(weights, 1).astype(dtype) if weights is not None else np.ones(1, dtype)

        def weighted(sources: Array, words: Array) -> Array:
            arriving: Array = paths[sources] if weights is None else paths[sources] * factors[words]
            return arriving

        paths: Array = np.ones(self._nodes, dtype)
        node = 1
        for sources, words, degrees in self._batches[1:]:
            paths[node : node + len(degrees)] = np.add.reduceat(
                weighted(sources, words), np.cumsum(degrees) - degrees
            )
            node += len(degrees)
        return sum(weighted(*edges).sum().item() for edges in self._last_edges)

    def _search(self, original_masks: Array, lengths: Lengths) -> None:
        # The root leads to itself, so that short paths can wait there for long ones.
        root = self._add_nodes(np.zeros(1, np.int32), np.full(1, _SKIP, np.int32), np.ones(1))
        masks, letters = rarest_first(original_masks)
        if letters < sum(lengths):
            return
        sizes = np.bitwise_count(masks)
        self._vowels, odd, starts = vowels_and_starts(masks, lengths)
        self._indexes = {
            length: WordIndex(masks, np.flatnonzero((sizes == length) & ~odd), letters)
            for length in set(lengths)
        }
        self._arrive_at_starts(root, starts, masks, lengths, letters)
        while self._arrivals:
            # Every edge uses up letters, so the states with the most free letters have all their edges.
            most = max(sum(wanted) + spare for wanted, spare in self._arrivals)
            for wanted, spare in [key for key in self._arrivals if sum(key[0]) + key[1] == most]:
                self._expand(wanted, spare, *self._merge(self._arrivals.pop((wanted, spare))))

    def _arrive_at_starts(
        self, root: int, starts: list[Start], masks: Array, lengths: Lengths, letters: int
    ) -> None:
        """Each start is a choice of odd words. It gets a node, joined to the start that it extends."""
        nodes: dict[Start, int] = {(): root}
        free: dict[Start, int] = {(): (1 << letters) - 1}
        wanted: dict[Start, Lengths] = {(): lengths}
        for size in range(1, max(map(len, starts)) + 1):
            level = [start for start in starts if len(start) == size]
            sources = np.array([nodes[start[:-1]] for start in level], np.int32)
            first = self._add_nodes(
                sources, np.array([start[-1] for start in level], np.int32), np.ones(len(level), np.int64)
            )
            for node, start in enumerate(level, first):
                mask = int(masks[start[-1]])
                nodes[start], free[start] = node, free[start[:-1]] ^ mask
                wanted[start] = _without(wanted[start[:-1]], mask.bit_count())
        for rest in set(wanted.values()):
            group = [start for start in starts if wanted[start] == rest]
            states = np.array([free[start] for start in group], masks.dtype)
            sources = np.array([nodes[start] for start in group], np.int32)
            self._arrive(rest, letters - sum(lengths), states, sources, np.full(len(group), _SKIP, np.int32))

    def _expand(self, wanted: Lengths, spare: int, states: Array, nodes: Array) -> None:
        self._edges_left -= _STEP_COST
        if spare:
            self._arrive(
                wanted, spare - 1, states & (states - 1), nodes, np.full(len(nodes), _SKIP, np.int32)
            )
        for length in set(wanted):
            index, rest = self._indexes[length], _without(wanted, length)
            firsts, counts = index.buckets(states)
            self._comparisons_left -= int(counts.sum())
            if self._comparisons_left < 0:
                raise SearchTooLarge
            for chunk in slices_by_cost(counts, _CHUNK):
                places = concatenated_ranges(firsts[chunk], counts[chunk])
                masks, free = index.masks.take(places), np.repeat(states[chunk], counts[chunk])
                left = free ^ masks
                fits = np.flatnonzero(((left & masks) == 0) & self._has_vowels_for(rest, left))
                sources = np.repeat(nodes[chunk], counts[chunk]).take(fits)
                self._arrive(rest, spare, left.take(fits), sources, index.words.take(places.take(fits)))

    def _has_vowels_for(self, wanted: Lengths, states: Array) -> Array:
        enough: Array = np.bitwise_count(states & self._vowels) >= len(wanted)
        return enough

    def _arrive(self, wanted: Lengths, spare: int, states: Array, sources: Array, words: Array) -> None:
        self._edges_left -= len(states)
        if self._edges_left < 0:
            raise SearchTooLarge
        if not wanted:
            self._last_edges.append((sources, words))
        elif len(states):
            self._arrivals[wanted, spare].append((states, sources, words))

    def _merge(self, arrivals: list[tuple[Array, Array, Array]]) -> tuple[Array, Array]:
        states, sources, words = map(np.concatenate, zip(*arrivals, strict=True))
        arrivals.clear()
        order = np.argsort(states)
        states = states.take(order)
        firsts = run_starts(states)
        first = self._add_nodes(sources.take(order), words.take(order), np.diff(firsts, append=len(states)))
        return states.take(firsts), np.arange(first, self._nodes, dtype=np.int32)

    def _add_nodes(self, sources: Array, words: Array, degrees: Array) -> int:
        self._batches.append((sources, words, degrees.astype(np.int32)))
        self._nodes += len(degrees)
        return self._nodes - len(degrees)


def _without(lengths: Lengths, length: int) -> Lengths:
    place = lengths.index(length)
    return lengths[:place] + lengths[place + 1 :]
