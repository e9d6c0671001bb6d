"""Solving a cipher: its kind searches for the keys, and the language model scores them."""

from collections.abc import Mapping
from dataclasses import dataclass

from letterbase.builders.ciphers.language import language_model
from letterbase.builders.ciphers.problem import CipherProblem
from letterbase.builders.ciphers.puzzle import Puzzle
from letterbase.builders.ciphers.reading import PuzzleArgument, as_puzzle
from letterbase.db.messages import Message
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import Cribs, Givens, SolveOptions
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
    cribs: tuple[str, ...] = ()
    model: str | None = None


def solve_cipher(
    kb: KnowledgeBase,
    puzzle: PuzzleArgument,
    *,
    kind: str = SolveOptions.kind,
    lexicon: str = SolveOptions.lexicon,
    givens: Givens = SolveOptions.givens,
    no_self: bool = SolveOptions.no_self,
    language: str | None = SolveOptions.language,
    crib: Cribs = SolveOptions.crib,
    strict: bool = SolveOptions.strict,
    model: str | None = None,
) -> CipherResult:
    """Solve a puzzle given as its text, as lists of symbols, or as what `read_puzzle` returns.

        solve_cipher(kb, "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao.").solutions[0]

    `givens` is like `{"club": "t"}` or `["club=t"]`. `crib` is a word that occurs somewhere, or several.
    `language`, such as `"es"`, takes wordfreq's words in place of a lexicon's. `no_self` forbids a letter
    standing for itself, and `strict` forbids unknown words. `model` is the name or folder of a causal
    language model, which rescores close rivals. Nothing is written: see `save_cipher`.
    """
    words = language_model(snapshot_of(kb), lexicon, language)
    return solve(CipherProblem(as_puzzle(puzzle, kind), words, givens, no_self, crib, model), strict)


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
