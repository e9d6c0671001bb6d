"""The likeliest keys of a text without spaces, by a beam search that sets one symbol at a time.

Each letter is scored by the longest run of known letters before it, so the next symbol is the one that
completes the most runs. Here the language has the words `cab` and `bad`:

>>> from letterbase.solvers.ciphers.keys import spelled
>>> from letterbase.solvers.ciphers.letter_grams import count_grams
>>> chain = LetterChain(count_grams(np.array(["cab", "bad"], dtype=object), np.array([7.0, 7.0])), "abcd")
>>> text, start = np.array([0, 1, 2, 2, 1, 3]), Keys.of(np.full((1, 4), UNSET, dtype=np.uint8))
>>> spelled(unspaced_keys(text, start, np.ones((4, 4), dtype=bool), chain, width=10))[0]
'cabd'

Each key's letters are then parted into their likeliest words, for many keys at once:

>>> splitter = Splitter(np.array(["a", "cab", "bad"], dtype=object), np.array([7.0, 5.0, 6.0]), "abcd")
>>> texts = np.array([[0, 1, 0, 3, 2, 0, 1]], dtype=np.uint8)
>>> splitter.split(texts, unknown=np.full(texts.shape, -9.0), price=5, breaks=[]).words(0)
[(0, 1, True), (1, 4, True), (4, 7, True)]
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, has_letters, run_starts, top_places
from letterbase.solvers.ciphers.keys import UNSET, Keys
from letterbase.solvers.ciphers.letter_grams import COST_STEP, LetterChain, in_prose

# How much of the least that its unset symbols could cost a key is charged in advance.
_OUTLOOK = 0.8
_LONGEST = 24
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 23


def unspaced_keys(text: Array, start: Keys, allowed: Array, chain: LetterChain, width: int) -> Keys:
    """Complete keys that extend one of `start`, best first. `text` is the symbols in order."""
    uses = np.bincount(text)
    choices = _choices(start, allowed)
    width = max(width, 2 * len(start))
    letters = np.zeros((len(uses), len(start)), dtype=np.int32)
    origins, costs = np.arange(len(start)), np.zeros(len(start), dtype=np.int32)
    # Every key has as many free letters as any other. They are kept commonest first.
    free = np.tile(np.argsort(chain.costs[0], kind="stable").astype(np.int32), (len(start), 1))
    is_set = np.zeros(len(uses), dtype=bool)
    for symbol in _order(text, (start.letters != UNSET).all(axis=0), chain.order):
        totals = costs[:, None] + _added_costs(text, is_set, symbol, letters, free, chain)
        is_set[symbol] = True
        promise = -totals - _OUTLOOK * _least_costs(chain.costs[0].take(free), uses[~is_set])
        if not choices[:, symbol].all():
            promise[~choices[origins[:, None], symbol, free]] = -np.inf
        best = top_places(promise.ravel(), width)
        parents, places = np.divmod(best[np.isfinite(promise.ravel()[best])], free.shape[1])
        letters, origins, costs = letters.take(parents, axis=1), origins[parents], totals[parents, places]
        letters[symbol] = free[parents, places]
        free = free[parents][np.arange(free.shape[1]) != places[:, None]].reshape(
            len(parents), free.shape[1] - 1
        )
    keys = Keys.of(np.ascontiguousarray(letters.T, dtype=np.uint8))
    return Keys(keys.letters, keys.used, -COST_STEP * costs)


def _choices(start: Keys, allowed: Array) -> Array:
    """`choices[key, symbol, letter]`: whether that start may come to have the pair."""
    size, letters = allowed.shape[1], start.letters[:, :, None]
    is_free = ~has_letters(start.used, size)[:, None]
    return np.where(letters == UNSET, allowed & is_free, letters == np.arange(size))


def _known_runs(known: Array, order: int) -> Array:
    """How many known letters, up to `order`, end at each place. The last axis is the places."""
    places = np.arange(known.shape[-1])
    runs: Array = np.minimum(places - np.maximum.accumulate(np.where(known, -1, places), axis=-1), order)
    return runs


def _order(text: Array, is_given: Array, order: int) -> list[int]:
    symbols = np.arange(len(is_given))
    chosen: list[int] = np.flatnonzero(is_given).tolist()
    worth = np.array([0, 1, 2, 3.5, 5, 6])
    while len(chosen) < len(symbols):
        gains = worth[_known_runs(np.isin(text, chosen) | (text == symbols[:, None]), order)].sum(axis=1)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
    return chosen


def _added_costs(
    text: Array, is_set: Array, symbol: int, letters: Array, free: Array, chain: LetterChain
) -> Array:
    """What each key's cost grows by when `symbol` takes each of its free letters."""
    before = _known_runs(is_set[text], chain.order)
    after = _known_runs(is_set[text] | (text == symbol), chain.order)
    changes: Counter[tuple[int, ...]] = Counter()
    for place in np.flatnonzero(before != after).tolist():
        changes[tuple(text[place + 1 - after[place] : place + 1].tolist())] += 1
        changes[tuple(text[place + 1 - before[place] : place + 1].tolist())] -= 1
    del changes[()]
    added, dropped = np.zeros(free.shape, dtype=np.int32), np.zeros(len(free), dtype=np.int32)
    for run, copies in changes.items():
        known, weight = np.zeros(len(free), dtype=np.int32), 0
        for each in run:
            known = known * chain.size + letters[each]
            weight = weight * chain.size + (each == symbol)
        # The new symbol's letter is still 0 in `letters`.
        costs = chain.costs[len(run) - 1].take(known[:, None] + weight * free if weight else known)
        total = added if weight else dropped
        total += costs if copies == 1 else costs * np.int32(copies)
    return added + dropped[:, None]


def _least_costs(free_costs: Array, uses: Array) -> Array:
    """For each free letter that is taken next: the cost if the commonest symbols get the commonest left."""
    counts = np.zeros(free_costs.shape[1], dtype=np.float32)
    counts[: len(uses)] = np.sort(uses)[::-1]
    places = np.arange(len(counts))
    # Those after the taken letter each move up a place.
    weights = np.where(places[:, None] < places, counts[:, None], np.roll(counts, 1)[:, None])
    np.fill_diagonal(weights, 0)
    costs: Array = free_costs.astype(np.float32) @ weights
    return costs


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
