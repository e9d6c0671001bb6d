"""Finding the word or phrase behind a keyed alphabet: its letters without repeats, and then the rest.

In K1 the plain alphabet is keyed, in K2 the cipher alphabet, and in K3 both. One of them is then shifted.
So with the right keyword, each symbol's place less its letter's place is the same number:

>>> keywords = Keywords(np.array(["bad", "face"], dtype=object), np.array([5.0, 5.0]), "abcdefg")
>>> symbols, key = np.array([5, 0, 2, 4, 1]), np.array([1, 2, 3, 4, 5])
>>> {(each.alphabet, each.keyword) for each in keywords.near(symbols, key, misses=0)}
{('k2', 'face')}
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, top_places

# Whether the symbols' alphabet is keyed, and whether the letters' is.
SCHEMES = {"k1": (False, True), "k2": (True, False), "k3": (True, True)}

_SHORTEST = 3
_NEAREST = 24
# Setters like long keywords, and care little how common they are.
_PER_ZIPF, _MOST_ZIPF, _PER_LETTER, _MOST_LETTERS = 0.5, 4.0, 0.25, 9
_PER_REPEAT = 0.3
_LEAST_ZIPF_IN_A_PHRASE = 3.0
# log10 of how often a setter picks any one phrase.
_PHRASE = -12.0
_FIRST_WORDS, _SECOND_WORDS = 30, 300
_UNPLACED = 255


class Structured(NamedTuple):
    """A key that follows a rule. `chance` is log10 of how often a setter would pick just that rule."""

    letters: Array
    chance: float
    alphabet: str | None
    keyword: str | None = None


class Keywords:
    """Symbols and letters are both given as places in the plain alphabet."""

    def __init__(self, words: Array, zipf: Array, alphabet: str) -> None:
        self._alphabet, self._size = alphabet, len(alphabet)
        # `_places[letter, word]` is where the word's keyed alphabet has the letter.
        self._places = np.full((self._size, len(words)), _UNPLACED, dtype=np.uint8)
        self._lengths = np.zeros(len(words), dtype=np.uint8)
        for group, codes in spelling.by_length(words):
            for letters in spelling.letter_indices(codes, alphabet).T:
                is_new = self._places[letters, group] == _UNPLACED
                new = group[is_new]
                self._places[letters[is_new], new] = self._lengths[new]
                self._lengths[new] += 1
        self._masks, placed = np.zeros(len(words), dtype=np.uint64), self._lengths.copy()
        for letter, places in enumerate(self._places):
            is_new = places == _UNPLACED
            self._masks |= (~is_new).astype(np.uint64) << np.uint64(letter)
            np.copyto(places, placed, where=is_new)
            placed += is_new
        worth = _PER_ZIPF * np.minimum(zipf, _MOST_ZIPF) + _PER_LETTER * np.minimum(
            self._lengths, _MOST_LETTERS
        )
        spelled = np.fromiter(map(len, words), int, len(words))
        worth -= _PER_REPEAT * (spelled - self._lengths)
        self._chances = worth - math.log10((10**worth).sum() + 1) - math.log10(len(SCHEMES) * self._size)
        is_straight = (self._places == np.arange(self._size, dtype=np.uint8)[:, None]).all(axis=0)
        self._is_usable = (self._lengths >= _SHORTEST) & ~is_straight
        self._words, self._zipf = words, zipf
        # Commoner than this, a word is mostly `the` or `was`, which end no phrase.
        self._in_a_phrase = -abs(zipf - 5) - _PER_REPEAT * spelled
        self._in_phrases = np.flatnonzero((zipf >= _LEAST_ZIPF_IN_A_PHRASE) & (self._lengths > 1))

    def near(self, symbols: Array, key: Array, misses: int) -> Iterator[Structured]:
        """The keys of the words that agree best with `key`. The first symbols must be the surest."""
        straight = np.arange(self._size, dtype=np.uint8)[:, None]
        for scheme, is_keyed in SCHEMES.items():
            cipher, plain = (self._places if each else straight for each in is_keyed)
            shifts = cipher[symbols] - plain[key]
            # Bytes wrap around, so this adds the alphabet's size to what is negative.
            np.minimum(shifts, shifts + np.uint8(self._size), out=shifts)
            for shift in shifts[:2]:
                agreed = (shifts == shift).sum(axis=0, dtype=np.uint8)
                words = np.flatnonzero((agreed >= len(key) - misses) & self._is_usable)
                for word in words[top_places(agreed[words] + 0.4 * self._chances[words], _NEAREST)]:
                    letters = _key(self._places[:, word], scheme, int(shift[word]), symbols)
                    yield Structured(letters, self._chances[word], scheme, self._words[word])

    def phrase(self, symbols: Array, key: Array, scheme: str) -> Structured | None:
        """The commonest two words that give just this key of K1 or K2."""
        places, letters = laid_out(symbols, key, scheme)
        found: list[tuple[float, str]] = []
        for last, tail in tails(places, letters, self._size)[:2]:
            # The alphabet starts after its last known letter, and by the first known letter of the phrase.
            gap = (places[(last + 1) % len(places)] - places[last] - 1) % self._size + 1
            for start in range(places[last] + 1, places[last] + gap + 1):
                found += self._phrases((places - start) % self._size, letters, tail)
        if not found:
            return None
        return Structured(key, _PHRASE, scheme, max(found)[1])

    def _phrases(self, places: Array, letters: Array, tail: int) -> Iterator[tuple[float, str]]:
        order = np.argsort(places)
        places, letters = places[order], letters[order]
        firsts = self._in_phrases
        for place, letter in zip(places.tolist(), letters.tolist(), strict=True):
            own, length = self._places[letter, firsts], self._lengths[firsts]
            firsts = firsts[(own == place) | ((length <= place) & (length <= own))]
        # The phrase has the letters before the tail, and perhaps the tail's first two.
        bits = [1 << letter for letter in letters.tolist()]
        needed, barred = np.uint64(sum(bits[:-tail])), np.uint64(sum(bits[len(bits) - tail + 2 :]))
        seconds = self._in_phrases[self._masks[self._in_phrases] & barred == 0]
        wanted = list(zip(places.tolist(), map(self._alphabet.__getitem__, letters.tolist()), strict=True))
        for first in firsts[top_places(self._zipf[firsts] + self._lengths[firsts], _FIRST_WORDS)]:
            fitting = seconds[(self._masks[seconds] | self._masks[first]) & needed == needed]
            for second in fitting[top_places(self._in_a_phrase[fitting], _SECOND_WORDS)]:
                words = self._words[first], self._words[second]
                keyed = list(dict.fromkeys("".join(words) + self._alphabet))
                if all(keyed[place] == letter for place, letter in wanted):
                    yield self._in_a_phrase[[first, second]].sum(), " ".join(words)
                    break


def laid_out(symbols: Array, key: Array, scheme: str) -> tuple[Array, Array]:
    """What a key shows of the keyed alphabet of K1 or K2: places, ascending, and their letters."""
    places, letters = (symbols, key) if scheme == "k1" else (key, symbols)
    order = np.argsort(places)
    return places[order].astype(int), letters[order].astype(int)


def tails(places: Array, letters: Array, size: int) -> list[tuple[int, int]]:
    """The runs that could follow a keyword, longest first: where each ends in `places`, and its length.

    Such a run is in alphabetical order, with letters enough between its known ones to fill their gaps.
    """
    known = list(zip(places.tolist(), letters.tolist(), strict=True))
    follows = [
        letter - before >= (place - earlier) % size
        for (earlier, before), (place, letter) in pairwise([known[-1], *known])
    ]
    # Twice round, since a run may go on from the last place to the first.
    lengths = list(accumulate(follows * 2, lambda length, goes_on: length * goes_on + 1, initial=0))[
        -len(known) :
    ]
    return sorted(enumerate(lengths), key=lambda run: -run[1])


def _key(keyed: Array, scheme: str, shift: int, symbols: Array) -> Array:
    cipher, plain = (keyed.astype(int) if each else np.arange(len(keyed)) for each in SCHEMES[scheme])
    return np.argsort(plain)[(cipher[symbols] - shift) % len(keyed)].astype(np.uint8)
