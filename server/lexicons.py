"""Routes about lexicons and their words. The parameters are the CLI's options."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from letterbase.query.lexicons.questions import ENGLISH
from letterbase.query.lexicons.rows import Lexicon, Word
from letterbase.server.answers import Page, Paged, Paging
from letterbase.server.backend import Served

router = APIRouter(tags=["words"])


class WordSearch(Paged):
    lexicon: str = ENGLISH
    length: int | None = Field(None, ge=1)
    min_length: int | None = Field(None, ge=1)
    max_length: int | None = Field(None, ge=1)
    wildcard: str | None = Field(None, description="Like f???d: ? is one letter, * any number.")
    regex: str | None = Field(None, description="RE2, matching anywhere.")
    pattern: str | None = Field(None, description="Like ABCDD.")
    anagram: str | None = Field(None, description="Uses all these letters; ? is a blank.")
    subanagram: str | None = Field(None, description="Uses some of these letters; ? is a blank.")
    has: str | None = Field(None, description="Has all these letters.")
    lacks: str | None = Field(None, description="Has none of these letters.")
    no_repeats: bool = False
    disjoint_from: list[str] = Field([], description="Words to share no letter with.")
    min_zipf: float | None = None
    in_lexicon: str | None = None
    not_in_lexicon: str | None = None


@router.get("/lexicons", response_model=Page[Lexicon])
def lexicons(served: Served, page: Paging) -> Response:
    """The lexicons in the file."""
    return page.of(served.kb.words.lexicons())


@router.get("/words", response_model=Page[Word])
async def words(served: Served, search: Annotated[WordSearch, Query()]) -> Response:
    """The words that pass every filter, commonest first."""
    return await served.search.answer("words", **search.model_dump() | {"limit": search.rows})
