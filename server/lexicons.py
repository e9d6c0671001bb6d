"""Routes about lexicons and their words. The parameters are the CLI's options."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from letterbase.query.lexicons.filters import WordSearch
from letterbase.query.lexicons.rows import Lexicon, Word
from letterbase.server.answers import Page, Paged, Paging
from letterbase.server.backend import Served
from letterbase.server.parameters import model_of

router = APIRouter(tags=["words"])


WordParameters = model_of(WordSearch, Paged)


@router.get("/lexicons", response_model=Page[Lexicon])
def lexicons(served: Served, page: Paging) -> Response:
    """The lexicons in the file."""
    return page.of(served.kb.words.lexicons())


@router.get("/words", response_model=Page[Word])
async def words(served: Served, search: Annotated[WordParameters, Query()]) -> Response:  # type: ignore[valid-type]
    """The words that pass every filter, commonest first."""
    asked: Paged = search
    return await served.search.answer("words", **asked.model_dump() | {"limit": asked.rows})
