"""Which searches a cipher gets, and how their keys are ranked. Scores are log10 probabilities."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, compress

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.ciphers.keys import Keys, Row, Tier, top_places
from letterbase.builders.ciphers.kinds.text import clause_starts
from letterbase.builders.ciphers.likely_keys import UnknownWords, likely_keys
from letterbase.builders.ciphers.problem import MAX_SOLUTIONS, CipherProblem
from letterbase.builders.ciphers.puzzle import Puzzle
from letterbase.builders.ciphers.word_pairs import context_scores
from letterbase.db.messages import Message, option
from letterbase.db.text import fold, quoted
from letterbase.query.ciphers import CipherRow, Solution

BEST_FEW = 20

_TEXT_BEAM, _GRID_BEAM, _LOOSE_BEAM = 2000, 4000, 20_000
_KEYS_IN_CONTEXT = 400
_UNKNOWN_WORD_PRICE = 2.0
# A low price keeps the right key in the beam when it has many names; a high one finds the fewest.
_PRICES_OUTSIDE_LEXICON = (3.0, 8.0)
# Most setters let no letter stand for itself.
_SELF_PRICE = 1.0


@dataclass(frozen=True)
class CipherResult:
    """A solved puzzle. `solutions` are best first, and `notes` say what a reader of them should know."""

    puzzle: Puzzle
    lexicon: str
    givens: Mapping[str, str]
    no_self: bool
    strict: bool
    exhaustive: bool
    solutions: list[Solution]
    rows: list[CipherRow]
    notes: list[str]


def solve(problem: CipherProblem, strict: bool = False) -> CipherResult:
    notes = list(problem.puzzle.notes)
    if problem.puzzle.kind == "text":
        solutions, exhaustive, rows = _solve_text(problem, strict), False, problem.pruning(Tier.VOCABULARY)
        notes += _plain_lines(problem)
    else:
        (solutions, exhaustive), rows = _solve_exactly(problem, strict, notes), problem.pruning(Tier.LEXICON)
    lexicon = problem.words.lexicon.lexicon
    notes = list(map(Message, notes))
    return CipherResult(
        problem.puzzle, lexicon, problem.givens, problem.no_self, strict, exhaustive, solutions, rows, notes
    )


def _solve_exactly(problem: CipherProblem, strict: bool, notes: list[str]) -> tuple[list[Solution], bool]:
    keys, count = problem.fitting_keys
    if count and count <= MAX_SOLUTIONS:
        return _solutions(problem, keys, exhaustive=True), True
    if count is None:
        likely = likely_keys(
            problem.rows(Tier.LEXICON),
            problem.start,
            problem.allowed,
            _unknown(problem),
            _LOOSE_BEAM,
            strict=True,
        )
        keys = Keys.joined([likely, keys]).distinct()
    if len(keys):
        found = (
            f"{count:,} keys fit" if count else "The search stopped at its limit, with too many keys to try"
        )
        notes.append(f"{found}. These are the best few: narrow it with {option('givens')}.")
        return _solutions(problem, keys.best(MAX_SOLUTIONS // 10))[:BEST_FEW], False

    outcome = "No key makes" if count == 0 else "The search stopped at its limit with no key that makes"
    notes.append(f"{outcome} every row a word of {quoted(problem.words.lexicon.lexicon)}.")
    if nearest := _with_fewest_unknown_words(problem):
        words = zip(problem.puzzle.labels, problem.puzzle.words(nearest[0].key), strict=True)
        blocking = [f"{label} ({word})" for label, word in words if word in nearest[0].unknown_words]
        notes.append(
            f"In the way of the nearest key: {'; '.join(blocking[:10])}{'; …' * (len(blocking) > 10)}."
        )
    return ([], count == 0) if strict else (nearest, False)


def _with_fewest_unknown_words(problem: CipherProblem) -> list[Solution]:
    """The vocabulary only helps to spell the words that the lexicon lacks."""
    found = []
    for price in reversed(_PRICES_OUTSIDE_LEXICON):
        rows = [_priced(row, price) for row in problem.rows(Tier.VOCABULARY)]
        unknown = _unknown(problem, price)
        found.append(likely_keys(rows, problem.start, problem.allowed, unknown, _GRID_BEAM))
    keys = Keys.joined(found).distinct()
    scores, tiers = problem.judge(keys, rows, unknown)
    outside = tiers > Tier.LEXICON
    fewest = np.flatnonzero(outside.sum(axis=1) == outside.sum(axis=1).min(initial=outside.shape[1]))
    return _solutions(problem, replace(keys, scores=scores.sum(axis=1)).take(fewest), outside[fewest])[
        :BEST_FEW
    ]


def _unknown(problem: CipherProblem, extra_price: float = 0.0) -> UnknownWords:
    return UnknownWords(problem.words.letter_model, _UNKNOWN_WORD_PRICE + extra_price)


def _priced(row: Row, price: float) -> Row:
    scores = row.candidates.scores - price * (row.candidates.tiers > Tier.LEXICON)
    return replace(row, candidates=replace(row.candidates, scores=scores).best_first())


def _plain_lines(problem: CipherProblem) -> list[str]:
    """A note for each line that reads as it is among lines that do not: a title or a clue spoils the key."""
    lines = {line: re.findall(r"\w{3,}", fold(line)) for line in problem.puzzle.ciphertext.split("\n")}
    lines = {line: words for line, words in lines.items() if words}
    if len(lines) < 2:
        return []
    query = "SELECT word FROM words WHERE lexicon = ? AND zipf >= 3 AND word IN (SELECT unnest(?))"
    known = {
        word
        for (word,) in problem.snapshot.fetch(
            query, [problem.words.lexicon.lexicon, list(chain(*lines.values()))]
        )
    }
    plain = [line for line, words in lines.items() if sum(len(word) for word in words if word in known) >= 7]
    return [
        f"{quoted(line)} reads as it is. If it is a title or a clue, start it with #."
        for line in plain[:3]
        if len(plain) < len(lines)
    ]


def _solve_text(problem: CipherProblem, strict: bool) -> list[Solution]:
    rows, start, allowed = problem.rows(Tier.VOCABULARY), problem.start, problem.allowed
    unknown = _unknown(problem)
    if strict:
        return _ranked_in_context(
            problem, likely_keys(rows, start, allowed, unknown, _TEXT_BEAM * 4, strict=True), rows, unknown
        )
    solutions = _ranked_in_context(
        problem, likely_keys(rows, start, allowed, unknown, _TEXT_BEAM), rows, unknown
    )
    if solutions and not solutions[0].unknown_words:
        return solutions
    # An unknown word may be a typo, or may have crowded a key with only known words out of the beam.
    # A long text pins its key by sheer length, and needs no wider beam.
    width = max(_TEXT_BEAM // 4, min(_TEXT_BEAM * 3, 100_000 // len(rows)))
    with_typos = problem.rows(Tier.TYPO)
    found = [
        likely_keys(with_typos, start, allowed, unknown, width),
        likely_keys(rows, start, allowed, unknown, width, strict=True),
    ]
    return _ranked_in_context(problem, Keys.joined(found).distinct(), with_typos, unknown)


def _ranked_in_context(
    problem: CipherProblem, keys: Keys, rows: list[Row], unknown: UnknownWords
) -> list[Solution]:
    puzzle = problem.puzzle
    keys = keys.best(max(BEST_FEW, min(_KEYS_IN_CONTEXT, 20_000 // len(puzzle.rows))))
    scores, tiers = problem.judge(keys, rows, unknown)
    totals = scores.sum(axis=1)
    if problem.words.is_english and len(keys):
        texts = [puzzle.words(problem.key(letters)) for letters in keys.letters]
        totals += context_scores(problem.snapshot, texts, clause_starts(puzzle.ciphertext))
    totals -= _SELF_PRICE * problem.is_self[np.arange(len(puzzle.symbols)), keys.letters].any(axis=1)
    best = top_places(totals, 2 * BEST_FEW)
    return _solutions(problem, replace(keys, scores=totals).take(best), tiers[best] > Tier.VOCABULARY)[
        :BEST_FEW
    ]


def _solutions(
    problem: CipherProblem, keys: Keys, is_unknown: Array | None = None, exhaustive: bool = False
) -> list[Solution]:
    found = []
    for place, letters in enumerate(keys.letters):
        key = problem.key(letters)
        unknown = () if is_unknown is None else compress(problem.puzzle.words(key), is_unknown[place])
        plaintext, grid = problem.puzzle.plaintext(key), problem.puzzle.filled_grid(key)
        score = round(float(keys.scores[place]), 4)
        found.append(Solution(0, plaintext, key, exhaustive, score, list(dict.fromkeys(unknown)), grid))
    found.sort(key=lambda solution: (-solution.score, solution.plaintext))
    return [replace(solution, rank=rank) for rank, solution in enumerate(found, 1)]
