"""Answering about sets: from those that are stored, or else by a search.

The search is imported only when it is needed, so that a stored answer loads no numpy.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from letterbase.builders.progress import Progress, log_notices
from letterbase.db.errors import NotBuiltError
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.knowledge_base import KnowledgeBase, snapshot_of
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import SetCount, WordSet
from letterbase.query.sets.shapes import Shape
from letterbase.query.snapshot import check_page

if TYPE_CHECKING:
    from letterbase.builders.sets.pool import WordPool


def count_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    progress: Progress = log_notices,
) -> SetCount:
    """The exact count: from the file if it has it, and otherwise from a search that lists nothing."""
    with suppress(NotBuiltError):
        return kb.sets.count(lexicon, shape, narrow=narrow)
    progress("Counting")
    from letterbase.builders.sets.finding import counted_search

    return counted_search(_pool(kb, lexicon, shape, narrow), shape)[1]


def list_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[WordSet]:
    """The sets, most familiar first: from the file if it has them, and otherwise found as they are read."""
    with suppress(NotBuiltError):
        return kb.sets.list(lexicon, shape, narrow=narrow, limit=limit, offset=offset)
    from letterbase.builders.sets.finding import found_sets

    check_page(limit, offset)
    return islice(found_sets(_pool(kb, lexicon, shape, narrow), shape, offset), limit)


def _pool(kb: KnowledgeBase, lexicon: str, shape: str, narrow: SetFilter | None) -> "WordPool":
    from letterbase.builders.sets.pool import WordPool

    return WordPool(snapshot_of(kb), lexicon, Shape.parse(shape), narrow)
