"""Every key under which each row of a cipher is one of its candidate words."""

import math
from dataclasses import replace

import numpy as np

from letterbase.builders.arrays import Array, slices_by_cost
from letterbase.builders.ciphers.keys import UNSET, Join, Keys, Row, search_order

_CHUNK = 1 << 16


def restricted(rows: list[Row], allowed: Array) -> list[Row]:
    """The rows without the candidates that need a pair outside `allowed[symbol, letter]`."""
    if allowed.all():
        return rows
    narrowed = []
    for row in rows:
        keep = np.ones(len(row.candidates), dtype=bool)
        for column in np.flatnonzero(~allowed[row.symbols].all(axis=1)):
            keep &= allowed[row.symbols[column]].take(row.candidates.letters[:, column])
        narrowed.append(replace(row, candidates=row.candidates.where(keep)))
    return narrowed


def possible_letters(rows: list[Row], allowed: Array) -> Array:
    """`allowed`, less the letters that some row with the symbol has no candidate for."""
    possible = allowed.copy()
    for row in rows:
        for symbol, column in zip(row.symbols, row.candidates.letters.T, strict=True):
            possible[symbol] &= np.bincount(column, minlength=allowed.shape[1]) > 0
    return possible


def all_keys(rows: list[Row], start: Keys, most_keys: int, most_steps: int) -> tuple[Keys, int | None]:
    """The best `most_keys` keys that were met, and how many keys there are.

    The count is `None` if the search stopped after `most_steps` pairs of a key and a word.
    """
    found, count = start.take(slice(0)), 0
    if not all(len(row.candidates) for row in rows):
        return found, count
    sizes = [math.log10(len(row.candidates)) for row in rows]
    order = search_order(rows, start.letters[0] != UNSET, sizes, per_symbol=1.2)
    # Depth first, a chunk at a time, so that the memory stays bounded however many keys there are.
    join = Join(start, order[0])
    stack = [(0, join, slice(None))]
    while stack:
        level, join, chunk = stack.pop()
        most_steps -= int(join.counts[chunk].sum())
        if most_steps < 0:
            return found, None
        keys = join.extended(*join.pairs(chunk))
        most_steps -= 4 * len(keys)
        if level + 1 == len(order):
            count += len(keys)
            found = Keys.joined([found, keys]).best(most_keys)
        elif len(keys):
            join = Join(keys, order[level + 1])
            stack += [(level + 1, join, chunk) for chunk in reversed(slices_by_cost(join.counts, _CHUNK))]
    return found, count


def smallest_telling_set(differences: list[int], at_least: int = 0) -> list[int]:
    """The fewest symbols such that each of `differences`, a mask of symbols, has one."""
    masks = np.unique(np.array(differences, dtype=np.uint64))
    masks = masks[np.argsort(np.bitwise_count(masks), kind="stable")]

    def within(size: int, open_masks: Array, tried: int) -> list[int] | None:
        if not len(open_masks) or not size:
            return None if len(open_masks) else []
        choices = int(open_masks[0]) & ~tried
        for symbol in (bit for bit in range(choices.bit_length()) if choices >> bit & 1):
            rest = within(size - 1, open_masks[open_masks & np.uint64(1 << symbol) == 0], tried)
            if rest is not None:
                return [symbol, *rest]
            tried |= 1 << symbol
        return None

    size = at_least
    while (symbols := within(size, masks, 0)) is None:
        size += 1
    return sorted(symbols)
