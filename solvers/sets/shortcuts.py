"""What spares the graph search most of its work: an order of letters, and vowels.

In the words ab, ac and bd the letters c and d are rarest, so they get the lowest bits, then a and b:

>>> masks, letters = rarest_first(np.array([0b0011, 0b0101, 0b1010], dtype=np.uint64))
>>> [f"{mask:04b}" for mask in masks]
['1100', '0101', '1010']
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from letterbase.solvers.arrays import BYTE_BITS, Array, byte_columns, letter_counts
from letterbase.solvers.sets.goal import Goal

_MAX_ODD_WORDS = 40
_MAX_STARTS = 1000


class Start(NamedTuple):
    """A choice of odd words, the letters that they use, and what is left to find."""

    words: tuple[int, ...]
    used: int
    goal: Goal


def rarest_first(masks: Array) -> tuple[Array, int]:
    """The masks with their letters renumbered, and how many letters they use."""
    counts = letter_counts(masks)
    used = np.argsort(counts, kind="stable")[64 - np.count_nonzero(counts) :]
    dtype: Any = np.uint32 if len(used) <= 32 else np.uint64
    new_bits = np.zeros(64, dtype)
    new_bits[used] = dtype(1) << np.arange(len(used), dtype=dtype)
    renumbered = np.zeros(len(masks), dtype)
    for column, bits in zip(byte_columns(masks), new_bits.reshape(8, 8), strict=False):
        renumbered |= (BYTE_BITS.astype(dtype) @ bits).take(column)
    return renumbered, len(used)


def vowels_and_starts(masks: Array, goal: Goal) -> tuple[int, Array, list[Start]]:
    """A few letters that nearly every word has, the odd words that lack them, and each choice of those.

    Once the odd words are chosen, a state needs a free "vowel" for each word that it still wants.
    That says nothing where words may share one, or where any number of words will do.
    """
    vowels, odd, empty = 0, np.arange(len(masks)), Start((), 0, goal)
    if goal.slack or goal.lengths is None:
        return vowels, odd[:0], [empty]
    while True:
        if len(odd) <= min(_MAX_ODD_WORDS, len(masks) // 2):
            choices = _extended(empty, list(zip(odd.tolist(), masks[odd].tolist(), strict=True)))
            if len(starts := list(islice(choices, _MAX_STARTS))) < _MAX_STARTS:
                return vowels, odd, starts
        vowels |= 1 << int(letter_counts(masks[odd]).argmax())
        odd = odd[(masks[odd] & vowels) == 0]


def _extended(start: Start, words: list[tuple[int, int]]) -> Iterator[Start]:
    yield start
    for place, (word, mask) in enumerate(words):
        if start.goal.takes(length := mask.bit_count()):
            longer = Start((*start.words, word), start.used | mask, start.goal.after(length, length))
            yield from _extended(longer, [later for later in words[place + 1 :] if not later[1] & mask])
