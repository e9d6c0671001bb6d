"""Routes about sets of words."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import BuiltShape, EvolutionRun, Generation, SetCount, WordSet
from letterbase.server.answers import Page, Paged, Paging, Strict
from letterbase.server.backend import Served
from letterbase.server.parameters import model_of

router = APIRouter(tags=["sets"])


class SetSearch(model_of(SetFilter, Strict)):  # type: ignore[misc]
    lexicon: str = ENGLISH
    shape: str = Field(FIVE_BY_FIVE, description="4x6 is four words of six letters; or 5,6,6,7.")


class PagedSetSearch(SetSearch, Paged):
    pass


@router.get("/sets", response_model=Page[WordSet])
async def sets(served: Served, search: Annotated[PagedSetSearch, Query()]) -> Response:
    """Sets of words that share no letter, most familiar first. A shape that is not stored is searched."""
    return await served.search.answer("list_sets", **search.model_dump() | {"limit": search.rows})


@router.get("/sets/count", response_model=Page[SetCount])
async def count_sets(served: Served, search: Annotated[SetSearch, Query()]) -> Response:
    """The exact number of sets."""
    return await served.search.answer("count_sets", **search.model_dump())


@router.get("/sets/shapes", response_model=Page[BuiltShape])
def shapes(served: Served, page: Paging) -> Response:
    """The searches that are stored."""
    return page.of(served.kb.sets.shapes())


@router.get("/sets/runs", response_model=Page[EvolutionRun])
def runs(served: Served, page: Paging) -> Response:
    """The stored runs of the genetic search."""
    return page.of(served.kb.sets.runs())


@router.get("/sets/runs/{run}", response_model=Page[Generation])
def generations(served: Served, page: Paging, run: int) -> Response:
    """The best and mean fitness of each generation of a run."""
    return page.of(served.kb.sets.generations(run))
