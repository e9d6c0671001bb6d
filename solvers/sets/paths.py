"""Questions to the graph: how many paths it has, which they are, which are best, and where they run.

Of the words ab, cd, ac, bd and ad, two share no letter in two ways, and ad is in neither:

>>> from letterbase.solvers.sets.goal import Budget, Goal, Words
>>> from letterbase.solvers.sets.graph import SetGraph
>>> words = Words(np.array([0b0011, 0b1100, 0b0101, 0b1010, 0b1001], dtype=np.uint64), np.full(5, 2))
>>> layers = list(SetGraph(words, Goal((2, 2), 4), Budget()))
>>> count_paths(layers, [np.ones(5)]), paths_by_word(layers, np.ones(5)).tolist()
([2], [1, 1, 1, 1, 0])
>>> best_paths(layers, scores=np.array([1, 1, 1, 2, 9]), count=1).tolist()
[[3, 2]]
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from letterbase.solvers.arrays import Array, concatenated_ranges, top_places
from letterbase.solvers.sets.goal import SearchTooLarge
from letterbase.solvers.sets.graph import SKIP, Layer

# How many paths may tie for the last place among the best, before some are left out.
_MOST_TIES = 100_000


class _Counts:
    """The paths from the root into each node, with a column for each way to weigh the words."""

    def __init__(self, weightings: Sequence[Array]) -> None:
        self.weights = np.vstack([np.column_stack(weightings), np.ones(len(weightings))]).astype(np.uint64)
        self.into = np.ones((1, len(weightings)), dtype=np.uint64)
        self.totals = np.zeros(len(weightings), dtype=np.uint64)
        self._nodes, self._most_paths, self._most_weight = 0, 1, int(self.weights.max())

    def add(self, layer: Layer) -> None:
        paths, weights = self.into.take(layer.sources, axis=0), self.weights.take(layer.words, axis=0)
        room = 2**63 - int(self.totals.max())
        might_overflow = self._most_paths * self._most_weight * len(paths) >= room
        if might_overflow and (paths.astype(float) * weights).sum(axis=0).max() >= room:
            raise SearchTooLarge
        paths *= weights
        if layer.closes:
            self.totals += np.array([column.sum() for column in paths.T])
            return
        first_paths = paths.take(layer.firsts, axis=0)
        sums = paths.cumsum(axis=0, out=paths)
        first, self._nodes = self._nodes, self._nodes + len(layer.firsts)
        self.into.resize((self._nodes, len(self.totals)), refcheck=False)
        self.into[first:] = first_paths + sums.take(layer.ends - 1, axis=0) - sums.take(layer.firsts, axis=0)
        self._most_paths = max(self._most_paths, int(self.into[first:].max()))


def count_paths(layers: Iterable[Layer], weightings: Sequence[Array]) -> list[int]:
    """How many sets there are, if each word stands for so many. It keeps no layer."""
    counts = _Counts(weightings)
    for layer in layers:
        counts.add(layer)
    return list(map(int, counts.totals))


def paths_by_word(layers: Sequence[Layer], weights: Array) -> Array:
    """How many sets have each word: over its edges, the paths into the edge times the paths out of it."""
    counts = _Counts([weights])
    for layer in layers:
        counts.add(layer)
    into, weights = counts.into.ravel(), counts.weights.ravel()
    out_of, by_word, end = np.zeros_like(into), np.zeros_like(weights), len(into)
    for layer in reversed(layers[1:]):
        onward = weights.take(layer.words)
        if not layer.closes:
            nodes, end = slice(end - len(layer.firsts), end), end - len(layer.firsts)
            changes = np.zeros(len(onward) + 1, dtype=np.uint64)
            np.add.at(changes, layer.firsts, out_of[nodes])
            np.subtract.at(changes, layer.ends, out_of[nodes])
            onward *= np.cumsum(changes[:-1])
        np.add.at(out_of, layer.sources, onward)
        np.add.at(by_word, layer.words, onward * into.take(layer.sources))
    return by_word[:-1]


def all_paths(layers: Sequence[Layer]) -> Array:
    """A row for each set: its words, descending, and then `SKIP` where other sets have more."""
    return _walk_back(layers, lambda parents, sources, words: slice(None))


def new_paths(layers: Sequence[Layer], earlier: Array, weights: Array) -> Array:
    """The paths that count for more by `weights` than by the `earlier` ones, which are no higher."""
    counts = _Counts([earlier, weights])
    for layer in layers:
        counts.add(layer)
    has_grown = np.zeros(1, dtype=bool)

    def growing(parents: Array, sources: Array, words: Array) -> Array:
        nonlocal has_grown
        weight, into = counts.weights.take(words, axis=0).T, counts.into.take(sources, axis=0).T
        grown = has_grown.take(parents) | (weight[1] > weight[0])
        kept = np.flatnonzero((weight[1] > 0) & (into[1] > np.where(grown, 0, into[0])))
        has_grown = grown[kept]
        return kept

    return _walk_back(layers, growing)


def trimmed(layers: Sequence[Layer]) -> list[Layer]:
    """The same paths, without the nodes and edges that lead to no set. Most do not."""
    end = sum(len(layer.firsts) for layer in layers)
    is_live, kept = np.arange(end) == 0, []
    for layer in reversed(layers):
        if not layer.closes:
            live, end = is_live[end - len(layer.firsts) : end], end - len(layer.firsts)
            if not live.any():
                continue
            firsts, ends, bound = layer.firsts[live], layer.ends[live], len(layer.words) + 1
            is_kept = (np.bincount(firsts, minlength=bound) - np.bincount(ends, minlength=bound)).cumsum() > 0
            edges = np.flatnonzero(is_kept)
            places = edges.searchsorted([firsts, ends]).astype(np.int32)
            layer = Layer(layer.sources.take(edges), layer.words.take(edges), *places)
        is_live[layer.sources] = True
        kept.append(layer)
    numbers = is_live.cumsum(dtype=np.int32) - 1
    return [layer._replace(sources=numbers.take(layer.sources)) for layer in reversed(kept)]


def best_paths(layers: Sequence[Layer], scores: Array, count: int) -> Array:
    """The `count` sets whose words' scores have the highest sum, and those that tie with the last.

    Each node knows its best path from the root. So the walk back knows the best that each of its paths
    can come to, and follows only the `count` highest. No two nodes may share an edge.
    """
    scores = np.append(scores, 0)
    best, first = np.zeros(sum(len(layer.firsts) for layer in layers), dtype=np.int64), 0
    for layer in layers:
        if not layer.closes:
            nodes, first = slice(first, first + len(layer.firsts)), first + len(layer.firsts)
            best[nodes] = np.maximum.reduceat(
                best.take(layer.sources) + scores.take(layer.words), layer.firsts
            )
    so_far = np.zeros(1, dtype=np.int64)

    def promising(parents: Array, sources: Array, words: Array) -> Array:
        nonlocal so_far
        sums = so_far.take(parents) + scores.take(words)
        bounds = sums + best.take(sources)
        kept = np.flatnonzero(bounds >= bounds[top_places(bounds, count)].min(initial=2**62))
        kept = kept[top_places(bounds[kept], max(count, _MOST_TIES))]
        so_far = sums[kept]
        return kept

    return _walk_back(layers, promising)


def _walk_back(layers: Sequence[Layer], keep: Callable[[Array, Array, Array], Array | slice]) -> Array:
    """Follow the closing edges back to the root, which meets no dead end. `keep` picks among each step's."""
    inner = [layer for layer in layers if not layer.closes]
    offsets = np.cumsum([0, *(len(layer.words) for layer in inner)])
    all_sources, all_words, firsts, ends = map(np.concatenate, zip(*inner, strict=True))
    degrees = ends - firsts
    firsts = firsts + np.repeat(offsets[:-1], [len(layer.firsts) for layer in inner])

    closing = [layer for layer in layers if layer.closes] or [Layer(all_sources[:0], all_words[:0])]
    sources, words, *_ = map(np.concatenate, zip(*closing, strict=True))
    parents, steps = np.zeros(len(words), dtype=np.int32), []
    while True:
        kept = keep(parents, sources, words)
        sources = sources[kept]
        steps.append((parents[kept], words[kept]))
        if not sources.any():
            return _rows(steps)
        edges = concatenated_ranges(firsts.take(sources), degrees.take(sources))
        parents = np.arange(len(sources), dtype=np.int32).repeat(degrees.take(sources))
        sources, words = all_sources.take(edges), all_words.take(edges)


def _rows(steps: list[tuple[Array, Array]]) -> Array:
    """Each step has a word for each path, and that path's place in the step before."""
    places = np.arange(len(steps[-1][1]))
    rows = np.empty((len(places), len(steps)), dtype=np.int32)
    for column in range(len(steps)):
        parents, words = steps.pop()
        rows[:, column], places = words.take(places), parents.take(places)
    rows.sort(axis=1)
    return rows[:, ::-1][:, : np.count_nonzero(rows.max(axis=0, initial=SKIP) != SKIP)]
