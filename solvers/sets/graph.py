"""Every set that meets a goal, as a graph whose paths are the sets.

Letters are renumbered, rarest first, and a set's words are taken in the order of their rarest letters.
A state is the letters still free. Its rarest free letter is either covered by a word or skipped, which
spends a spare letter, so each set has one path. Equal states are merged, which keeps the graph small.

These are the words ab, cd, ac, bd and ad. Two of them have four letters in two ways, ab cd and ac bd, and
so two edges close a set:

>>> words = Words(np.array([0b0011, 0b1100, 0b0101, 0b1010, 0b1001], dtype=np.uint64), np.full(5, 2))
>>> sum(len(layer.words) for layer in SetGraph(words, Goal((2, 2), 4), Budget()) if layer.closes)
2
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array, lowest_bits, run_starts, slices_by_cost, stably_sorted
from letterbase.solvers.sets.goal import Budget, Goal, Spending, Words
from letterbase.solvers.sets.index import WordIndex
from letterbase.solvers.sets.shortcuts import Start, rarest_first, vowels_and_starts

SKIP = -1
_BLOCKS_AT_ONCE = 1 << 12
_STEPS_AN_EDGE = 3
# Some mixed shapes have very many small stages, whose overhead is all their cost.
_STEPS_A_MOVE = 10_000
# What a large stage's moves will cost is foreseen from one state in so many.
_LARGE_STAGE, _SAMPLE_EVERY = 5_000, 97
_NO_NODES = np.zeros(0, dtype=np.int32)


class Layer(NamedTuple):
    """Edges, each from one of the nodes `sources` by a word or `SKIP`, and the nodes that they lead to.

    Each node has the edges from its place in `firsts` to that in `ends`. Nodes are numbered through all
    layers, and the first is the root. The edges of a layer with no nodes close a set.
    """

    sources: Array
    words: Array
    firsts: Array = _NO_NODES
    ends: Array = _NO_NODES

    @property
    def closes(self) -> bool:
        return not len(self.firsts)


class _Stage(NamedTuple):
    """States that want the same words, and may leave as many `spare` letters unused."""

    wanted: Goal
    spare: int

    @property
    def room(self) -> int:
        """The most letters that may be free. Every edge makes it less."""
        return self.wanted.length + self.spare


class _Edges(NamedTuple):
    """Edges on their way to `states`. `turns` orders the words of a near miss, and is otherwise empty."""

    states: Array
    sources: Array
    words: Array
    turns: Array = _NO_NODES


class _Merged(NamedTuple):
    """A stage's distinct states. For near misses, `arrivals` is each edge's state and turn as one number."""

    states: Array
    first_node: int
    arrivals: Array | None = None
    firsts: Array = _NO_NODES


class SetGraph:
    """Iterating searches, once, and gives each layer after its sources. Every word must be usable.

    A layer's edges are made only when its turn comes, so a caller who keeps none needs little memory.

    In a near miss several words may have the same rarest letter, and they must take turns, lest a set have
    several paths. There each edge has a node of its own, which stands for it and the earlier turns into
    its state, and the next word leaves from the last node whose turn is before its own.
    """

    def __init__(self, words: Words, goal: Goal, budget: Budget) -> None:
        self._goal, self._spending, self._nodes = goal, Spending(budget), 0
        self._pending: dict[_Stage, list[Iterable[_Edges]]] = defaultdict(list)
        self._masks, self._letters = rarest_first(words.masks)
        self._vowels, odd, self._starts = vowels_and_starts(self._masks, goal)
        lengths = words.lengths.copy()
        lengths[odd] = 0
        self._indexes = {
            length: WordIndex(
                self._masks, (lengths == length).nonzero()[0], length, self._letters, goal.slack, self._vowels
            )
            for length in np.bincount(lengths).nonzero()[0].tolist()
            if length
        }
        # A word's turn is its rarest letter, then its number. The root's is 0, and a skip's is
        # the first of the next letter, before its words.
        self._turns_a_letter = len(lengths) + 1
        self._turns_a_state = self._turns_a_letter * (self._letters + 1)
        if goal.slack:
            rarest = self._rarest(self._masks)
            self._turns = (rarest * self._turns_a_letter + np.arange(len(lengths)) + 1).astype(np.int32)

    def __iter__(self) -> Iterator[Layer]:
        # The root leads to itself, so that short paths can wait there for long ones.
        yield self._numbered(np.zeros(1, np.int32), np.full(1, SKIP, np.int32), np.zeros(1), np.ones(1))
        if min(self._letters, self._goal.length) >= self._goal.letters:
            yield from self._layers_of_starts()
        while self._pending:
            stage = max(self._pending, key=lambda stage: (not stage.wanted.length, stage.room))
            batches = chain.from_iterable(self._pending.pop(stage))
            if not stage.wanted.length:
                yield from (Layer(edges.sources, edges.words) for edges in batches)
            elif edges := self._joined(batches):
                layer, merged = self._merge(edges)
                del edges
                self._plan_moves(stage, merged)
                yield layer

    def _layers_of_starts(self) -> Iterator[Layer]:
        """Each start is a choice of odd words. It gets a node, joined to the start that it extends."""
        nodes: dict[tuple[int, ...], int] = {(): 0}
        for size in range(1, max(len(start.words) for start in self._starts) + 1):
            level = [start.words for start in self._starts if len(start.words) == size]
            nodes |= {words: node for node, words in enumerate(level, self._nodes)}
            sources, last = np.array([(nodes[words[:-1]], words[-1]) for words in level], np.int32).T
            yield self._numbered(sources, last, np.arange(len(level)), np.arange(len(level)) + 1)
        by_goal: dict[Goal, list[Start]] = defaultdict(list)
        for start in self._starts:
            by_goal[start.goal].append(start)
        for goal, starts in by_goal.items():
            states = np.array([(1 << self._letters) - 1 - start.used for start in starts], self._masks.dtype)
            sources = np.array([nodes[start.words] for start in starts], np.int32)
            skips = np.full(len(starts), SKIP, np.int32)
            stage = _Stage(Goal(goal.lengths, goal.length), self._letters - self._goal.letters)
            self._pending[stage].append([_Edges(states, sources, skips, np.zeros_like(skips))])

    def _plan_moves(self, stage: _Stage, merged: _Merged) -> None:
        if stage.spare:
            self._pending[stage._replace(spare=stage.spare - 1)].append(self._skips(merged))
        for length, index in self._indexes.items():
            if stage.wanted.takes(length):
                rest = _Stage(stage.wanted.after(length, length), stage.spare)
                covers = partial(self._covers, merged, index, stage.room, rest.wanted)
                self._spending.take(_STEPS_A_MOVE)
                self._pending[rest].append(covers())
                if len(merged.states) >= _LARGE_STAGE:
                    sample = (len(edges.words) for edges in covers(_SAMPLE_EVERY))
                    self._spending.foresee(sample, _SAMPLE_EVERY, rest if rest.wanted.length else None)

    def _skips(self, merged: _Merged) -> Iterator[_Edges]:
        places = merged.states.nonzero()[0]
        states = merged.states.take(places)
        turns = (self._rarest(states) + 1) * self._turns_a_letter if self._goal.slack else _NO_NODES
        yield self._edges(merged, places, states & (states - 1), np.full(len(places), SKIP, np.int32), turns)

    def _covers(
        self, merged: _Merged, index: WordIndex, room: int, rest: Goal, every: int = 1
    ) -> Iterator[_Edges]:
        """The edges by a word that has a state's rarest free letter, or in a near miss a rarer one."""
        states, words_left = merged.states, len(rest.lengths or ())
        first_letters = last_letters = self._rarest(states)
        if merged.arrivals is not None:
            first_letters = merged.arrivals.take(merged.firsts) % self._turns_a_state // self._turns_a_letter
        firsts, counts = index.blocks(first_letters, last_letters)
        if self._vowels:
            counts *= np.bitwise_count(states & self._vowels) > words_left
        # How many letters each state's next word may waste.
        slacks = room - np.bitwise_count(states).astype(np.intp)
        for slack in np.bincount(slacks).nonzero()[0].tolist():
            group = ((slacks == slack) & (counts > 0)).nonzero()[0][::every]
            costs = counts.take(group)
            self._spending.take(int(costs.sum()) * index.cost(slack))
            for chunk in slices_by_cost(costs, _BLOCKS_AT_ONCE):
                places = group[chunk]
                free = states.take(places)
                owners, copies, found = index.fitting(
                    free, firsts.take(places), costs[chunk], slack, words_left
                )
                left = free.take(owners).repeat(copies) & index.spared.take(found)
                words = index.words.take(found)
                turns = self._turns.take(words) if self._goal.slack else _NO_NODES
                yield self._edges(merged, places.take(owners).repeat(copies), left, words, turns)

    def _edges(self, merged: _Merged, places: Array, states: Array, words: Array, turns: Array) -> _Edges:
        """The edges that leave those of the merged states that are at `places`."""
        self._spending.take(len(places) * _STEPS_AN_EDGE)
        if merged.arrivals is None:
            return _Edges(states, places.astype(np.int32) + merged.first_node, words)
        before = merged.arrivals.searchsorted(places * self._turns_a_state + turns) - 1
        edges = _Edges(states, before.astype(np.int32) + merged.first_node, words, turns.astype(np.int32))
        in_turn = (before >= merged.firsts.take(places)).nonzero()[0]
        return _Edges(*(column.take(in_turn) for column in edges))

    def _joined(self, batches: Iterable[_Edges]) -> _Edges | None:
        held, count = [], 0
        for edges in batches:
            held.append(edges)
            count += len(edges.words)
            self._spending.merge(count, self._nodes)
        return _Edges(*map(np.concatenate, zip(*held, strict=True))) if count else None

    def _merge(self, edges: _Edges) -> tuple[Layer, _Merged]:
        if self._goal.slack:
            by_turn = stably_sorted(edges.turns)[1]
            states, order = stably_sorted(edges.states.take(by_turn))
            order = by_turn.take(order)
        else:
            states, order = stably_sorted(edges.states)
        firsts = run_starts(states)
        ends = np.append(firsts[1:], len(states))
        merged = _Merged(states.take(firsts), self._nodes)
        if self._goal.slack:
            places = np.arange(len(firsts)).repeat(ends - firsts)
            arrivals = places * self._turns_a_state + edges.turns.take(order)
            merged = merged._replace(arrivals=arrivals, firsts=firsts)
            firsts, ends = firsts.take(places), np.arange(len(states)) + 1
        return self._numbered(edges.sources.take(order), edges.words.take(order), firsts, ends), merged

    def _numbered(self, sources: Array, words: Array, firsts: Array, ends: Array) -> Layer:
        self._nodes += len(firsts)
        return Layer(sources, words, firsts.astype(np.int32), ends.astype(np.int32))

    def _rarest(self, masks: Array) -> Array:
        return np.minimum(lowest_bits(masks), self._letters).astype(np.intp)
