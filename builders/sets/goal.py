"""What a search for sets is given, what it looks for, and how much it may spend.

Three words of five letters, with 14 different ones, may waste a letter. Once one has, the others may not:

>>> goal = Goal((5, 5, 5), letters=14)
>>> goal.slack, goal.after(5, letters=4), goal.after(5, letters=3) == IMPOSSIBLE
(1, Goal(lengths=(5, 5), letters=10), True)
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from letterbase.builders.arrays import Array


class SearchTooLarge(Exception):
    """The search would pass its `Budget`."""


@dataclass(frozen=True)
class Budget:
    """`edges` held at once bound the memory, at some 25 bytes each, and `steps` the time, at some 25 ns."""

    edges: int = 60_000_000
    steps: int = 250_000_000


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
