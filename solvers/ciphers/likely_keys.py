"""The likeliest keys of a cipher, by a beam search in which any word may be unknown at a price.

Scores are log10 probabilities. After each row the beam keeps only its best keys. In this cipher no key
makes both rows words, since no word ends as another starts. So `cat`, the likeliest word, takes the first
row, and the second is an unknown word, whose last letter is guessed from the letter triples of `tax`:

>>> from letterbase.solvers.ciphers.keys import cipher, spelled
>>> from letterbase.solvers.spelling import triple_counts
>>> rows, start = cipher("012 213", "cat dog")
>>> tax = np.array([[19, 0, 23]] * 100)
>>> unknown = UnknownWords(LetterModel(triple_counts(tax, 26)), price=5)
>>> keys = likely_keys(rows, start, np.ones((4, 26), dtype=bool), unknown, width=10)
>>> spelled(keys)[0], round(float(keys.scores[0]))
('catx', -6)
"""

from dataclasses import dataclass

import numpy as np

from letterbase.solvers.arrays import BYTE_BITS, Array, has_letters, top_places
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys, Row, Tier, search_order

_SPACE = UNSET + 1
_PAIRS_PER_KEY = 12
_HOPELESS = 14.0
_KEYS_TO_COMPLETE = 400


class LetterModel:
    """How likely a string is as a word, from counts of letter triples. Letters may be `UNSET`."""

    def __init__(self, counts: Array) -> None:
        """`counts[a, b, c]`, where the last index of each axis is the space around a word."""
        size = len(counts)
        singles = (counts.sum(axis=(0, 1)) + 1) / (counts.sum() + size)
        doubles = _smoothed(counts.sum(axis=0), singles)
        triples = _smoothed(counts, doubles)
        places = np.append(np.arange(size - 1), _SPACE)
        # What an unset letter will cost is not known, so it is charged the usual price.
        table = np.full(
            (_SPACE + 1,) * 3, (counts * np.log10(triples)).sum() / max(counts.sum(), 1), dtype=np.float32
        )
        table[:, :, places] = np.log10(singles)
        table[:, places[:, None], places] = np.log10(doubles)
        table[np.ix_(places, places, places)] = np.log10(triples)
        self._table = table.ravel()
        shares = np.zeros(64)
        shares[: size - 1] = singles[:-1] / singles[:-1].sum()
        self._byte_shares = (shares.reshape(8, 8) @ BYTE_BITS.T)[: (size + 6) // 8]

    def outlook(self, used: Array, symbols: int) -> Array:
        """The chance that the symbols still unset would each be a letter that is not `used` yet."""
        free_bytes = (~used).astype("<u8").view(np.uint8).reshape(-1, 8).T
        free = sum(shares.take(column) for shares, column in zip(self._byte_shares, free_bytes, strict=False))
        outlook: Array = (symbols - np.bitwise_count(used)) * np.log10(free + 1e-9)
        return outlook

    def scores(self, words: Array) -> Array:
        padded = np.full((len(words), words.shape[1] + 3), _SPACE, dtype=np.int32)
        padded[:, 2:-1] = words
        places = (padded[:, :-2] * (_SPACE + 1) + padded[:, 1:-1]) * (_SPACE + 1) + padded[:, 2:]
        scores: Array = self._table.take(places).sum(axis=1, dtype=np.float64)
        return scores


@dataclass(frozen=True)
class UnknownWords:
    """The price of a word that is no candidate: `price`, and then its spelling."""

    letters: LetterModel
    price: float

    def scores(self, keys: Array, row: Row) -> Array:
        return self.letters.scores(keys[:, row.spelling]) - self.price


def likely_keys(
    rows: list[Row], start: Keys, allowed: Array, unknown: UnknownWords, width: int, *, strict: bool = False
) -> Keys:
    """Complete keys, best first. If `strict`, every row must be a candidate."""
    keys = start
    sizes = [_log_choices(row, strict) for row in rows]
    for row in search_order(rows, (start.letters != UNSET).all(axis=0), sizes, per_symbol=0.6):
        keys = _step(keys, row, unknown, width, strict)
        if not len(keys):
            return keys
    return (
        keys if strict else _completed(keys.distinct().take(slice(_KEYS_TO_COMPLETE)), rows, allowed, unknown)
    )


def row_scores(keys: Keys, row: Row, unknown: UnknownWords) -> tuple[Array, Array]:
    """What the row scores once under each key, and the tier of the word that it spells."""
    scores, tiers = unknown.scores(keys.letters, row), np.full(len(keys), Tier.NOWHERE, dtype=np.uint8)
    join = Join(keys, row)
    places, words = join.pairs(most=join.is_spelled * len(row.candidates))
    scores[places], tiers[places] = row.candidates.scores[words], row.candidates.tiers[words]
    return scores, tiers


def _step(keys: Keys, row: Row, unknown: UnknownWords, width: int, strict: bool) -> Keys:
    """The most promising keys after one more row. A key that has spent the common letters promises less."""
    join, symbols = Join(keys, row), keys.letters.shape[1]
    most = None
    if join.counts.sum() > _PAIRS_PER_KEY * width * 4:
        # Keys and candidates both come best first, so the best sums lie under a hyperbola.
        most = _PAIRS_PER_KEY * width // np.arange(1, len(keys) + 1) + _PAIRS_PER_KEY
    places, words = join.pairs(most=most)
    promise = join.scores(places, words) + unknown.letters.outlook(join.used(places, words), symbols)
    best = top_places(promise, width)
    extended = join.extended(places[best], words[best])
    if strict:
        return extended
    is_word = np.zeros(len(keys), dtype=bool)
    is_word[places] = True
    rest = keys.take(np.flatnonzero(~(is_word & join.is_spelled)))
    rest = Keys(rest.letters, rest.used, rest.scores + row.copies * unknown.scores(rest.letters, row))
    promise = np.concatenate([promise[best], rest.scores + unknown.letters.outlook(rest.used, symbols)])
    best = top_places(promise, width)
    return Keys.joined([extended, rest]).take(
        best[promise[best] >= promise[best[0]] - _HOPELESS - unknown.price]
    )


def _completed(keys: Keys, rows: list[Row], allowed: Array, unknown: UnknownWords) -> Keys:
    """Give each symbol that only unknown words have its most plausible letters."""
    keys = Keys(keys.letters, keys.used, _total(keys, rows, unknown)).best(_KEYS_TO_COMPLETE)
    for symbol in np.flatnonzero((keys.letters == UNSET).any(axis=0)):
        lacking = keys.letters[:, symbol] == UNSET
        parents = keys.take(np.flatnonzero(lacking)[: _KEYS_TO_COMPLETE // 8])
        free = ~has_letters(parents.used, allowed.shape[1])
        places, letters = np.nonzero(free & allowed[symbol])
        filled = parents.take(places)
        filled.letters[:, symbol] = letters
        filled.used[:] |= np.uint64(1) << letters.astype(np.uint64)
        touched = [row for row in rows if symbol in row.symbols]
        if len(parents):
            filled.scores[:] += _total(filled, touched, unknown) - _total(parents, touched, unknown)[places]
        keys = Keys.joined([keys.take(np.flatnonzero(~lacking)), filled]).best(_KEYS_TO_COMPLETE)
    return keys.distinct()


def _total(keys: Keys, rows: list[Row], unknown: UnknownWords) -> Array:
    return sum((row.copies * row_scores(keys, row, unknown)[0] for row in rows), np.zeros(len(keys)))


def _log_choices(row: Row, strict: bool) -> float:
    """A row with no candidates ends a strict search, so it comes first there, and last otherwise."""
    if not len(choices := row.choices()):
        return -100.0 if strict else 100.0
    return choices.entropy


def _smoothed(counts: Array, fallback: Array) -> Array:
    chances: Array = (counts + 10 * fallback) / (counts.sum(axis=-1, keepdims=True) + 10)
    return chances
