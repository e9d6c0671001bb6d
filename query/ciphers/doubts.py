"""What is a guess in a solution, and what to say when the whole of it is in doubt."""

from collections import Counter
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import regex

from letterbase.db.messages import option
from letterbase.db.text import fold
from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.ciphers.keys import UNSET


def with_guesses(problem: CipherProblem, rivals: list[Solution], count: int, trust: float) -> list[Solution]:
    """The first `count` of `rivals`, which are best first, each with its `guessed` symbols.

    A pair is settled if the rivals that have it hold nearly all the probability, and known words or the
    key's rule vouch for it. Scores count `trust` times over. With no trust, all rivals must agree.
    """
    if not rivals:
        return []
    letters = np.array([problem.letters(each.key) for each in rivals])
    chances = 10 ** (trust * (np.array([each.score for each in rivals]) - rivals[0].score))
    shares = np.array([np.bincount(column, chances, UNSET) for column in letters.T]) / chances.sum()
    enough = problem.language.weights.settled if trust else 1 - 1e-9
    is_open = shares[np.arange(len(shares)), letters[:count]] < enough
    found = []
    for solution, doubted in zip(rivals[:count], is_open.tolist(), strict=True):
        guessed = {*compress(solution.key, doubted), *_mostly_in_unknown_words(solution)} - set(
            problem.givens
        )
        found.append(replace(solution, guessed=[symbol for symbol in solution.key if symbol in guessed]))
    return found


def doubt_notes(problem: CipherProblem, solutions: list[Solution], is_poor: bool) -> list[str]:
    narrow = f"add a letter with {option('givens')} or a word with {option('crib')}"
    language = option("language", "es" if problem.language.lexicon.language == "en" else None)
    if is_poor and solutions and solutions[0].alphabet:
        return [
            f"The best key follows a rule, but reads poorly. For a text in another language, use {language}."
        ]
    if is_poor:
        return [
            f"The best answer is probably nonsense. For a text in another language, use {language}. "
            f"Otherwise check {option('kind')}, start any title with #, or {narrow}. "
            "It may also be no simple substitution."
        ]
    uses = Counter(chain(*map(problem.puzzle.symbols_of, problem.puzzle.rows)))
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
