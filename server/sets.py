"""Routes about sets of words."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from letterbase import builders
from letterbase.query import KnowledgeBase
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import BuiltShape, EvolutionRun, Generation, SetCount, WordSet
from letterbase.server.pages import Page
from letterbase.server.routes import get

Shape = Annotated[str, Field(description="4x6 is four words of six letters; or 5,6,6,7.")]


@get("/sets", queue="search")
def sets(
    kb: KnowledgeBase, narrow: SetFilter, page: Page, lexicon: str = ENGLISH, shape: Shape = FIVE_BY_FIVE
) -> Iterator[WordSet]:
    """Sets of words that share no letter, most familiar first. A shape that is not stored is searched."""
    return builders.list_sets(kb, lexicon, shape, narrow=narrow, limit=page.wanted, offset=page.offset)


@get("/sets/count", queue="search")
def count_sets(
    kb: KnowledgeBase, narrow: SetFilter, lexicon: str = ENGLISH, shape: Shape = FIVE_BY_FIVE
) -> list[SetCount]:
    """The exact number of sets."""
    return [builders.count_sets(kb, lexicon, shape, narrow=narrow)]


@get("/sets/shapes")
def shapes(kb: KnowledgeBase) -> list[BuiltShape]:
    """The searches that are stored."""
    return kb.sets.shapes()


@get("/sets/runs")
def runs(kb: KnowledgeBase) -> list[EvolutionRun]:
    """The stored runs of the genetic search."""
    return kb.sets.runs()


@get("/sets/runs/{run}")
def generations(kb: KnowledgeBase, run: int) -> list[Generation]:
    """The best and mean fitness of each generation of a run."""
    return kb.sets.generations(run)
