"""The letters of many words as arrays, to filter them all at once. A filter gives a truth for each word.

>>> spellings = Spellings("aenst", ["sent", "tea", "ease", "nest"], np.array([4, 3, 4, 4]))
>>> spellings.shared("seen").tolist()
[3, 1, 3, 3]
>>> spellings.like("*e?t").tolist()
[True, False, False, True]
>>> spellings.anagrams("tens")
[0, 3]
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Truths = NDArray[np.bool_]

_WORDS_AT_ONCE = 4000


class Spellings:
    def __init__(self, alphabet: str, words: Sequence[str], lengths: NDArray[Any]) -> None:
        self._words = words
        self._code_of = {letter: code for code, letter in enumerate(alphabet)}
        text = "".join(words).translate({ord(letter): code for letter, code in self._code_of.items()})
        self._codes = np.frombuffer(text.encode("latin-1"), np.uint8)
        self.lengths = lengths.astype(np.uint8)
        self._ends = np.cumsum(lengths, dtype=np.int32)
        self._starts = self._ends - self.lengths

        # Each letter has a random weight. Anagrams weigh the same, and so share a bucket with few others.
        self._buckets = 2 * len(words) + 1
        weights = np.array([hash(letter) % self._buckets for letter in alphabet])
        self._weight_of = dict(zip(alphabet, weights.tolist(), strict=True))
        self._counts = np.empty((len(alphabet), len(words)), np.uint8)
        buckets = np.empty(len(words), np.int32)
        for first in range(0, len(words), _WORDS_AT_ONCE):
            part = slice(first, first + _WORDS_AT_ONCE)
            counts = self._letter_counts(part)
            self._counts[:, part], buckets[part] = counts.T, counts @ weights % self._buckets
        self._by_bucket = np.argsort(buckets).astype(np.int32).data
        self._bucket_starts = (
            np.bincount(buckets + 1, minlength=self._buckets + 1).cumsum(dtype=np.int32).data
        )

    def anagrams(self, letters: str) -> list[int]:
        """The ids of the words with just these letters, found without a scan."""
        try:
            bucket = sum(map(self._weight_of.__getitem__, letters)) % self._buckets
        except KeyError:
            return []
        words, wanted, found = self._words, sorted(letters), []
        for id in self._by_bucket[self._bucket_starts[bucket] : self._bucket_starts[bucket + 1]]:
            if len(words[id]) == len(letters) and sorted(words[id]) == wanted:
                found.append(id)
        found.sort()
        return found

    def shared(self, letters: str) -> NDArray[np.uint8]:
        """How many of each word's letters a rack of `letters` has tiles for."""
        shared = np.zeros_like(self.lengths)
        for letter, tiles in Counter(filter(self._code_of.__contains__, letters)).items():
            for tile in range(min(tiles, 255)):
                shared += (self._counts[self._code_of[letter]] > tile).view(np.uint8)
        return shared

    def unrepeated(self) -> Truths:
        truths: Truths = self._counts.max(axis=0, initial=0) < 2
        return truths

    def like(self, wildcard: str) -> Truths:
        """`?` is one letter, and `*` any number."""
        head, *pieces = wildcard.split("*")
        letters, least = wildcard.replace("*", "").replace("?", ""), len(wildcard) - len(pieces)
        is_long_enough = self.lengths >= least if pieces else self.lengths == least
        ids = np.flatnonzero(is_long_enough & (self.shared(letters) == len(letters)))
        tail = pieces.pop() if pieces else ""
        for edge, piece, first in ((self._starts, head, 0), (self._ends, tail, -len(tail))):
            for offset, code in self._fixed(piece):
                ids = ids[self._codes[edge[ids] + (first + offset)] == code]
        if pieces:
            # Each piece between stars takes its first place after the one before it.
            places = self._starts[ids] + len(head)
            for piece in pieces:
                ids, places = self._past(piece, ids, places)
            ids = ids[places + len(tail) <= self._ends[ids]]
        truths = np.zeros(len(self.lengths), bool)
        truths[ids] = True
        return truths

    def _past(self, piece: str, ids: NDArray[Any], places: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Those of the words that have `piece` from their place on, and where it first ends in each."""
        fixed, lasts = self._fixed(piece), self._ends[ids] - len(piece)
        is_found = np.zeros(len(ids), bool)
        trying = np.flatnonzero(places <= lasts)
        while len(trying):
            fitting = trying
            for offset, code in fixed:
                fitting = fitting[self._codes[places[fitting] + offset] == code]
            is_found[fitting] = True
            trying = trying[~is_found[trying] & (places[trying] < lasts[trying])]
            places[trying] += 1
        return ids[is_found], places[is_found] + len(piece)

    def _fixed(self, piece: str) -> list[tuple[int, int]]:
        """The offset and code of each letter. One outside the alphabet gets a code that no word has."""
        return [
            (offset, self._code_of.get(letter, 255)) for offset, letter in enumerate(piece) if letter != "?"
        ]

    def _letter_counts(self, part: slice) -> NDArray[Any]:
        """A row for each of these words, and a column for each letter."""
        lengths, width = self.lengths[part], len(self._code_of)
        codes = self._codes[self._starts[part][0] : self._ends[part][-1]]
        cells = np.repeat(np.arange(len(lengths)) * width, lengths) + codes
        return np.bincount(cells, minlength=len(lengths) * width).reshape(-1, width)
