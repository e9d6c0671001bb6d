"""From the keys of enciphered prose to its solutions: their rules, a model's view, and the doubts."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from letterbase.query.ciphers.doubts import doubt_notes, with_guesses
from letterbase.query.ciphers.problem import BEST_FEW, CipherProblem, in_order
from letterbase.query.ciphers.puzzle import Found
from letterbase.query.ciphers.rescoring import rescored
from letterbase.query.ciphers.rows import Solution
from letterbase.query.ciphers.structure import Rules
from letterbase.solvers.ciphers.keys import Keys

# How many keys a kind reads as whole texts.
RIVALS = 40

# Reads the best keys, and scores them by their text alone. To choose them, it adds the scores they came with.
Reader = Callable[[Keys], list[Solution]]

_KEYS_TO_EXPLAIN = 4


class Rival(NamedTuple):
    """A solution whose score includes what its key's rule gains, and its score without that."""

    solution: Solution
    text_score: float


def rivals_among(problem: CipherProblem, keys: Keys, read: Reader) -> list[Rival]:
    """The best of `keys`, which come best first, and of the keys that follow a rule."""
    rules = Rules(problem)
    ruled = problem.admitted(rules.propose(list(keys.letters[:_KEYS_TO_EXPLAIN])))
    ruled = replace(ruled, scores=np.array(list(map(rules.proposed_gain, ruled.letters))))
    readings = read(Keys.joined([ruled, Keys.of(keys.letters)]).distinct())
    rivals = [Rival(rules.applied_to(each), each.score) for each in readings]
    return sorted(rivals, key=lambda rival: -rival.solution.score)


def concluded(problem: CipherProblem, rivals: list[Rival]) -> Found:
    if not rivals:
        return Found([], [])
    solutions, text_scores = [each.solution for each in rivals], [each.text_score for each in rivals]
    weights = problem.language.weights
    least = weights.nonsense * problem.language.usual_score(problem.puzzle) - weights.nonsense_slack
    is_poor = text_scores[0] < least
    # A rule vouches for its key, however oddly the text is spelt.
    is_nonsense = is_poor and not solutions[0].alphabet
    if problem.model is not None:
        solutions = rescored(solutions, text_scores, problem.model, weights)
    solutions = with_guesses(
        problem, in_order(solutions), BEST_FEW, 0.0 if is_nonsense else weights.score_trust
    )
    return Found(solutions, doubt_notes(problem, solutions, is_poor))
