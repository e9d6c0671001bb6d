"""Every key under which each row of a cipher is a candidate, and the fewest givens that leave only one.

The rows are joined onto the keys one after another, the most constrained first. Here the second row is the
first one backwards, so a key needs a word whose reverse is a word too:

>>> from letterbase.solvers.ciphers.keys import cipher, spelled
>>> rows, start = cipher("012 210", "cat top dog pot")
>>> keys, count = all_keys(rows, start, 10, Steps(1000))
>>> spelled(keys), count
(['top', 'pot'], 2)

Beside a chosen key, any other is a rival. A given rules out the rivals that differ at its symbol. Here three
keys fit. Both rivals of `cat` have its `a` and one has its `c`, but neither has its `t`, the symbol 2:

>>> rows, start = cipher("012", "cat can ban")
>>> keys, _ = all_keys(rows, start, 10, Steps(1000))
>>> spelled(keys)
['cat', 'can', 'ban']
>>> fewest_givens(rows, start, keys.letters[0], keys, Steps(1000))
([2], True)

Rivals may be too many to list. So the fewest symbols that tell the key from the rivals met so far are
given, and the search is run again. If it meets no more, those symbols are enough, and no fewer could be.
"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from letterbase.solvers.arrays import Array, letter_bits, letter_counts, slices_by_cost
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys, Row, search_order

_CHUNK = 1 << 16
_RIVALS_A_ROUND = 2000
_STEPS_A_ROUND = 3_000_000
# What a branch of the search for a telling set costs, beside a step for each rival that it looks at.
_STEPS_A_BRANCH = 100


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


def fewest_givens(
    rows: list[Row], start: Keys, key: Array, met: Keys, steps: Steps
) -> tuple[list[int], bool]:
    """Symbols whose letters, added to `start`, leave only `key`; and whether they are proved the fewest.

    `met` are keys that are known to fit. Once `steps` are spent, enough symbols are chosen greedily.
    """
    rivals = _Rivals(rows, start, key, met)
    chosen: list[int] = []
    while (telling := smallest_telling_set(rivals.differences, steps, at_least=len(chosen))) is not None:
        chosen, known = telling, len(rivals.differences)
        if rivals.are_ruled_out_by(chosen, steps):
            return chosen, True
        if len(rivals.differences) == known:
            break
    enough = rivals.greedy_choice()
    return enough, len(enough) == len(chosen)


def smallest_telling_set(differences: Array, steps: Steps, at_least: int = 0) -> list[int] | None:
    """The fewest symbols such that each of `differences`, a mask of symbols, has one. `None` past `steps`."""
    masks = np.unique(differences)
    masks = masks[np.argsort(np.bitwise_count(masks), kind="stable")]

    def within(size: int, open_masks: Array, tried: int) -> list[int] | None:
        if not len(open_masks):
            return []
        if not size or not steps.spend(_STEPS_A_BRANCH + len(open_masks) // 10):
            return None
        choices = int(open_masks[0]) & ~tried
        for symbol in (bit for bit in range(choices.bit_length()) if choices >> bit & 1):
            rest = within(size - 1, open_masks[open_masks & np.uint64(1 << symbol) == 0], tried)
            if rest is not None:
                return [symbol, *rest]
            tried |= 1 << symbol
        return None

    size = at_least
    while steps.left > 0:
        if (symbols := within(size, masks, 0)) is not None:
            return sorted(symbols)
        size += 1
    return None


class _Rivals:
    """The rivals of `key` met so far. `differences` has a mask for each: the symbols where it differs."""

    def __init__(self, rows: list[Row], start: Keys, key: Array, met: Keys) -> None:
        self._rows, self._start, self._key = rows, start, key
        self.differences = np.zeros(0, dtype=np.uint64)
        self._meet(met.best(_RIVALS_A_ROUND))

    def are_ruled_out_by(self, symbols: list[int], total: Steps | None = None) -> bool:
        """Whether giving `symbols` is proved to leave no rival. If not, the search may have met more."""
        if len(self._left_by(symbols)):
            return False
        given, steps = self._start.letters.copy(), Steps(_STEPS_A_ROUND)
        given[0, symbols] = self._key[symbols]
        keys, count = all_keys(self._rows, Keys.of(given), _RIVALS_A_ROUND, steps)
        self._meet(keys)
        if total:
            total.spend(_STEPS_A_ROUND - steps.left)
        return count == 1

    def greedy_choice(self) -> list[int]:
        """Enough symbols: each time the one that rules out the most rivals, less any that prove spare."""
        uses = Counter(symbol for row in self._rows for symbol in row.symbols.tolist())
        unset = [symbol for symbol, _ in uses.most_common() if self._start.letters[0, symbol] == UNSET]
        chosen: list[int] = []
        while unset and not self.are_ruled_out_by(chosen):
            chosen.append(max(unset, key=letter_counts(self._left_by(chosen)).__getitem__))
            unset.remove(chosen[-1])
        for symbol in list(chosen):
            if self.are_ruled_out_by([other for other in chosen if other != symbol]):
                chosen.remove(symbol)
        return sorted(chosen)

    def _left_by(self, symbols: list[int]) -> Array:
        left: Array = self.differences[self.differences & np.uint64(sum(1 << each for each in symbols)) == 0]
        return left

    def _meet(self, keys: Keys) -> None:
        masks = letter_bits(np.where(keys.letters != self._key, np.arange(len(self._key)), UNSET))
        self.differences = np.union1d(self.differences, masks[masks > 0])
