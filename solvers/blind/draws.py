"""Which values can be drawn next, and in which slots they keep a board in order.

A board is a row of cells: a value's place in the game's order, from 1, or 0 for an empty slot. With a bag of
two 1s, one 2 and three 3s, and equal neighbours allowed:

>>> draws = Draws(np.array([2, 1, 3]), repeats="allow", bag=True)
>>> boards = np.array([[0, 2, 0]])
>>> draws.total_weight(boards).tolist()
[5]
>>> low, high = draws.fitting_range(boards)
>>> low.tolist(), high.tolist()
([[1, 4, 2]], [[2, 0, 3]])
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from letterbase.solvers.arrays import Array


@dataclass(frozen=True)
class Draws:
    """`weights` are whole numbers, one for each value."""

    weights: Array
    repeats: str
    bag: bool = False

    @property
    def values(self) -> int:
        return len(self.weights)

    @property
    def step(self) -> int:
        """How far a value must be above its left neighbour."""
        return int(self.repeats != "allow")

    def fitting_range(self, boards: Array) -> tuple[Array, Array]:
        """The lowest and the highest value that fits each slot. A filled slot has an empty range."""
        empty, top = boards == 0, self.values
        low = np.maximum.accumulate(np.where(empty, 1, boards + self.step), axis=1)
        high = np.minimum.accumulate(np.where(empty, top, boards - self.step)[:, ::-1], axis=1)[:, ::-1]
        return np.where(empty, low, top + 1), np.where(empty, high, 0)

    def total_weight(self, boards: Array) -> Array:
        total: Array = self._up_to[-1] - self._taken(boards).sum(axis=1)
        return total

    def weight_between(self, boards: Array, low: Array, high: Array) -> Array:
        """What is left to draw of a range of values that fit each board."""
        weight: Array = np.maximum(self._up_to[high] - self._up_to[low - 1], 0)
        if self.bag and not self.step:
            weight -= ((boards >= low[:, None]) & (boards <= high[:, None])).sum(axis=1)
        return weight

    def sample(self, boards: Array, random: np.random.Generator) -> Array:
        """A draw for each in-order board."""
        tickets = random.integers(self._up_to[-1], size=len(boards))
        draws = self._holders(tickets)
        # A draw that is on the board is drawn again, unless it is one of the bag's other tiles.
        copies = (boards == draws[:, None].astype(boards.dtype)).sum(axis=1, dtype=np.int8)
        is_out = (
            copies > 0 if self.repeats == "redraw" else tickets - self._up_to[draws - 1] < copies * self.bag
        )
        draws[is_out] = self._sample_what_is_left(boards[is_out], random)
        return draws

    def _sample_what_is_left(self, boards: Array, random: np.random.Generator) -> Array:
        tickets, taken = random.integers(self.total_weight(boards)), self._taken(boards)
        for slot, cells in enumerate(boards.T):
            tickets += taken[:, slot] * (tickets >= self._up_to[cells - 1])
        return self._holders(tickets)

    def _holders(self, tickets: Array) -> Array:
        one_each = self._up_to[-1] == self.values
        return tickets + 1 if one_each else np.searchsorted(self._up_to, tickets, side="right")

    def _taken(self, boards: Array) -> Array:
        """The weight that each cell keeps out of the next draw."""
        taken: Array = np.diff(self._up_to, prepend=0)[boards] if self.repeats == "redraw" else boards > 0
        return taken if self.repeats == "redraw" or self.bag else np.zeros_like(taken)

    @cached_property
    def _up_to(self) -> Array:
        return np.concatenate([[0], np.cumsum(self.weights)])
