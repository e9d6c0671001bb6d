"""Routes about ciphers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from letterbase import builders
from letterbase.query import KnowledgeBase
from letterbase.query.ciphers import CipherRow, SavedPuzzle, Solution
from letterbase.query.defaults import ENGLISH
from letterbase.server.pages import Page
from letterbase.server.routes import get, post
from letterbase.server.settings import MAX_CIPHER_LENGTH
from letterbase.server.statuses import as_http

Text = Annotated[str, Field(max_length=MAX_CIPHER_LENGTH, description="The puzzle, as a file would hold it.")]
Givens = Annotated[dict[str, str] | list[str], Field(description='Like {"club": "t"} or ["club=t"].')]


@dataclass(frozen=True)
class Solved:
    rows: Sequence[Solution]
    kind: str
    notes: list[str]


@post("/cipher/solve", queue="search", paging=("limit",))
def solve(
    kb: KnowledgeBase,
    text: Text,
    kind: Literal["auto", "rows", "grid", "text"] = "auto",
    lexicon: str = ENGLISH,
    givens: Givens = {},  # noqa: B006
    no_self: bool = False,
    strict: bool = False,
) -> Solved:
    """Solve a puzzle, best key first. `kind` says how it was read. Nothing is saved."""
    result = builders.solve_cipher(
        kb, text, kind=kind, lexicon=lexicon, givens=givens, no_self=no_self, strict=strict
    )
    return Solved(result.solutions, result.puzzle.kind, list(map(as_http, result.notes)))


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
