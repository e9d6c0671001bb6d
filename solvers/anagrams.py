"""Phrases that use up some letters exactly. A word may come twice, and the order of words does not count.

A text or a word is a row of how often it has each letter. What may be left of the text is then a cell of an
array with an axis for each letter, and taking a word moves every cell by that word's row. A limit on the
words is one more axis, of which each word takes one.

The text aab, from the words ab, a and ba, is a + ab or a + ba:

>>> anagrams = Anagrams(np.array([2, 1]), np.array([[1, 1], [1, 0], [1, 1]]), most_words=None)
>>> anagrams.count(), list(anagrams.phrases())
(2, [[1, 0], [2, 1]])
"""

import math
from collections.abc import Iterator

import numpy as np

from letterbase.solvers.arrays import Array

MOST_CELLS = 20_000_000
# A step moves one cell. This many take a few seconds.
MOST_STEPS = 500_000_000

_NEVER = np.iinfo(np.int32).max


class TooManyAnagrams(Exception):
    """The search is past its limits, or its count past 2^53."""


class Anagrams:
    """`words` all fit in `text`, and come most familiar first."""

    def __init__(self, text: Array, words: Array, most_words: int | None) -> None:
        # The last axes are those of the rarest letters, so that most moves copy long runs of cells.
        order = np.argsort(-np.count_nonzero(words, axis=0), kind="stable")
        self._letters, is_limited = len(text), most_words is not None and most_words < text.sum()
        self._text = np.concatenate([[most_words if is_limited else 0], text[order]]).astype(np.int64)
        self._words = np.column_stack([np.full(len(words), int(is_limited)), words[:, order]]).astype(
            np.int64
        )
        if math.prod((self._text + 1).tolist()) > MOST_CELLS:
            raise TooManyAnagrams
        self._usable = np.arange(len(words))
        if most_words is not None and most_words <= 2:
            # Few words leave just another word, and no other need be tried.
            cells = np.ravel_multi_index(tuple(words.T), tuple(text + 1))
            self._usable = np.flatnonzero(np.isin((text + 1).prod() - 1 - cells, np.append(cells, 0)))

    def count(self) -> int:
        """Letters are used up rarest first. Once no more words have one, its axis is dropped."""
        words, spellings = np.unique(self._words[self._usable], axis=0, return_counts=True)
        rarest = self._letters - (words[:, :0:-1] > 0).argmax(axis=1)
        cells = np.where(np.arange(self._letters + 1) <= rarest[:, None], self._text + 1 - words, 1)
        if cells.prod(axis=1, dtype=float).sum() > MOST_STEPS:
            raise TooManyAnagrams
        # By what has been used. Doubles cannot overflow, and are exact below 2^53.
        ways = np.zeros(self._text + 1)
        ways.flat[0] = 1
        for axis in range(self._letters, 0, -1):
            for word, alike in zip(words[rarest == axis, : axis + 1], spellings[rarest == axis], strict=True):
                moves = self._moves(word)
                gains = [ways[before] * math.comb(alike + times - 1, times) for times, before, _ in moves]
                for gain, (_, _, after) in zip(gains, moves, strict=True):
                    ways[after] += gain
            ways = ways[..., -1].copy()
        if ways.sum() >= 2**53:
            raise TooManyAnagrams
        return int(ways.sum())

    def phrases(self) -> Iterator[list[int]]:
        """By their least familiar word, then by the next. Words are taken in only as they are needed."""
        # For each count of words, the first word by which some letters can be spelled in that many.
        first = np.full(self._text + 1, _NEVER, dtype=np.int32)
        # The fewest words that spell them so far. Without a limit, words count as none.
        fewest = np.full(first.shape[1:], max(self._text[0], 1), dtype=np.uint8)
        first.flat[0], fewest.flat[0] = -1, 0
        seen, steps = set(), 0
        for index, word in zip(self._usable.tolist(), self._words[self._usable], strict=True):
            for times, before, after in () if word.tobytes() in seen else self._moves(word):
                now = fewest[before[1:]] + np.uint8(times * word[0])
                if (is_fewer := now < fewest[after[1:]]).any():
                    fewest[after[1:]][is_fewer] = now = now[is_fewer]
                    cells: tuple[Array, ...] = (now, *is_fewer.nonzero())
                    first[:, *after[1:]][cells] = index
                if (steps := steps + is_fewer.size) > MOST_STEPS:
                    raise TooManyAnagrams
            seen.add(word.tobytes())
            if (left := self._text - word)[0] >= fewest[tuple(left[1:])]:
                yield from ([index, *rest] for rest in self._spelling(first, left, np.arange(index + 1)))

    def _spelling(self, first: Array, left: Array, choices: Array) -> Iterator[list[int]]:
        """The phrases of `choices` that spell what is left. `first` spares it every dead end."""
        if not left[1:].any():
            yield []
            return
        choices = choices[(self._words[choices] <= left).all(axis=1)]
        rests = left - self._words[choices]
        in_few_enough = first[: rests[:, 0].max(initial=-1) + 1]
        soonest = in_few_enough[:, *rests.T[1:]].min(axis=0, initial=_NEVER)
        for place in np.flatnonzero(soonest <= choices).tolist():
            word = int(choices[place])
            yield from ([word, *rest] for rest in self._spelling(first, rests[place], choices[: place + 1]))

    def _moves(self, word: Array) -> list[tuple[int, tuple[slice, ...], tuple[slice, ...]]]:
        """For each number of times that the word fits: the cells that have room for it, and where they go."""
        pairs = list(zip(word.tolist(), self._text.tolist(), strict=False))
        return [
            (
                times,
                tuple(slice(has + 1 - times * needs) for needs, has in pairs),
                tuple(slice(times * needs, None) for needs, _ in pairs),
            )
            for times in range(1, min(has // needs for needs, has in pairs if needs) + 1)
        ]
