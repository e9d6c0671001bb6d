"""The likeliest keys of a text without spaces, by a beam search that sets one symbol at a time.

Each letter is scored by the longest run of known letters before it, so the next symbol is the one that
completes the most runs. Here the language has the words `cab` and `bad`:

>>> from letterbase.solvers.ciphers.keys import spelled
>>> from letterbase.solvers.ciphers.letter_grams import count_grams
>>> chain = LetterChain(count_grams(np.array(["cab", "bad"], dtype=object), np.array([7.0, 7.0])), "abcd")
>>> text, start = np.array([0, 1, 2, 2, 1, 3]), Keys.of(np.full((1, 4), UNSET, dtype=np.uint8))
>>> spelled(unspaced_keys(text, start, np.ones((4, 4), dtype=bool), chain, width=10))[0]
'cabd'
"""

from collections import Counter

import numpy as np

from letterbase.solvers.arrays import Array, has_letters, top_places
from letterbase.solvers.ciphers.keys import UNSET, Keys
from letterbase.solvers.ciphers.letter_grams import COST_STEP, LetterChain

# How much of the least that its unset symbols could cost a key is charged in advance.
_OUTLOOK = 0.8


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
