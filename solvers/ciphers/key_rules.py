"""Keys that follow a rule: Caesar, Atbash, affine, and keyed alphabets with their word or phrase.

A keyed alphabet is a keyword's letters without repeats, and then the rest.
In K1 the plain alphabet is keyed, in K2 the cipher alphabet, and in K3 both. One of them is then shifted.
So with the right keyword, each symbol's place less its letter's place is the same number:

>>> keywords = Keywords(np.array(["bad", "face"], dtype=object), np.array([5.0, 5.0]), "abcdefg")
>>> symbols, key = np.array([5, 0, 2, 4, 1]), np.array([1, 2, 3, 4, 5])
>>> {(each.alphabet, each.keyword) for each in keywords.near(symbols, key, misses=0)}
{('k2', 'face')}
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, pairwise
from string import ascii_lowercase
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


# log10 of how often a setter picks each family of keys, beside a key with no rule.
_SHARES = {"caesar": -0.5, "atbash": -1.5, "affine": -1.5}
_MOST_MISSES = 6
# With fewer symbols, some keyword gives any key.
_FEWEST_SYMBOLS = 10
# The evidence of an ordered run that is worth looking for a phrase.
_PROMISING = 1.5


class RuledKey(NamedTuple):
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

    def near(self, symbols: Array, key: Array, misses: int) -> Iterator[RuledKey]:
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
                    yield RuledKey(letters, self._chances[word], scheme, self._words[word])

    def phrase(self, symbols: Array, key: Array, scheme: str) -> RuledKey | None:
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
        return RuledKey(key, _PHRASE, scheme, max(found)[1])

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


class KeyRules:
    """The rules that a key may follow. None apply unless its symbols are letters.

    There are 25 Caesar keys, and billions of ways to give seven symbols their letters. So a Caesar key that
    reads well is very unlikely to be chance. Its evidence is log10 of that ratio, as is any other rule's.
    """

    def __init__(self, alphabet: str, uses: Counter[str], load_keywords: Callable[[], Keywords]) -> None:
        """`uses` counts each symbol, in the order of a key's columns."""
        self._alphabet, self._uses, self._load_keywords, symbols = alphabet, uses, load_keywords, list(uses)
        self._apply = set(symbols) <= set(alphabet)
        self._symbols = np.array(list(map(alphabet.find, symbols)))
        self._all_keys = math.log10(math.perm(len(alphabet), len(symbols)))
        self._known: dict[bytes, RuledKey] = {}

    def propose(self, rivals: list[Array]) -> Array:
        """The Caesar, Atbash and affine keys, and the keyed alphabets that are near one of `rivals`."""
        if self._apply:
            for each in chain(self._affine(), self._keyed(rivals)):
                known = self._known.setdefault(each.letters.tobytes(), each)
                if each.chance > known.chance:
                    self._known[each.letters.tobytes()] = each
        keys = [each.letters for each in self._known.values()]
        return np.array(keys, dtype=np.uint8).reshape(-1, len(self._symbols))

    def proposed_evidence(self, key: Array) -> float:
        return max(0.0, self._known[key.tobytes()].chance + self._all_keys)

    def likeliest(self, key: Array) -> tuple[RuledKey, float]:
        """The rule that explains a key best, and its evidence."""
        known = self._known.get(key.tobytes(), RuledKey(key, -self._all_keys, None))
        best = max([known, *self._without_a_keyword(key)], key=lambda rule: rule.chance)
        # The order of the letters after a keyword may say more than a rare keyword does, and agrees with it.
        return known if known.alphabet == best.alphabet else best, max(0.0, best.chance + self._all_keys)

    def _affine(self) -> Iterator[RuledKey]:
        alphabet, symbols = self._alphabet, list(self._uses)
        # A text in Spanish, say, may have been shifted through a to z alone.
        for ring in dict.fromkeys([alphabet, ascii_lowercase]):
            if set(symbols) <= set(ring) <= set(alphabet):
                size, places = len(ring), np.array(list(map(ring.index, symbols)))
                letters = np.array(list(map(alphabet.index, ring)), dtype=np.uint8)
                rules = [
                    (times, shift)
                    for times in range(size)
                    if math.gcd(times, size) == 1
                    for shift in range(size)
                ]
                names = [_affine_name(times, shift, size) for times, shift in rules]
                counts = Counter(names)
                for (times, shift), name in zip(rules, names, strict=True):
                    chance = _SHARES[name] - math.log10(counts[name])
                    is_plain = (times, shift) == (1, 0)
                    yield RuledKey(
                        letters[(times * places + shift) % size], chance, None if is_plain else name
                    )

    def _keyed(self, rivals: list[Array]) -> Iterator[RuledKey]:
        if len(self._symbols) < _FEWEST_SYMBOLS:
            return
        surest = np.argsort([-count for count in self._uses.values()], kind="stable")
        keywords, back = self._load_keywords(), np.argsort(surest)
        words = [
            each._replace(letters=each.letters[back])
            for key in rivals[:1]
            for each in keywords.near(self._symbols[surest], key[surest], min(_MOST_MISSES, len(key) // 3))
        ]
        yield from words
        explained = {each.letters.tobytes() for each in words}
        for key in rivals:
            if key.tobytes() in explained or key.tobytes() in self._known:
                return
            for rule in self._without_a_keyword(key):
                scheme = rule.alphabet if rule.chance + self._all_keys > _PROMISING else None
                if scheme and (phrase := keywords.phrase(self._symbols, key, scheme)):
                    yield phrase
                    return

    def _without_a_keyword(self, key: Array) -> Iterator[RuledKey]:
        """K1 and K2 show even so: after the keyword, the letters are in order."""
        if self._apply and len(key) >= _FEWEST_SYMBOLS:
            for scheme in ("k1", "k2"):
                _, length = tails(*laid_out(self._symbols, key, scheme), len(self._alphabet))[0]
                # One in `length!` of the orders would do, in any of some 200 tries.
                yield RuledKey(key, math.log10(math.factorial(length) / 200) - self._all_keys, scheme)


def _affine_name(times: int, shift: int, size: int) -> str:
    return "caesar" if times == 1 else "atbash" if times == shift == size - 1 else "affine"
