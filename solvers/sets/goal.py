"""What a search for sets is given, what it looks for, and how much it may spend.

Three words of five letters, with 14 different ones, may waste a letter. Once one has, the others may not:

>>> goal = Goal((5, 5, 5), letters=14)
>>> goal.slack, goal.after(5, letters=4), goal.after(5, letters=3) == IMPOSSIBLE
(1, Goal(lengths=(5, 5), letters=10), True)
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array

# A search is stopped early only if a sample puts it this far past its budget.
_SAMPLING_ERROR = 1.1


class SearchTooLarge(Exception):
    """The search would pass its `Budget`."""


@dataclass(frozen=True)
class Budget:
    """`edges` held at once bound the memory, at some 25 bytes each, and `steps` the time, at some 25 ns."""

    edges: int = 60_000_000
    steps: int = 250_000_000


class Spending:
    """What a search has spent, and is about to. Each method raises `SearchTooLarge` past the budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._steps, self._foreseen_steps = budget, 0, 0
        self._foreseen_edges: Counter[Hashable] = Counter()

    def take(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._budget.steps:
            raise SearchTooLarge

    def merge(self, edges: float, nodes: int = 0) -> None:
        """A merge needs twice the memory that its edges are kept in."""
        if nodes + 2 * edges > self._budget.edges:
            raise SearchTooLarge

    def foresee(self, sample: Iterable[int], every: int, merged_at: Hashable | None) -> None:
        """Scale up a `sample` of a move, which takes steps as it is read and gives its numbers of edges."""
        taken, edges = self._steps, sum(sample)
        self._foreseen_steps += (self._steps - taken) * every
        self._steps = taken
        if self._foreseen_steps > self._budget.steps * _SAMPLING_ERROR:
            raise SearchTooLarge
        if merged_at is not None:
            self._foreseen_edges[merged_at] += edges * every
            self.merge(self._foreseen_edges[merged_at] / _SAMPLING_ERROR)


class Words(NamedTuple):
    """Each word's letters as bits, and its length, which is more than its bits if it repeats a letter."""

    masks: Array
    lengths: Array

    def at(self, places: Array | slice) -> "Words":
        return Words(self.masks[places], self.lengths[places])

    def without(self, letters: int) -> "Words":
        """The same words once `letters` are used, so that those count as repeats."""
        return Words(self.masks & ~np.uint64(letters), self.lengths)


class Goal(NamedTuple):
    """Words of these `lengths`, with at least so many different `letters`.

    With no lengths it is a pangram: any number of words that have just so many letters, and repeat none.
    """

    lengths: tuple[int, ...] | None
    letters: int

    @property
    def length(self) -> int:
        return self.letters if self.lengths is None else sum(self.lengths)

    @property
    def slack(self) -> int:
        """How many letters the words may waste, by repeating one or sharing it."""
        return self.length - self.letters

    @property
    def budget(self) -> Budget:
        """Everyday pangrams and near misses take far longer than everyday sets, and so are given longer."""
        return Budget(steps=800_000_000) if self.slack or self.lengths is None else Budget()

    def takes(self, length: int) -> bool:
        return length <= self.letters if self.lengths is None else length in self.lengths

    def after(self, length: int, letters: int) -> "Goal":
        """What is left to find beside a word of this length, which brings so many new letters."""
        if not self.takes(length) or length - letters > self.slack:
            return IMPOSSIBLE
        if self.lengths is None:
            return Goal(None, self.letters - length)
        place = self.lengths.index(length)
        return Goal(self.lengths[:place] + self.lengths[place + 1 :], max(0, self.letters - letters))

    def usable(self, words: Words) -> Array:
        """The places of the words that a set could hold."""
        wanted = np.array([self.takes(length) for length in range(words.lengths.max(initial=0) + 1)])
        repeats = words.lengths - np.bitwise_count(words.masks)
        return np.flatnonzero(wanted[words.lengths] & (repeats <= self.slack))


IMPOSSIBLE = Goal((), 1)
