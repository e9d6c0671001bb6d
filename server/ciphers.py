"""Routes about ciphers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Base64Bytes, Field

from letterbase import builders
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import AUTO, HintOptions, KindName, MakeOptions, SolveOptions
from letterbase.query.ciphers import CipherRow, Hint, MadePuzzle, PosedPuzzle, SavedPuzzle, Solution
from letterbase.server.pages import Page
from letterbase.server.routes import get, post
from letterbase.server.settings import MAX_CIPHER_LENGTH, Settings
from letterbase.server.statuses import as_http

Text = Annotated[str, Field(max_length=MAX_CIPHER_LENGTH, description="The puzzle, as a file would hold it.")]
Plaintext = Annotated[str | None, Field(max_length=MAX_CIPHER_LENGTH, description="Encipher this instead.")]
FileBytes = Annotated[Base64Bytes, Field(description="The file's bytes, in Base64.")]
FileName = Annotated[str, Field(max_length=255, description="What messages call it.")]
# A parameter of this type widens the option of its name, a list, to take an object too.
Givens = Annotated[dict[str, str] | list[str], Field(description='Like {"club": "t"} or ["club=t"].')]
Cribs = Annotated[str | list[str], Field(description="A word that occurs somewhere, or several.")]


@dataclass(frozen=True)
class Solved:
    rows: Sequence[Solution]
    kind: str
    notes: list[str]


@dataclass(frozen=True)
class Hinted:
    rows: Sequence[Hint]
    kind: str
    notes: list[str]


@dataclass(frozen=True)
class Posed:
    rows: Sequence[PosedPuzzle]
    notes: list[str]


@post("/cipher/solve", queue="search", paging=("limit", "offset"))
def solve(
    kb: KnowledgeBase,
    settings: Settings,
    text: Text,
    options: SolveOptions,
    givens: Givens = {},  # noqa: B006
    crib: Cribs = [],  # noqa: B006
) -> Solved:
    """Solve a puzzle, best key first. `kind` says how it was read. Nothing is saved."""
    result = builders.solve_cipher(kb, text, **vars(options), model=settings.model)
    return Solved(result.solutions, result.puzzle.kind, list(map(as_http, result.notes)))


@post("/cipher/hint", queue="search")
def hint(
    kb: KnowledgeBase,
    settings: Settings,
    text: Text,
    options: HintOptions,
    givens: Givens = {},  # noqa: B006
    crib: Cribs = [],  # noqa: B006
) -> Hinted:
    """Whether a puzzle's best solution is unique, and the fewest givens that would make it so."""
    from letterbase.builders.ciphers.reading import parse_puzzle

    puzzle = parse_puzzle(text, options.kind)
    found = builders.hint_cipher(kb, puzzle, **vars(options), model=settings.model)
    return Hinted([found], puzzle.kind, list(map(as_http, puzzle.notes)))


@post("/cipher/make", queue="search")
def make(kb: KnowledgeBase, options: MakeOptions, text: Plaintext = None) -> list[MadePuzzle]:
    """Make a puzzle with one solution, or encipher a text. The same `seed` gives the same puzzle."""
    from letterbase.builders.ciphers.making import made_puzzle

    return [made_puzzle(kb, text, options)]


@post("/cipher/read", queue="search")
def read_file(file: FileBytes, name: FileName = "The file", kind: KindName = AUTO) -> Posed:
    """A puzzle's file, such as a zipped .jpz or an .xlsx, as the body that `cipher/solve` takes."""
    from letterbase.builders.ciphers.posing import posed_from_file

    posed, notes = posed_from_file(file, name, kind)
    return Posed([posed], list(map(as_http, notes)))


@get("/cipher/read", queue="search")
def read_saved(kb: KnowledgeBase, puzzle: str) -> list[PosedPuzzle]:
    """A saved puzzle with its givens and options, as the body that `cipher/solve` takes."""
    from letterbase.builders.ciphers.posing import posed_from_saved

    return [posed_from_saved(kb, puzzle)]


@get("/cipher/list")
def puzzles(kb: KnowledgeBase) -> list[SavedPuzzle]:
    """The saved puzzles."""
    return kb.ciphers.list()


@get("/cipher/show")
def solutions(kb: KnowledgeBase, page: Page, puzzle: str) -> list[Solution]:
    """A saved puzzle's solutions."""
    return kb.ciphers.solutions(puzzle, limit=page.wanted, offset=page.offset)


@get("/cipher/rows")
def rows(kb: KnowledgeBase, puzzle: str) -> list[CipherRow]:
    """A saved puzzle's words, with their candidates before and after pruning."""
    return kb.ciphers.rows(puzzle)
