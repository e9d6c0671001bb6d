"""Solving a cipher: its kind searches for the keys, and the language model scores them."""

from collections.abc import Mapping
from dataclasses import dataclass

from letterbase.builders.ciphers.language import LanguageModel
from letterbase.builders.ciphers.problem import CipherProblem
from letterbase.builders.ciphers.puzzle import Puzzle
from letterbase.builders.ciphers.reading import PuzzleArgument, as_puzzle
from letterbase.db.messages import Message
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import Givens, SolveOptions
from letterbase.query.ciphers import CipherRow, Solution
from letterbase.query.knowledge_base import snapshot_of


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


def solve_cipher(
    kb: KnowledgeBase,
    puzzle: PuzzleArgument,
    *,
    kind: str = SolveOptions.kind,
    lexicon: str = SolveOptions.lexicon,
    givens: Givens = SolveOptions.givens,
    no_self: bool = SolveOptions.no_self,
    strict: bool = SolveOptions.strict,
) -> CipherResult:
    """Solve a puzzle given as its text, as lists of symbols, or as what `read_puzzle` returns.

        solve_cipher(kb, "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao.").solutions[0]

    `givens` is like `{"club": "t"}` or `["club=t"]`. `no_self` forbids a letter standing for itself,
    and `strict` forbids unknown words. Nothing is written: see `save_cipher`.
    """
    language = LanguageModel(snapshot_of(kb), lexicon)
    return solve(CipherProblem(as_puzzle(puzzle, kind), language, givens, no_self), strict)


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
        rows=problem.pruning(),
        notes=list(map(Message, [*problem.puzzle.notes, *found.notes])),
    )
