"""The likeliest way to part letters into words, for many texts of one length at once.

>>> splitter = Splitter(np.array(["a", "cab", "bad"], dtype=object), np.array([7.0, 5.0, 6.0]), "abcd")
>>> texts = np.array([[0, 1, 0, 3, 2, 0, 1]], dtype=np.uint8)
>>> splitter.split(texts, unknown=np.full(texts.shape, -9.0), price=5, breaks=[]).words(0)
[(0, 1, True), (1, 4, True), (4, 7, True)]
"""

from dataclasses import dataclass

import numpy as np

from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, run_starts
from letterbase.solvers.ciphers.letter_grams import in_prose

_LONGEST = 24
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 23


@dataclass(frozen=True)
class Splits:
    """`lengths[end, text]` is that of the word which ends there, and `is_known` whether it is listed."""

    scores: Array
    lengths: Array
    is_known: Array

    def take(self, texts: Array) -> "Splits":
        return Splits(self.scores[texts], self.lengths[:, texts], self.is_known[:, texts])

    def words(self, text: int) -> list[tuple[int, int, bool]]:
        """Where each word starts and ends, and whether it is known."""
        lengths, is_known = self.lengths[:, text].tolist(), self.is_known[:, text].tolist()
        words, end = [], len(lengths) - 1
        while end:
            words.append((end - lengths[end], end, is_known[end]))
            end -= lengths[end]
        return words[::-1]


class Splitter:
    """Words are found by a 64-bit hash of their letters."""

    def __init__(self, words: Array, zipf: Array, alphabet: str) -> None:
        hashes, scores = np.zeros(len(words), dtype=np.uint64), np.zeros(len(words))
        for places, codes in spelling.by_length(words):
            part = np.zeros(len(places), dtype=np.uint64)
            for column in spelling.letter_indices(codes, alphabet).T:
                part = _extended(part, column)
            hashes[places], scores[places] = part, in_prose(zipf[places], codes.shape[1]) - 9
        order = np.argsort(hashes)
        firsts = run_starts(hashes[order])
        self._hashes, self._scores = hashes[order][firsts], np.maximum.reduceat(scores[order], firsts)
        self._may_have = np.zeros(1 << _FILTER_BITS, dtype=bool)
        self._may_have[_slots(self._hashes)] = True

    def split(self, texts: Array, unknown: Array, price: float, breaks: list[int]) -> Splits:
        """An unknown word scores its letters in `unknown`, less `price`. No word goes across a break."""
        count, size = texts.shape
        longest = min(_LONGEST, size)
        sums = np.pad(unknown.cumsum(axis=1), ((0, 0), (1, 0))).T
        # By where a word ends, its length less one, and the text.
        scores = np.full((size + 1, longest, count), -np.inf, dtype=np.float32)
        listed = np.zeros(scores.shape, dtype=bool)
        hashes = np.zeros((size + 1, count), dtype=np.uint64)
        for length in range(1, longest + 1):
            hashes = _extended(hashes[:-1], texts.T[length - 1 :])
            known = self._scores_of(hashes)
            listed[length:, length - 1] = is_listed = np.isfinite(known)
            scores[length:, length - 1] = np.where(is_listed, known, sums[length:] - sums[:-length] - price)
        best, lengths = np.zeros((size + 1, count)), np.zeros((size + 1, count), dtype=np.intp)
        is_break, start = set(breaks), 0
        for end in range(1, size + 1):
            most = min(longest, end - start)
            totals = best[end - most : end][::-1] + scores[end, :most]
            best[end], lengths[end] = totals.max(axis=0), totals.argmax(axis=0) + 1
            start = end if end in is_break else start
        return Splits(best[-1], lengths, np.take_along_axis(listed, lengths[:, None] - 1, axis=1)[:, 0])

    def _scores_of(self, hashes: Array) -> Array:
        flat, scores = hashes.ravel(), np.full(hashes.size, -np.inf)
        likely = np.flatnonzero(self._may_have.take(_slots(flat)))
        places = np.minimum(self._hashes.searchsorted(flat[likely]), len(self._hashes) - 1)
        scores[likely] = np.where(self._hashes[places] == flat[likely], self._scores[places], -np.inf)
        return scores.reshape(hashes.shape)


def _extended(hashes: Array, letters: Array) -> Array:
    extended: Array = ((hashes ^ (hashes >> np.uint64(29))) + letters + np.uint64(1)) * _MULTIPLIER
    return extended


def _slots(hashes: Array) -> Array:
    return (hashes >> np.uint64(64 - _FILTER_BITS)).astype(np.intp)
