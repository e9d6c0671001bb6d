"""Every key under which each row of a cipher is one of its candidates.

The rows are joined onto the keys one after another, the most constrained first. Here the second row is the
first one backwards, so a key needs a word whose reverse is a word too:

>>> from letterbase.solvers.ciphers.keys import cipher, spelled
>>> rows, start = cipher("012 210", "cat top dog pot")
>>> keys, count = all_keys(rows, start, 10, Steps(1000))
>>> spelled(keys), count
(['top', 'pot'], 2)
"""

import math
from dataclasses import dataclass

import numpy as np

from letterbase.solvers.arrays import Array, slices_by_cost
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys, Row, search_order

_CHUNK = 1 << 16


@dataclass
class Steps:
    """The work that a search may still do. A step is a pair of a key and a candidate."""

    left: int

    def spend(self, steps: int) -> bool:
        """Whether there were that many."""
        self.left -= steps
        return self.left >= 0


def all_keys(rows: list[Row], start: Keys, most_keys: int, steps: Steps) -> tuple[Keys, int | None]:
    """The best `most_keys` keys that were met, and how many keys there are, or `None` if `steps` ran out."""
    found, count = start.take(slice(0)), 0
    if not all(row.choice_count for row in rows):
        return found, count
    sizes = [math.log10(row.choice_count) for row in rows]
    order = search_order(rows, (start.letters != UNSET).all(axis=0), sizes, per_symbol=1.2)
    # Depth first, a chunk at a time, so that the memory stays bounded however many keys there are.
    join = Join(start, order[0])
    stack = [(0, join, chunk) for chunk in reversed(slices_by_cost(join.counts, _CHUNK))]
    while stack:
        level, join, chunk = stack.pop()
        if not steps.spend(int(join.counts[chunk].sum())):
            return found, None
        keys = join.extended(*join.pairs(chunk))
        steps.spend(4 * len(keys))
        if level + 1 == len(order):
            count += len(keys)
            found = Keys.joined([found, keys]).best(most_keys)
        elif len(keys):
            join = Join(keys, order[level + 1])
            stack += [(level + 1, join, chunk) for chunk in reversed(slices_by_cost(join.counts, _CHUNK))]
    return found, count


def pruned(rows: list[Row], start: Keys, allowed: Array) -> list[Row]:
    """The rows after the givens of `start`, and one round in which each symbol loses the letters that some
    row with it has no candidate for.
    """
    allowed = allowed.copy()
    for symbol, letter in enumerate(start.letters[0]):
        if letter != UNSET:
            allowed[:, letter] = allowed[symbol] = False
            allowed[symbol, letter] = True
    possible = allowed.copy()
    for row in rows:
        # A row with no candidates would leave its symbols no letters, and say nothing about the others.
        if len(choices := row.within(allowed).choices()):
            for symbol, column in zip(row.symbols, choices.letters.T, strict=True):
                possible[symbol] &= np.bincount(column, minlength=allowed.shape[1]) > 0
    return [row.within(possible) for row in rows]
