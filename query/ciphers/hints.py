"""For those who set ciphers: whether a solution is unique, and the givens that make it so."""

from dataclasses import replace
from itertools import compress

import numpy as np

from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.rows import Hint
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.exact_keys import Steps
from letterbase.solvers.ciphers.fewest_givens import fewest_givens
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys

MAX_PROOF_STEPS = 60_000_000


def hint(problem: CipherProblem) -> Hint:
    found, notes = replace(_hint(problem), kind=problem.puzzle.kind), list(problem.puzzle.notes)
    if found.solutions == 0:
        notes.append("No key makes every word a known one. Solving it shows the unknown words.")
    if not found.fewest:
        notes.append("These givens are enough, but are not proved to be the fewest.")
    return found.noting(notes)


def _hint(problem: CipherProblem) -> Hint:
    solutions = problem.kind.search(problem, strict=False).solutions
    problem = problem.in_words(solutions)
    fitting, count = problem.fitting_keys
    if not solutions or set(solutions[0].unknown_words) == set(problem.puzzle.words(solutions[0].key)):
        return Hint(False, count, {}, None)

    best = solutions[0]
    if count == 1 and not best.unknown_words:
        return Hint(True, count, {}, best.plaintext)
    needed, fewest = _telling_symbols(problem, problem.letters(best.key), fitting)
    return Hint(False, count, dict(compress(best.key.items(), needed)), best.plaintext, fewest)


def _telling_symbols(problem: CipherProblem, key: Array, fitting: Keys) -> tuple[Array, bool]:
    """Whether to give each symbol, and whether those are proved the fewest.

    An unknown word rules out no key, so the symbols that only such words have are all given. The
    proof takes no account of cribs, so with one, fewer givens might do.
    """
    known = [row for row in problem.rows() if len(Join(Keys.of(key[None]), row).pairs()[0])]
    is_loose = problem.given.letters[0] == UNSET
    is_loose[np.concatenate([row.symbols for row in known])] = False
    start = Keys.of(np.where(is_loose, key, problem.given.letters))
    met = fitting.take(np.flatnonzero((fitting.letters == key)[:, is_loose].all(axis=1)))
    chosen, fewest = fewest_givens(known, start, key, met, Steps(MAX_PROOF_STEPS))
    return is_loose | np.isin(
        np.arange(len(key)), chosen
    ), fewest and not is_loose.any() and not problem.cribs
