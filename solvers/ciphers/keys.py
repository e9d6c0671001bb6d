"""Partial keys of a cipher, and the step that both solvers take: joining a row onto many keys at once.

A key maps symbols to letters, one to one. A row's candidates are the words that have its pattern. Joining
the row `012` onto the empty key gives a key for each candidate. Joining `213` onto those keeps the keys
that agree with a candidate, and that give the new symbol 3 a new letter, as `tat` or `tac` would not:

>>> rows, keys = cipher("012 213", "cat dog tan tat tac")
>>> for row in rows:
...     join = Join(keys, row)
...     keys = join.extended(*join.pairs())
...     print(spelled(keys))
['cat_', 'dog_', 'tan_', 'tac_']
['catn']
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from letterbase.solvers.arrays import Array, concatenated_ranges, letter_bits, top_places

UNSET = 64

_PACKED_SYMBOLS = 9
_FIELD_WEIGHTS = np.uint64(128) ** np.arange(_PACKED_SYMBOLS, dtype=np.uint64)
_HASH = np.uint64(0x9E3779B97F4A7C15)
_HASH_BITS = 16


class Tier(IntEnum):
    """Where a row's word was found, from the surest place down."""

    LEXICON = 0
    VOCABULARY = 1
    TYPO = 2
    NOWHERE = 3


@dataclass(frozen=True)
class Candidates:
    """The words of one pattern, best first. `letters` has a column for each different symbol."""

    letters: Array
    scores: Array
    tiers: Array

    @classmethod
    def none(cls, symbols: int) -> "Candidates":
        return cls(np.zeros((0, symbols), np.uint8), np.zeros(0), np.zeros(0, np.uint8))

    def __len__(self) -> int:
        return len(self.scores)

    @property
    def columns(self) -> tuple[Array, Array, Array]:
        return self.letters, self.scores, self.tiers

    def take(self, places: Array) -> "Candidates":
        return Candidates(*(column.take(places, axis=0) for column in self.columns))

    def where(self, keep: Array) -> "Candidates":
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def best_first(self) -> "Candidates":
        return self.take(np.argsort(-self.scores, kind="stable"))

    def merged(self, other: "Candidates") -> "Candidates":
        """These, and those of `other` that are new."""
        other = other.best_first()
        both = Candidates(*map(np.concatenate, zip(self.columns, other.columns, strict=True)))
        return both.take(_first_of_each(both.letters)).best_first()

    @cached_property
    def masks(self) -> Array:
        return letter_bits(self.letters)

    @cached_property
    def codes(self) -> Array:
        return _packed(self.letters)

    @cached_property
    def entropy(self) -> float:
        """log10 of how many there are, where a thousand rare words weigh less than ten common ones."""
        weights = 10 ** (0.5 * (self.scores - self.scores[0]))
        shares = weights / weights.sum()
        return float(-(shares * np.log10(shares + 1e-300)).sum())


@dataclass(frozen=True)
class Row:
    """A cipher word. `spelling` is its symbols in order, and `symbols` each of them once.

    The rows of one pattern share their `candidates`, so a row that may not have them all holds no copy of
    the rest, but the rule: `allowed[column, letter]`.
    """

    spelling: Array
    symbols: Array
    candidates: Candidates
    copies: int = 1
    allowed: Array | None = None

    @classmethod
    def of(cls, spelling: list[int], candidates: Candidates, copies: int = 1) -> "Row":
        return cls(np.array(spelling), np.array(list(dict.fromkeys(spelling))), candidates, copies)

    def within(self, allowed: Array) -> "Row":
        """The row with only the candidates whose pairs are all in `allowed[symbol, letter]`."""
        own = allowed[self.symbols]
        return replace(self, allowed=None if own.all() else own)

    def admitted(self, words: Array) -> Array:
        """Those of `words`, which are places in `candidates`, that the row may be."""
        if self.allowed is not None:
            for allowed, letters in zip(self.allowed, self.candidates.letters.T, strict=True):
                if not allowed.all():
                    words = words.compress(allowed.take(letters.take(words)))
        return words

    def choices(self) -> Candidates:
        if self.allowed is None:
            return self.candidates
        return self.candidates.take(self.admitted(np.arange(len(self.candidates))))

    @cached_property
    def choice_count(self) -> int:
        return len(self.admitted(np.arange(len(self.candidates))))


@dataclass(frozen=True)
class Keys:
    """`letters[key, symbol]` is a letter or `UNSET`, and `used` is the mask of each key's letters."""

    letters: Array
    used: Array
    scores: Array

    @classmethod
    def of(cls, letters: Array) -> "Keys":
        return cls(letters, letter_bits(letters), np.zeros(len(letters)))

    @classmethod
    def joined(cls, parts: list["Keys"]) -> "Keys":
        columns = ((part.letters, part.used, part.scores) for part in parts)
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, places: Array | slice) -> "Keys":
        return Keys(self.letters[places], self.used[places], self.scores[places])

    def best(self, count: int) -> "Keys":
        return self.take(top_places(self.scores, count))

    def distinct(self) -> "Keys":
        """The first of each group of equal keys, in their order."""
        return self.take(_first_of_each(self.letters))


class Join:
    """For each key, the row's candidates that agree with the letters it has, best first."""

    def __init__(self, keys: Keys, row: Row) -> None:
        self._keys, self._row = keys, row
        self._letters = keys.letters[:, row.symbols]
        is_set = self._letters != UNSET
        self._set_count = is_set.sum(axis=1, dtype=np.uint8)
        fields = _packed(is_set * np.uint8(127))
        codes = _packed(self._letters) & fields
        self._firsts, self.counts = np.zeros((2, len(keys)), dtype=np.intp)
        # Keys differ in which symbols they have set only where a word was left unknown.
        buckets, start = [np.zeros(0, np.intp)], 0
        for field in fields[:1] if (fields == fields[:1]).all() else np.unique(fields):
            group = np.flatnonzero(fields == field)
            words, word_codes = _sorted_matches(row, field, codes[group])
            firsts = word_codes.searchsorted(codes[group])
            self._firsts[group] = firsts + start
            self.counts[group] = word_codes.searchsorted(codes[group], side="right") - firsts
            buckets.append(words)
            start += len(words)
        self._buckets = np.concatenate(buckets)

    @property
    def is_spelled(self) -> Array:
        """Whether each key has a letter for every symbol of the row."""
        spelled: Array = self._set_count == len(self._row.symbols)
        return spelled

    def pairs(self, chunk: slice = slice(None), most: Array | None = None) -> tuple[Array, Array]:
        """The (key, candidate) pairs that stay one-to-one, from each key's first `most` candidates."""
        counts = self.counts[chunk] if most is None else np.minimum(self.counts, most)[chunk]
        keys = np.repeat(np.arange(*chunk.indices(len(self._keys))), counts)
        words = self._buckets.take(concatenated_ranges(self._firsts[chunk], counts))
        shared = np.bitwise_count(self._row.candidates.masks.take(words) & self._keys.used.take(keys))
        fits = np.flatnonzero(shared == self._set_count.take(keys))
        keys, words = keys.take(fits), words.take(fits)
        if len(self._row.symbols) > _PACKED_SYMBOLS:
            rest = self._letters[keys, _PACKED_SYMBOLS:]
            wanted = self._row.candidates.letters[words, _PACKED_SYMBOLS:]
            agree = ((rest == UNSET) | (rest == wanted)).all(axis=1)
            keys, words = keys[agree], words[agree]
        return keys, words

    def scores(self, keys: Array, words: Array) -> Array:
        gains = self._row.copies * self._row.candidates.scores.take(words)
        scores: Array = self._keys.scores.take(keys) + gains
        return scores

    def used(self, keys: Array, words: Array) -> Array:
        used: Array = self._keys.used.take(keys) | self._row.candidates.masks.take(words)
        return used

    def extended(self, keys: Array, words: Array) -> Keys:
        letters = self._keys.letters.take(keys, axis=0)
        letters[:, self._row.symbols] = self._row.candidates.letters.take(words, axis=0)
        return Keys(letters, self.used(keys, words), self.scores(keys, words))


def search_order(rows: list[Row], already_set: Array, sizes: list[float], per_symbol: float) -> list[Row]:
    """The rows, each time the one that promises the fewest new keys.

    `sizes` are log10 of their choices, and each symbol that is set cuts `per_symbol` from that.
    """
    has = np.zeros((len(rows), len(already_set)), dtype=bool)
    for place, row in enumerate(rows):
        has[place, row.symbols] = True
    # A symbol that many rows share is worth setting early.
    worth = 0.15 * np.log(np.maximum(has.sum(axis=0), 1))
    is_set, cost, order = already_set.copy(), np.array(sizes, dtype=float), []
    for _ in rows:
        place = int((cost - has @ np.where(is_set, per_symbol, worth)).argmin())
        order.append(rows[place])
        is_set |= has[place]
        cost[place] = np.inf
    return order


def _first_of_each(letters: Array) -> Array:
    """The places of the rows that no equal row comes before."""
    short = letters.shape[1] <= _PACKED_SYMBOLS
    whole = _packed(letters) if short else np.ascontiguousarray(letters).view(f"V{letters.shape[1]}").ravel()
    return np.sort(np.unique(whole, return_index=True)[1])


def _packed(letters: Array) -> Array:
    """The first letters of each row in one integer, seven bits each."""
    codes: Array = letters[:, :_PACKED_SYMBOLS] @ _FIELD_WEIGHTS[: letters.shape[1]]
    return codes


def _sorted_matches(row: Row, field: np.uint64, key_codes: Array) -> tuple[Array, Array]:
    """The words whose `field` some key may have, and those codes, sorted. A hash spares sorting the rest."""
    word_codes = row.candidates.codes & field
    shift = np.uint64(64 - _HASH_BITS)
    wanted = np.zeros(1 << _HASH_BITS, dtype=bool)
    wanted[(key_codes * _HASH >> shift).view(np.int64)] = True
    words = row.admitted(np.flatnonzero(wanted.take((word_codes * _HASH >> shift).view(np.int64))))
    words = words[np.argsort(word_codes[words], kind="stable")]
    return words, word_codes[words]


def cipher(text: str, words: str) -> tuple[list[Row], Keys]:
    """For worked examples: the rows of a text such as `012 210`, and the empty key. `words` score -1, -2…"""
    rows = [Row.of(list(map(int, row)), _candidates(row, words.split())) for row in text.split()]
    symbols = len(set(text) - {" "})
    return rows, Keys.of(np.full((1, symbols), UNSET, dtype=np.uint8))


def spelled(keys: Keys) -> list[str]:
    """Each key's letters in the order of their symbols, with `_` for one that is unset."""
    return ["".join("_" if each == UNSET else ascii_lowercase[each] for each in key) for key in keys.letters]


def _candidates(row: str, words: Sequence[str]) -> Candidates:
    places = [place for place, word in enumerate(words) if _pattern(word) == _pattern(row)]
    letters = [list(map(ascii_lowercase.index, dict.fromkeys(words[place]))) for place in places]
    return Candidates(
        np.array(letters, dtype=np.uint8).reshape(len(places), len(set(row))),
        -1.0 - np.array(places),
        np.full(len(places), Tier.LEXICON, dtype=np.uint8),
    )


def _pattern(word: str) -> list[int]:
    return list(map(word.index, word))
