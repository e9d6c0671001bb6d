"""What spares the graph search most of its work: an order of letters, an index of masks, and vowels.

In the words ab, ac and bd the letters c and d are rarest, so they get the lowest bits, then a and b:

>>> masks, letters = rarest_first(np.array([0b0011, 0b0101, 0b1010], dtype=np.uint64))
>>> [f"{mask:04b}" for mask in masks]
['1100', '0101', '1010']

While all four letters are free, the only word to try is the one with the rarest, which is ac:

>>> index = WordIndex(masks, np.arange(3), letters)
>>> [first], [count] = index.buckets(np.array([0b1111], dtype=masks.dtype))
>>> index.words[first : first + count].tolist()
[1]
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from letterbase.builders.arrays import BYTE_BITS, Array, byte_columns, letter_counts

Lengths = tuple[int, ...]
Start = tuple[int, ...]

_INDEXED_LETTERS = 6
_MAX_ODD_WORDS = 40
_MAX_STARTS = 1000


class WordIndex:
    """Words by their rarest letter and by which of the commonest letters are free, to skip most clashes."""

    def __init__(self, masks: Array, words: Array, letters: int) -> None:
        self._letters = letters
        self._shift = max(0, letters - _INDEXED_LETTERS)
        words = words[np.argsort(_lowest_bit(masks[words]), kind="stable")].astype(np.int32)
        masks = masks[words]
        taken = ~np.arange(1 << (letters - self._shift), dtype=np.uint8)[:, None]
        cells = np.flatnonzero(((masks >> self._shift).astype(np.uint8) & taken) == 0)
        rows = np.arange(len(taken)) * len(words)
        firsts = np.searchsorted(
            cells, (rows[:, None] + np.searchsorted(_lowest_bit(masks), np.arange(letters))).ravel()
        )
        self._firsts, self._counts = firsts, np.diff(firsts, append=len(cells))
        cells -= np.repeat(rows, self._counts.reshape(len(rows), -1).sum(axis=1))
        self.masks, self.words = masks.take(cells), words.take(cells)

    def buckets(self, states: Array) -> tuple[Array, Array]:
        """Where each state's candidates start, and how many there are."""
        keys = ((states >> self._shift) * self._letters + _lowest_bit(states)).astype(np.intp)
        return self._firsts.take(keys), self._counts.take(keys)


def _lowest_bit(masks: Array) -> Array:
    places: Array = np.bitwise_count((masks & -masks) - 1)
    return places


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


def vowels_and_starts(masks: Array, lengths: Lengths) -> tuple[int, Array, list[Start]]:
    """A few letters that nearly every word has, the odd words that lack them, and each choice of those.

    Once the odd words are chosen, a state needs a free "vowel" for each word that it still wants.
    """
    vowels, odd = 0, np.arange(len(masks))
    while True:
        if len(odd) <= min(_MAX_ODD_WORDS, len(masks) // 2):
            choices = _disjoint_choices(
                list(zip(odd.tolist(), masks[odd].tolist(), strict=True)), 0, Counter(lengths)
            )
            if len(starts := list(islice(choices, _MAX_STARTS))) < _MAX_STARTS:
                return vowels, (masks & vowels) == 0, starts
        vowels |= 1 << int(letter_counts(masks[odd]).argmax())
        odd = odd[(masks[odd] & vowels) == 0]


def _disjoint_choices(words: list[tuple[int, int]], used: int, wanted: Counter[int]) -> Iterator[Start]:
    yield ()
    for place, (word, mask) in enumerate(words):
        if not mask & used and wanted[mask.bit_count()]:
            wanted[mask.bit_count()] -= 1
            for rest in _disjoint_choices(words[place + 1 :], used | mask, wanted):
                yield (word, *rest)
            wanted[mask.bit_count()] += 1
