"""Routes about ciphers."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from letterbase.query.ciphers import CipherRow, SavedPuzzle, Solution
from letterbase.query.defaults import ENGLISH
from letterbase.server.answers import Page, Paging, Strict
from letterbase.server.backend import Served
from letterbase.server.settings import DEFAULT_ROWS, MAX_CIPHER_LENGTH, MAX_ROWS

router = APIRouter(prefix="/cipher", tags=["cipher"])


class PostedCipher(Strict):
    text: str = Field(max_length=MAX_CIPHER_LENGTH, description="The puzzle, as a file would hold it.")
    kind: Literal["auto", "rows", "grid", "text"] = "auto"
    lexicon: str = ENGLISH
    givens: dict[str, str] | list[str] = Field({}, description='Like {"club": "t"} or ["club=t"].')
    no_self: bool = False
    strict: bool = False
    limit: int = Field(DEFAULT_ROWS, ge=0, le=MAX_ROWS)


class Solved(Page[Solution]):
    kind: str = Field(description="How the puzzle was read.")
    notes: list[str]


@router.post("/solve", response_model=Solved)
async def solve(served: Served, body: PostedCipher) -> Response:
    """Solve a puzzle, best key first. Nothing is saved."""
    return await served.search.answer("solve_cipher", **body.model_dump() | {"limit": body.limit or MAX_ROWS})


@router.get("/list", response_model=Page[SavedPuzzle])
def puzzles(served: Served, page: Paging) -> Response:
    """The saved puzzles."""
    return page.of(served.kb.ciphers.list())


@router.get("/show", response_model=Page[Solution])
def solutions(served: Served, page: Paging, puzzle: str) -> Response:
    """A saved puzzle's solutions."""
    return page.of(served.kb.ciphers.solutions(puzzle, limit=page.offset + page.rows + 1))


@router.get("/rows", response_model=Page[CipherRow])
def rows(served: Served, page: Paging, puzzle: str) -> Response:
    """A saved puzzle's words, with their candidates before and after pruning."""
    return page.of(served.kb.ciphers.rows(puzzle))
