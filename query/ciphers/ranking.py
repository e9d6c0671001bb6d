"""From keys to ranked solutions: what a key's rule gains, a model's view, and which letters are guesses."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
import regex

from letterbase.db.messages import option
from letterbase.db.text import fold
from letterbase.query.ciphers.key_space import BEST_FEW, Found, KeySpace, in_order
from letterbase.query.ciphers.rescoring import rescored
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.ciphers.key_rules import KeyRules
from letterbase.solvers.ciphers.keys import UNSET, Keys

# How many keys are scored as whole texts.
RIVALS = 40

# Turns keys into solutions that are scored by their text alone. The keys' own scores help to choose them.
Scorer = Callable[[Keys], list[Solution]]

_KEYS_TO_EXPLAIN = 4


class Rival(NamedTuple):
    """A solution whose score includes what its key's rule gains, and its score without that."""

    solution: Solution
    text_score: float


def rivals_among(space: KeySpace, keys: Keys, score: Scorer) -> list[Rival]:
    """The best of `keys`, which come best first, and of the keys that follow a rule."""
    rules = key_rules(space)
    ruled = space.admitted(rules.propose(list(keys.letters[:_KEYS_TO_EXPLAIN])))
    gains = [_gain(space, rules.proposed_evidence(key)) for key in ruled.letters]
    ruled = replace(ruled, scores=np.array(gains))
    solutions = score(Keys.joined([ruled, Keys.of(keys.letters)]).distinct())
    rivals = [Rival(with_rule(space, rules, each), each.score) for each in solutions]
    return sorted(rivals, key=lambda rival: -rival.solution.score)


def concluded(space: KeySpace, rivals: list[Rival]) -> Found:
    if not rivals:
        return Found([], [])
    solutions, text_scores = [each.solution for each in rivals], [each.text_score for each in rivals]
    weights = space.language.weights
    least = weights.nonsense * space.language.usual_score(space.puzzle) - weights.nonsense_slack
    is_poor = text_scores[0] < least
    # A rule vouches for its key, however oddly the text is spelt.
    is_nonsense = is_poor and not solutions[0].alphabet
    if space.model is not None:
        solutions = rescored(solutions, text_scores, space.model, weights)
    solutions = with_guesses(
        space, in_order(solutions), BEST_FEW, 0.0 if is_nonsense else weights.score_trust
    )
    return Found(solutions, warnings_about(space, solutions, is_poor), is_poor=is_poor)


def key_rules(space: KeySpace) -> KeyRules:
    uses = Counter(chain(*map(space.puzzle.symbols_of, space.puzzle.rows)))
    return KeyRules(space.alphabet, uses, lambda: space.language.keywords)


def with_rule(space: KeySpace, rules: KeyRules, solution: Solution) -> Solution:
    """With what its key gains by its likeliest rule, and that rule's name unless it may be a fluke."""
    rule, evidence = rules.likeliest(space.letters(solution.key))
    solution = replace(solution, score=solution.score + _gain(space, evidence))
    if evidence < space.language.weights.rule_to_report:
        return solution
    return replace(solution, alphabet=rule.alphabet, keyword=rule.keyword)


def _gain(space: KeySpace, evidence: float) -> float:
    weights = space.language.weights
    return evidence - (1 - weights.rule_beyond) * max(0.0, evidence - weights.rule_trusted)


def with_guesses(space: KeySpace, rivals: list[Solution], count: int, trust: float) -> list[Solution]:
    """The first `count` of `rivals`, which are best first, each with its `guessed` symbols.

    A pair is settled if the rivals that have it hold nearly all the probability, and known words or the
    key's rule vouch for it. Scores count `trust` times over. With no trust, all rivals must agree.
    """
    if not rivals:
        return []
    letters = np.array([space.letters(each.key) for each in rivals])
    chances = 10 ** (trust * (np.array([each.score for each in rivals]) - rivals[0].score))
    shares = np.array([np.bincount(column, chances, UNSET) for column in letters.T]) / chances.sum()
    enough = space.language.weights.settled if trust else 1 - 1e-9
    is_open = shares[np.arange(len(shares)), letters[:count]] < enough
    found = []
    for solution, doubted in zip(rivals[:count], is_open.tolist(), strict=True):
        guessed = {*compress(solution.key, doubted), *_mostly_in_unknown_words(solution)} - set(space.givens)
        found.append(replace(solution, guessed=[symbol for symbol in solution.key if symbol in guessed]))
    return found


def warnings_about(space: KeySpace, solutions: list[Solution], is_poor: bool) -> list[str]:
    narrow = f"add a letter with {option('givens')} or a word with {option('crib')}"
    language = option("language", "es" if space.language.lexicon.language == "en" else None)
    if is_poor and solutions and solutions[0].alphabet:
        return [
            f"The best key follows a rule, but reads poorly. For a text in another language, use {language}."
        ]
    if is_poor:
        return [
            f"The best answer is probably nonsense. For a text in another language, use {language}. "
            f"Otherwise check {option('kind')}, or {narrow}. "
            "It may also be no simple substitution."
        ]
    uses = Counter(chain(*map(space.puzzle.symbols_of, space.puzzle.rows)))
    if solutions and 2 * sum(map(uses.__getitem__, solutions[0].guessed)) > uses.total():
        return [
            f"Most of the best answer is a guess, and may be nonsense. To settle it, {narrow}, "
            f"or name another language with {option('language')}."
        ]
    return []


def _mostly_in_unknown_words(solution: Solution) -> list[str]:
    if not solution.unknown_words or solution.keyword or solution.alphabet in ("caesar", "atbash", "affine"):
        return []
    words = regex.findall(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*", fold(solution.plaintext).replace("’", "'"))
    uses, unknown = Counter("".join(words)), set(solution.unknown_words)
    unvouched = Counter("".join(word for word in words if word in unknown))
    return [symbol for symbol, letter in solution.key.items() if 2 * unvouched[letter] > uses[letter]]
