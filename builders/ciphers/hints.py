"""For those who set ciphers: whether a solution is unique, and the givens that make it so."""

from itertools import compress

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.ciphers.exact_keys import Steps
from letterbase.builders.ciphers.fewest_givens import fewest_givens
from letterbase.builders.ciphers.keys import UNSET, Join, Keys
from letterbase.builders.ciphers.language import language_model
from letterbase.builders.ciphers.problem import CipherProblem
from letterbase.builders.ciphers.reading import PuzzleArgument, as_puzzle
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import Cribs, Givens, HintOptions
from letterbase.query.ciphers import Hint
from letterbase.query.knowledge_base import snapshot_of

__all__ = ["Hint", "hint_cipher"]

MAX_PROOF_STEPS = 60_000_000


def hint_cipher(
    kb: KnowledgeBase,
    puzzle: PuzzleArgument,
    *,
    kind: str = HintOptions.kind,
    lexicon: str = HintOptions.lexicon,
    givens: Givens = HintOptions.givens,
    no_self: bool = HintOptions.no_self,
    language: str | None = HintOptions.language,
    crib: Cribs = HintOptions.crib,
    model: str | None = None,
) -> Hint:
    """Whether one key alone makes every word a known one, and the givens that single out the best key of
    `solve_cipher`. To aim at another key, give some of it. A text without spaces is taken with the word
    breaks of that key.
    """
    words = language_model(snapshot_of(kb), lexicon, language)
    problem = CipherProblem(as_puzzle(puzzle, kind), words, givens, no_self, crib, model)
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
