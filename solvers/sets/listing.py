"""Sets in familiar order, from any place in it. Those before that place are counted, and never listed.

The first sets need only the first words, so the search starts with few and takes in more as it is read.
The words ab, cd and ba make the sets cd ab and ba cd:

>>> words = Words(np.array([0b0011, 0b1100, 0b0011], dtype=np.uint64), np.full(3, 2))
>>> [sets.tolist() for sets in familiar_sets(words, Goal((2, 2), 4), Budget(), offset=1)]
[[[2, 1]]]
"""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from letterbase.solvers.arrays import Array
from letterbase.solvers.sets.goal import IMPOSSIBLE, Budget, Goal, SearchTooLarge, Words
from letterbase.solvers.sets.graph import SKIP
from letterbase.solvers.sets.search import SetSearch

_FIRST_PREFIX = 256
_FIRST_BATCH = 50_000
_MOST_AT_ONCE = 1_000_000


def familiar_sets(
    words: Words, goal: Goal, budget: Budget, batch: int = _MOST_AT_ONCE, offset: int = 0
) -> Iterator[Array]:
    """Every set from number `offset` on, in batches that grow to at most `batch` rows."""

    def ending_in(word: int, offset: int) -> Iterator[Array]:
        """The sets with this least familiar word, by a search of the words before it."""
        mask = int(words.masks[word])
        rest = goal.after(int(words.lengths[word]), mask.bit_count())
        for sets in familiar_sets(words.at(slice(word)).without(mask), rest, budget, batch, offset):
            yield np.column_stack([np.full(len(sets), word), sets])

    if not goal.length:
        yield np.empty((int(goal != IMPOSSIBLE), 0), dtype=np.int32)[offset:]
        return
    # The first `done` usable words have `passed` sets.
    usable, done, passed = goal.usable(words), 0, 0
    while done < len(usable):
        prefix = usable[: max(_FIRST_PREFIX, 2 * done)]
        search, ends = SetSearch(words.at(prefix), goal, budget), range(len(prefix) + 1)
        try:
            total = search.count_among(len(prefix))
        except SearchTooLarge:
            if passed < max(batch, offset):
                raise
            break
        if passed < offset < total:
            done = bisect_right(ends, offset, done, key=search.count_among) - 1
            passed = search.count_among(done)
        while max(passed, offset) < total:
            most, skipped = passed + min(batch, max(_FIRST_BATCH, passed - offset)), max(0, offset - passed)
            end = ends[-1] if total <= most else bisect_right(ends, most, done, key=search.count_among) - 1
            if end > done:
                yield np.append(prefix, SKIP)[search.sets_between(done, end)[skipped:]]
            else:
                yield from ending_in(int(prefix[done]), skipped)
            done = max(end, done + 1)
            passed = search.count_among(done)
        done, passed = len(prefix), total
    # Where the graph of more words is too large, each word's own is not.
    for word in usable[done:].tolist():
        yield from ending_in(word, 0)
