"""The search for each kind of cipher. If `strict`, a solution has no unknown word."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.formats.ciphers.prose import CLAUSE_BREAK, clause_starts, spaced, symbols_and_marks
from letterbase.formats.ciphers.puzzle import Puzzle, substituted
from letterbase.query.ciphers.key_space import BEST_FEW, MAX_SOLUTIONS, Found, KeySpace, in_order
from letterbase.query.ciphers.ranking import (
    RIVALS,
    Rival,
    concluded,
    key_rules,
    rivals_among,
    warnings_about,
    with_guesses,
    with_rule,
)
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.arrays import Array, top_places
from letterbase.solvers.ciphers.keys import Keys, Row, Tier
from letterbase.solvers.ciphers.unspaced_keys import Splits, unspaced_keys

_LOOSE_BEAM, _NEAREST_BEAM = 20_000, 4000
_BEAM = 2000
_KEYS_IN_CONTEXT = 400
# Word pairs never make up for this much.
_OUT_OF_REACH = 12.0
# For a text of 100 letters without spaces. A longer one pins its key sooner, and gets fewer.
_UNSPACED_BEAMS, _KEYS_TO_SPLIT = (2000, 30_000), 300
# A text that costs at most this many times the usual is not searched again with a wider beam.
_CONVINCING = 1.12


def _search_rows(space: KeySpace, strict: bool) -> Found:
    """The exact search, and a beam search only where that fails."""
    keys, count = space.fitting_keys
    if count and count <= MAX_SOLUTIONS:
        solutions = with_guesses(space, _with_rules(space, keys, exhaustive=True), count, trust=0)
        return Found(solutions, [], exhaustive=True)
    if count is None:
        likely = space.likely_keys(space.rows(), _LOOSE_BEAM, strict=True)
        keys = Keys.joined([likely, keys]).distinct()
    if len(keys):
        why = f"{count:,} keys fit" if count else "The search stopped at its limit, with too many keys to try"
        note = f"{why}. These are the best few: narrow it with {option('givens')}."
        rivals = _with_rules(space, keys.best(MAX_SOLUTIONS // 10))
        return Found(with_guesses(space, rivals, BEST_FEW, trust=0), [note])

    outcome = "No key makes" if count == 0 else "The search stopped at its limit with no key that makes"
    notes = [f"{outcome} every row a word of {quoted(space.language.lexicon.lexicon)}."]
    if nearest := _with_fewest_unknown_words(space):
        notes.append(_rows_in_the_way(space.puzzle, nearest[0]))
        words = set(space.puzzle.words(nearest[0].key))
        notes += warnings_about(
            space, [], is_poor=not strict and 3 * len(nearest[0].unknown_words) > len(words)
        )
    return Found([], notes, exhaustive=count == 0) if strict else Found(nearest, notes)


def _with_rules(space: KeySpace, keys: Keys, exhaustive: bool = False) -> list[Solution]:
    """The solutions of `keys`, and of any other key that fits and follows a rule, with the rule's gain."""
    rules = key_rules(space)
    solutions = {each.plaintext: each for each in space.solutions(keys, exhaustive=exhaustive)}
    if len(ruled := space.admitted(rules.propose(list(keys.best(1).letters)))):
        ruled, tiers = space.judged(ruled, space.rows())
        fitting = ruled.take(np.flatnonzero((tiers == Tier.LEXICON).all(axis=1)))
        for each in space.solutions(fitting, exhaustive=exhaustive):
            solutions[each.plaintext] = with_rule(space, rules, each)
        return in_order(list(solutions.values()))
    return list(solutions.values())


def _with_fewest_unknown_words(space: KeySpace) -> list[Solution]:
    """The vocabulary only helps to spell the words that the lexicon lacks. The last price ranks the keys."""
    found = []
    for price in space.language.weights.outside_lexicon:
        rows = space.rows(Tier.VOCABULARY, price)
        found.append(space.likely_keys(rows, _NEAREST_BEAM, extra_price=price))
    keys, tiers = space.judged(Keys.joined(found).distinct(), rows, price)
    is_unknown = tiers > Tier.LEXICON
    counts = is_unknown.sum(axis=1)
    fewest = np.flatnonzero(counts == counts.min(initial=tiers.shape[1]))
    rivals = space.solutions(keys.take(fewest), is_unknown[fewest])
    return with_guesses(space, rivals, BEST_FEW, space.language.weights.score_trust)


def _rows_in_the_way(puzzle: Puzzle, nearest: Solution) -> str:
    words = zip(puzzle.labels, puzzle.words(nearest.key), strict=True)
    blocking = [f"{label} ({word})" for label, word in words if word in nearest.unknown_words]
    return f"In the way of the nearest key: {'; '.join(blocking[:10])}{'; …' if blocking[10:] else ''}."


def _search_text(space: KeySpace, strict: bool) -> Found:
    """A beam search that takes in a word at a time."""
    rows = space.rows()
    keys = space.likely_keys(rows, 4 * _BEAM if strict else _BEAM, strict=strict)
    rivals = _rivals(space, rows, strict, keys)
    if not strict and (not rivals or rivals[0].solution.unknown_words):
        # An unknown word may be a typo, or may have crowded a key with only known words out of the beam.
        # A long text pins its key by sheer length, and needs no wider beam.
        width = max(_BEAM // 4, min(_BEAM * 3, 100_000 // len(rows)))
        known_words, rows = space.likely_keys(rows, width, strict=True), space.rows(Tier.TYPO)
        keys = Keys.joined([space.likely_keys(rows, width), known_words]).distinct()
        rivals = _rivals(space, rows, strict, keys)
    return concluded(space, rivals)


def _in_context(space: KeySpace) -> int:
    return max(BEST_FEW, min(_KEYS_IN_CONTEXT, 20_000 // len(space.puzzle.rows)))


def _rivals(space: KeySpace, rows: list[Row], strict: bool, keys: Keys) -> list[Rival]:
    return rivals_among(space, keys.best(_in_context(space)), partial(_scored_texts, space, rows, strict))


def _scored_texts(space: KeySpace, rows: list[Row], strict: bool, keys: Keys) -> list[Solution]:
    """The best of the keys, scored as whole texts."""
    puzzle, language = space.puzzle, space.language
    judged, tiers = space.judged(keys, rows)
    is_unknown = tiers > space.known
    promise = np.where(strict & is_unknown.any(axis=1), -np.inf, judged.scores + keys.scores)
    kept = top_places(promise, _in_context(space))
    is_near = (promise[kept] >= promise[kept[:1]] - _OUT_OF_REACH) | (np.arange(len(kept)) < BEST_FEW)
    kept = kept[is_near & np.isfinite(promise[kept])]
    gains, keys, is_unknown = keys.scores[kept], judged.take(kept), is_unknown[kept]
    starts = clause_starts(puzzle)
    texts = [list(zip(puzzle.words(space.key(letters)), starts, strict=True)) for letters in keys.letters]
    scores = keys.scores + language.context_scores(texts)
    scores -= language.weights.letter_as_itself * space.has_letter_as_itself(keys)
    best = top_places(scores + gains, RIVALS)
    return space.solutions(replace(keys, scores=scores).take(best), is_unknown[best])


def _search_unspaced(space: KeySpace, strict: bool) -> Found:
    """A beam search that sets a symbol at a time. Each key's text is then split into words of its own."""
    numbers = {symbol: place for place, symbol in enumerate(space.puzzle.symbols)}
    text = np.array([numbers[symbol] for symbol in chain(*space.puzzle.rows)])
    read, keys = partial(_scored_splits, space, text, strict), space.start.take(slice(0))
    for width in _UNSPACED_BEAMS:
        found = unspaced_keys(text, space.start, space.allowed, space.language.chain, _fewer(width, text))
        keys = _by_their_words(space, text, strict, Keys.joined([keys, Keys.of(found.letters)]))[0]
        # The neighbours may mend a rare letter, and say how sure each letter is.
        near = [space.admitted(_neighbours(key, len(space.alphabet))) for key in keys.letters[:1]]
        keys = Keys.of(keys.letters[:RIVALS])
        rivals = rivals_among(space, Keys.joined([keys, *near]), read)
        if rivals and rivals[0].solution.score > _CONVINCING * space.language.usual_score(space.puzzle):
            break
    return concluded(space, rivals)


def _fewer(count: int, text: Array) -> int:
    return max(count // 20, count * 100 // max(len(text), 100))


def _neighbours(key: Array, size: int) -> Array:
    """The keys that differ from `key` by a swap of two letters, of which it may use only one."""
    first, second = (each[:, None] for each in np.triu_indices(size, 1))
    swapped: Array = np.where(key == first, second, np.where(key == second, first, key))
    return swapped.astype(np.uint8)


def _by_their_words(space: KeySpace, text: Array, strict: bool, keys: Keys) -> tuple[Keys, Splits]:
    """The `RIVALS` best keys, each with the score and the words of its likeliest split."""
    language, weights = space.language, space.language.weights
    count = _fewer(_KEYS_TO_SPLIT, text)
    keys = keys.distinct().take(slice(4 * count + 800))
    letter_scores = language.chain.letter_scores(keys.letters[:, text])
    likely = top_places(letter_scores.sum(axis=1) + keys.scores, count)
    keys, unknown = keys.take(likely), letter_scores[likely] - weights.unknown_letter
    breaks = [place for place, mark in symbols_and_marks(space.puzzle)[1].items() if mark not in ("'", "’")]
    splits = language.splitter.split(
        keys.letters[:, text], unknown, np.inf if strict else weights.unknown_run, breaks
    )
    scores = splits.scores - weights.letter_as_itself * space.has_letter_as_itself(keys)
    best = top_places(scores + keys.scores, RIVALS)
    best = best[np.isfinite(scores[best])]
    return replace(keys, scores=scores).take(best), splits.take(best)


def _scored_splits(space: KeySpace, text: Array, strict: bool, keys: Keys) -> list[Solution]:
    keys, splits = _by_their_words(space, text, strict, keys)
    written, marks = symbols_and_marks(space.puzzle)
    clauses = {0, *(place for place, mark in marks.items() if CLAUSE_BREAK.search(mark))}
    found = []
    for place, score in enumerate(keys.scores.tolist()):
        key, spans = space.key(keys.letters[place]), splits.words(place)
        letters = "".join(map(space.alphabet.__getitem__, keys.letters[place, text].tolist()))
        words = [(letters[start:end], start in clauses) for start, end, _ in spans]
        unknown = list(dict.fromkeys(letters[start:end] for start, end, is_known in spans if not is_known))
        plaintext = spaced(substituted(written, key), {start for start, _, _ in spans}, marks)
        found.append((words, Solution(0, plaintext, key, False, score, unknown, None)))
    gains = space.language.context_scores([words for words, _ in found])
    return [replace(each, score=each.score + gain) for (_, each), gain in zip(found, gains, strict=True)]


SEARCHES: dict[str, Callable[[KeySpace, bool], Found]] = {
    "rows": _search_rows,
    "grid": _search_rows,
    "text": _search_text,
    "unspaced": _search_unspaced,
}


def search(space: KeySpace, strict: bool = False) -> Found:
    """Choosing among readings solves them, so the winner's result is kept."""
    if strict not in space.found:
        space.found[strict] = SEARCHES[space.puzzle.kind](space, strict)
    return space.found[strict]
