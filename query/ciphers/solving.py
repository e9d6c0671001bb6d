"""Solving a cipher: its kind searches for the keys, and the language model scores them."""

from collections.abc import Iterable

from letterbase.db.errors import blaming
from letterbase.db.messages import Message
from letterbase.formats.ciphers import AUTO
from letterbase.query.ciphers.givens import Givens
from letterbase.query.ciphers.language import language_model
from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.reading import PuzzleArgument, as_puzzle
from letterbase.query.ciphers.rows import CipherResult
from letterbase.query.lexicons.rows import ENGLISH, lexicon_in
from letterbase.query.snapshot import Snapshot


def problem_of(
    file: Snapshot,
    puzzle: PuzzleArgument,
    kind: str | None = None,
    lexicon: str | None = None,
    givens: Givens | None = None,
    no_self: bool | None = None,
    language: str | None = None,
    crib: Iterable[str] | None = None,
    model: str | None = None,
) -> CipherProblem:
    with blaming("lexicon" if language is None else "language"):
        words = language_model(
            file, (lexicon or ENGLISH) if language else lexicon_in(file, lexicon).lexicon, language
        )
    with blaming("puzzle"):
        read = as_puzzle(puzzle, kind or AUTO)
    return CipherProblem(read, words, givens or (), bool(no_self), crib or (), model)


def solve(problem: CipherProblem, strict: bool = False) -> CipherResult:
    found = problem.kind.search(problem, strict)
    return CipherResult(
        puzzle=problem.puzzle,
        lexicon=problem.language.lexicon.lexicon,
        givens=problem.givens,
        no_self=problem.no_self,
        strict=strict,
        exhaustive=found.exhaustive,
        solutions=found.solutions,
        rows=problem.in_words(found.solutions).pruning(),
        cribs=tuple(problem.cribs),
        model=problem.model,
        notes=list(map(Message, [*problem.puzzle.notes, *found.notes])),
    )
