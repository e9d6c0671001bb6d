"""Routes about sets of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from letterbase import builders
from letterbase.query import KnowledgeBase
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE, THREE_BY_FIVE, Statistic
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import (
    BuiltShape,
    EvolutionRun,
    Generation,
    NamedSearch,
    NearMiss,
    Opener,
    SetCount,
    UnusedInSets,
    WordInSets,
    WordSet,
)
from letterbase.server.pages import Page
from letterbase.server.routes import get
from letterbase.server.statuses import as_http

Shape = Annotated[str, Field(description="4x6 is four words of six letters; or 5,6,6,7; or pangram.")]
Name = Annotated[str | None, Field(description="A stored search, in place of a lexicon and shape.")]
Against = Annotated[str | None, Field(description="The lexicon of answers. Default: that of the guesses.")]


@dataclass(frozen=True)
class FoundSets:
    rows: Sequence[WordSet | NearMiss]
    notes: list[str]


@dataclass(frozen=True)
class CountedSets:
    rows: Sequence[SetCount]
    notes: list[str]


@get("/sets", queue="search")
def sets(
    kb: KnowledgeBase,
    narrow: SetFilter,
    page: Page,
    lexicon: str = ENGLISH,
    shape: Shape = FIVE_BY_FIVE,
    name: Name = None,
) -> FoundSets:
    """Sets of words, most familiar first, stored or searched for. If there are none, `notes` say why."""
    rows = list(
        builders.list_sets(
            kb, lexicon, shape, narrow=narrow, name=name, limit=page.wanted, offset=page.offset
        )
    )
    notes = builders.notes_on_sets(
        kb, lexicon, shape, narrow=narrow, name=name, found=bool(rows or page.offset)
    )
    return FoundSets(rows, list(map(as_http, notes)))


@get("/sets/count", queue="search")
def count_sets(
    kb: KnowledgeBase,
    narrow: SetFilter,
    lexicon: str = ENGLISH,
    shape: Shape = FIVE_BY_FIVE,
    name: Name = None,
) -> CountedSets:
    """The exact number of sets. If there are none, `notes` say why."""
    count = builders.count_sets(kb, lexicon, shape, narrow=narrow, name=name)
    notes = builders.notes_on_sets(kb, lexicon, shape, narrow=narrow, name=name, found=bool(count.sets))
    return CountedSets([count], list(map(as_http, notes)))


@get("/sets/best", queue="search")
def best_sets(
    kb: KnowledgeBase,
    narrow: SetFilter,
    page: Page,
    lexicon: str = ENGLISH,
    shape: Shape = THREE_BY_FIVE,
    against: Against = None,
) -> list[Opener]:
    """The best Wordle openers: the sets that find the most letters, and then the most greens."""
    return builders.best_sets(
        kb, lexicon, shape, against=against, narrow=narrow, limit=page.wanted, offset=page.offset
    )


@get("/sets/stats", queue="search")
def set_stats(
    kb: KnowledgeBase,
    narrow: SetFilter,
    lexicon: str = ENGLISH,
    shape: Shape = FIVE_BY_FIVE,
    by: Statistic = "word",
) -> Sequence[WordInSets | UnusedInSets]:
    """How many sets have each word, or leave each letter over, most first."""
    return builders.set_stats(kb, lexicon, shape, by=by, narrow=narrow)


@get("/sets/searches")
def searches(kb: KnowledgeBase) -> list[NamedSearch]:
    """The searches that are stored under a name."""
    return kb.sets.searches()


@get("/sets/shapes")
def shapes(kb: KnowledgeBase) -> list[BuiltShape]:
    """The search that is stored for each lexicon and shape."""
    return kb.sets.shapes()


@get("/sets/runs")
def runs(kb: KnowledgeBase) -> list[EvolutionRun]:
    """The stored runs of the genetic search."""
    return kb.sets.runs()


@get("/sets/runs/{run}")
def generations(kb: KnowledgeBase, run: int) -> list[Generation]:
    """The best and mean fitness of each generation of a run."""
    return kb.sets.generations(run)
