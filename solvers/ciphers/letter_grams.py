"""How likely a letter is after the letters before it, in a text that has lost its spaces.

The counts are of pieces of words, with `_` for a word's edge. Words are taken to follow each other by
chance, so the runs that cross from one to the next are computed, and need no text:

>>> counts = count_grams(np.array(["ab", "c"], dtype=object), np.array([7.0, 7.0]))
>>> sorted(counts.grams)
['_a', '_ab', '_ab_', '_c', '_c_', 'ab_', 'b_', 'c_']
>>> likely, unlikely = LetterChain(counts, "abc").scores(np.array([[0, 1, 2, 0, 1], [1, 0, 2, 1, 0]]))
>>> bool(likely > unlikely + 5)
True
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array

# A cost is -log10 of a probability, in steps of this size, so that it fits a byte.
COST_STEP = 0.04

_ORDER = 5
_MOST_CELLS = 33**_ORDER
_EDGE = "_"
# What a context must have been seen, as a share of all words, to count as much as its shorter form.
_PRIOR = 3e-6
# A letter that stands alone is mostly an initial, or what is left of `it's`.
_LEAST_ZIPF_OF_A_LETTER, _PRICE_OF_A_LETTER = 6.3, 2.0


class GramCounts(NamedTuple):
    """Rows of `letter_grams`."""

    grams: Array
    counts: Array


def in_prose(zipf: Array, length: int) -> Array:
    """The Zipf values of words of one length, as they would be in a sentence."""
    return np.where((length == 1) & (zipf < _LEAST_ZIPF_OF_A_LETTER), zipf - _PRICE_OF_A_LETTER, zipf)


def count_grams(words: Array, zipf: Array) -> GramCounts:
    """Each run of five letters inside a word, and each shorter start, end and whole word."""
    alphabet = _EDGE + "".join(sorted(set("".join(words))))
    pieces: dict[int, list[tuple[Array, Array]]] = defaultdict(list)
    for places, codes in spelling.by_length(words):
        length = codes.shape[1]
        uses = 10 ** in_prose(zipf[places], length)
        padded = np.pad(spelling.letter_indices(codes, alphabet), ((0, 0), (1, 1))).astype(np.int64)
        sizes = range(2, min(length + 1, _ORDER) + 1)
        parts = [padded[:, start : start + _ORDER] for start in range(1, length - _ORDER + 2)]
        parts += [padded[:, :size] for size in sizes] + [padded[:, -size:] for size in sizes]
        for part in parts + [padded] * (length < _ORDER):
            pieces[part.shape[1]].append((_numbers(part, len(alphabet)), uses))
    grams: list[Array] = [np.zeros(0, dtype=object)]
    counts: list[Array] = [np.zeros(0)]
    for size, parts_of_size in pieces.items():
        numbers, uses = map(np.concatenate, zip(*parts_of_size, strict=True))
        distinct, places = np.unique(numbers, return_inverse=True)
        letters = np.column_stack(np.unravel_index(distinct, (len(alphabet),) * size))
        grams.append(spelling.as_words(spelling.code_points(alphabet)[letters]))
        counts.append(np.bincount(places, uses))
    return GramCounts(np.concatenate(grams), np.ceil(np.concatenate(counts)).astype(np.int64))


class LetterChain:
    """`costs[k]` has the cost of the last letter of each run of k + 1, indexed by the run as a number."""

    def __init__(self, counts: GramCounts, alphabet: str) -> None:
        self.size = size = len(alphabet)
        self.order = _ORDER if size**_ORDER <= _MOST_CELLS else _ORDER - 1
        runs = _Runs(counts, alphabet)
        chances = runs.of(1) + 1e-5
        chances /= chances.sum()
        self.costs = [_costs(chances)]
        for length in range(2, self.order):
            chances = _smoothed(runs.of(length), chances, size)
            self.costs.append(_costs(chances))
        # The longest runs are taken a first letter at a time, so that only their bytes are ever held whole.
        longest = (
            _costs(_smoothed(runs.starting(self.order, first), chances, size)) for first in range(size)
        )
        self.costs.append(np.concatenate(list(longest)))

    def letter_scores(self, texts: Array) -> Array:
        """The log10 probability of each letter of each text, after those before it."""
        numbers, costs = texts.astype(np.int32), np.empty(texts.shape)
        for length, table in enumerate(self.costs[: texts.shape[1]]):
            if length:
                numbers = numbers[:, :-1] * self.size + texts[:, length:]
            costs[:, length:] = table.take(numbers)
        return -COST_STEP * costs

    def scores(self, texts: Array) -> Array:
        scores: Array = self.letter_scores(texts).sum(axis=1)
        return scores


class _Runs:
    """How often each run of letters occurs for each word of a text."""

    def __init__(self, counts: GramCounts, alphabet: str) -> None:
        self._size = size = len(alphabet)
        # By whether a piece starts and ends a word, and then by its letters.
        pieces = {
            (starts, ends, length): np.zeros(size**length, np.float32)
            for starts, ends in ((True, False), (False, True), (True, True))
            for length in range(1, _ORDER)
        }
        self._inside = np.zeros(0, np.int64), np.zeros(0)
        for places, codes in spelling.by_length(counts.grams):
            letters = spelling.letter_indices(codes, alphabet + _EDGE).astype(np.int64)
            for starts, ends in ((False, False), (True, False), (False, True), (True, True)):
                chosen = ((letters[:, 0] == size) == starts) & ((letters[:, -1] == size) == ends)
                if chosen.any():
                    inner = letters[chosen, int(starts) : codes.shape[1] - ends]
                    numbers, uses = _numbers(inner, size), counts.counts[places[chosen]]
                    if starts or ends:
                        pieces[starts, ends, inner.shape[1]][numbers] = uses
                    else:
                        self._inside = numbers, uses
        self._words = max(float(pieces[True, False, 1].sum()), 1.0)
        self._ends = {length: pieces[False, True, length] / self._words for length in range(1, _ORDER)}
        # The chance that the text after a space starts with each run: within one word, or after a short one.
        self._starts: dict[int, Array] = {}
        for length in range(1, _ORDER):
            after = (
                np.outer(pieces[True, True, first], self._starts[length - first])
                for first in range(1, length)
            )
            self._starts[length] = (
                sum((each.ravel() for each in after), pieces[True, False, length]) / self._words
            )

    def of(self, length: int) -> Array:
        return np.concatenate([self.starting(length, first) for first in range(self._size)])

    def starting(self, length: int, first: int) -> Array:
        """The runs of `length` letters that start with the letter `first`."""
        size = self._size
        numbers, uses = self._inside
        leading, rest = np.divmod(numbers, size ** (_ORDER - 1))
        chosen = leading == first
        inside = np.bincount(rest[chosen] // size ** (_ORDER - length), uses[chosen], size ** (length - 1))
        runs: Array = inside.astype(np.float32) / np.float32(self._words)
        for tail, all_ends in self._ends.items():
            ends = all_ends.reshape(size, -1)[first]
            if tail < length:
                runs += np.outer(ends, self._starts[length - tail]).ravel()
            else:
                runs += ends.reshape(len(runs), -1).sum(axis=1)
        return runs


def _numbers(letters: Array, size: int) -> Array:
    numbers: Array = letters @ size ** np.arange(letters.shape[1])[::-1]
    return numbers


def _smoothed(runs: Array, shorter: Array, size: int) -> Array:
    """The chance of each run's last letter. `shorter` has that for the runs without their first."""
    shorter = shorter.reshape(-1, size)
    runs = runs.reshape(-1, *shorter.shape)
    chances: Array = (runs + _PRIOR * shorter) / (runs.sum(axis=2, keepdims=True) + _PRIOR)
    return chances.ravel()


def _costs(chances: Array) -> Array:
    costs: Array = np.minimum(0.5 - np.log10(chances) / COST_STEP, 255).astype(np.uint8)
    return costs
