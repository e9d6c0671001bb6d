"""Rows of symbols, a word each. They get the exact search, and a beam search only where that fails."""

import numpy as np
import regex

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.ciphers.doubts import doubt_notes, with_guesses
from letterbase.query.ciphers.problem import BEST_FEW, MAX_SOLUTIONS, CipherProblem, in_order
from letterbase.query.ciphers.puzzle import Found, Kind, Puzzle
from letterbase.query.ciphers.reading import Source
from letterbase.query.ciphers.rows import Solution
from letterbase.query.ciphers.structure import Rules
from letterbase.solvers.ciphers.keys import Keys, Tier

_LONGEST_LIKELY_WORD = 20
_MOST_DISTINCT_SHARE = 0.6
_LOOSE_BEAM, _NEAREST_BEAM = 20_000, 4000


class Rows(Kind):
    known = Tier.LEXICON

    def is_likely(self, source: Source) -> bool:
        table = source.table
        symbols, separator = table.symbols, table.separator
        has_names = any(regex.search(r"\p{L}{2}", symbol) for symbol in symbols)
        if not has_names or separator in ("[", "\t"):
            is_letters = not separator and all(map(str.isalpha, symbols))
            return not is_letters or max(map(len, table.cells), default=0) <= _LONGEST_LIKELY_WORD
        is_one_clause = separator == "," and len(table.cells) == 1
        if separator != " " and not is_one_clause and not any(" " in symbol for symbol in symbols):
            return True
        return len(table.cells) > 1 and len(set(symbols)) <= _MOST_DISTINCT_SHARE * len(symbols)

    def read(self, source: Source) -> Puzzle:
        rows, labels, notes = [], [], source.table.notes
        for label, cells in zip(source.table.labels, source.table.cells, strict=True):
            if filled := [place for place, cell in enumerate(cells) if cell]:
                if filled[-1] - filled[0] >= len(filled):
                    raise InputError(
                        f"{label.capitalize()} has an empty cell inside its word. "
                        f"Fill it, or use {option('kind', 'grid')}."
                    )
                rows.append(tuple(filter(None, cells)))
                labels.append(label)
        if len(rows) > 4 and set(rows[0]).isdisjoint(symbol for row in rows[1:] for symbol in row):
            first = labels[0].capitalize()
            notes += (f"{first} shares no symbol with the rest. If it is a title, start it with #.",)
        return Puzzle("rows", rows, labels, "\n".join(map(" ".join, rows)), notes=notes)

    def search(self, problem: CipherProblem, strict: bool) -> Found:
        keys, count = problem.fitting_keys
        if count and count <= MAX_SOLUTIONS:
            solutions = with_guesses(problem, _with_rules(problem, keys, exhaustive=True), count, trust=0)
            return Found(solutions, [], exhaustive=True)
        if count is None:
            likely = problem.likely_keys(problem.rows(), _LOOSE_BEAM, strict=True)
            keys = Keys.joined([likely, keys]).distinct()
        if len(keys):
            why = (
                f"{count:,} keys fit"
                if count
                else "The search stopped at its limit, with too many keys to try"
            )
            note = f"{why}. These are the best few: narrow it with {option('givens')}."
            rivals = _with_rules(problem, keys.best(MAX_SOLUTIONS // 10))
            return Found(with_guesses(problem, rivals, BEST_FEW, trust=0), [note])

        outcome = "No key makes" if count == 0 else "The search stopped at its limit with no key that makes"
        notes = [f"{outcome} every row a word of {quoted(problem.language.lexicon.lexicon)}."]
        if nearest := _with_fewest_unknown_words(problem):
            notes.append(_rows_in_the_way(problem.puzzle, nearest[0]))
            words = set(problem.puzzle.words(nearest[0].key))
            notes += doubt_notes(
                problem, [], is_poor=not strict and 3 * len(nearest[0].unknown_words) > len(words)
            )
        return Found([], notes, exhaustive=count == 0) if strict else Found(nearest, notes)


KIND = Rows()


def _with_rules(problem: CipherProblem, keys: Keys, exhaustive: bool = False) -> list[Solution]:
    """The solutions of `keys`, and of any other key that fits and follows a rule, with the rule's gain."""
    rules = Rules(problem)
    solutions = {each.plaintext: each for each in problem.solutions(keys, exhaustive=exhaustive)}
    if len(ruled := problem.admitted(rules.propose(list(keys.best(1).letters)))):
        ruled, tiers = problem.judged(ruled, problem.rows())
        fitting = ruled.take(np.flatnonzero((tiers == Tier.LEXICON).all(axis=1)))
        for each in problem.solutions(fitting, exhaustive=exhaustive):
            solutions[each.plaintext] = rules.applied_to(each)
        return in_order(list(solutions.values()))
    return list(solutions.values())


def _with_fewest_unknown_words(problem: CipherProblem) -> list[Solution]:
    """The vocabulary only helps to spell the words that the lexicon lacks. The last price ranks the keys."""
    found = []
    for price in problem.language.weights.outside_lexicon:
        rows = problem.rows(Tier.VOCABULARY, price)
        found.append(problem.likely_keys(rows, _NEAREST_BEAM, extra_price=price))
    keys, tiers = problem.judged(Keys.joined(found).distinct(), rows, price)
    is_unknown = tiers > Tier.LEXICON
    counts = is_unknown.sum(axis=1)
    fewest = np.flatnonzero(counts == counts.min(initial=tiers.shape[1]))
    rivals = problem.solutions(keys.take(fewest), is_unknown[fewest])
    return with_guesses(problem, rivals, BEST_FEW, problem.language.weights.score_trust)


def _rows_in_the_way(puzzle: Puzzle, nearest: Solution) -> str:
    words = zip(puzzle.labels, puzzle.words(nearest.key), strict=True)
    blocking = [f"{label} ({word})" for label, word in words if word in nearest.unknown_words]
    return f"In the way of the nearest key: {'; '.join(blocking[:10])}{'; …' * (len(blocking) > 10)}."
