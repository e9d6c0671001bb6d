"""Counting, listing and storing sets of words that share no letter."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import islice

import numpy as np

from letterbase.builders.draft import Draft, Progress, drafting, silent
from letterbase.builders.sets.graph import Budget, SearchTooLarge
from letterbase.builders.sets.pool import WordPool
from letterbase.builders.sets.search import SetSearch, familiar_sets
from letterbase.db.errors import InputError, LimitError, NotBuiltError
from letterbase.db.location import PathArgument
from letterbase.db.text import counted, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.first_use import ready_path
from letterbase.query.knowledge_base import snapshot_of
from letterbase.query.lexicons.questions import ENGLISH
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.questions import Sets
from letterbase.query.sets.rows import BuiltShape, SetCount, WordSet
from letterbase.query.sets.shapes import FIVE_BY_FIVE, Shape
from letterbase.query.snapshot import check_page

MAX_STORED_SETS = 10_000_000
SET_TABLES = ("word_set_shapes", "word_sets")

_NARROW_IT = "Narrow it with --min-zipf, --with, --without, --without-letters or --merge-anagrams."
_ROWS_TO_LOAD = 500_000
_ROWS_TO_LIST = 10_000
_BUDGET = Budget()


def count_sets(
    kb: KnowledgeBase, lexicon: str = ENGLISH, shape: str = FIVE_BY_FIVE, *, narrow: SetFilter | None = None
) -> SetCount:
    """The exact count: from the file if it has it, and otherwise from a search that lists nothing."""
    with suppress(NotBuiltError):
        return kb.sets.count(lexicon, shape, narrow=narrow)
    pool = WordPool(snapshot_of(kb), lexicon, Shape.parse(shape), narrow or SetFilter())
    with _within_budget(lexicon, shape):
        search = SetSearch(pool.masks, pool.lengths, _BUDGET)
        return SetCount(search.count_letter_sets(), search.count_sets())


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
    pool = WordPool(snapshot_of(kb), lexicon, Shape.parse(shape), narrow or SetFilter())
    check_page(limit, offset)
    return islice(_found_sets(pool, shape, offset), limit)


def build_sets(
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    count_only: bool = False,
    path: PathArgument = None,
    progress: Progress = silent,
) -> BuiltShape:
    """Search and store the sets, in place of any stored for that lexicon and shape.

    More than 10 million sets raise `LimitError`; `count_only` stores just their number.
    """
    parsed = Shape.parse(shape)
    with drafting(ready_path(path), progress, create=False) as draft:
        return _run(draft, lexicon, parsed, narrow or SetFilter(), not count_only)


def load_sets(
    draft: Draft, lexicon: str, shape: Shape, narrow: SetFilter, *, store: bool = True
) -> BuiltShape:
    pool = WordPool(draft.snapshot(), lexicon, shape, narrow)
    with _within_budget(lexicon, str(shape)):
        search = SetSearch(pool.masks, pool.lengths, _BUDGET)
        built = BuiltShape(
            lexicon, str(shape), search.count_letter_sets(), search.count_sets(), store, narrow.to_json()
        )
    if store and built.sets > MAX_STORED_SETS:
        raise LimitError(
            f"There are {built.sets:,} sets, and a build stores at most {MAX_STORED_SETS:,}. {_NARROW_IT}"
        )
    draft.delete(SET_TABLES, lexicon=lexicon, shape=str(shape))
    draft.insert("word_set_shapes", **asdict(built))
    if store:
        _load_rows(draft, pool, search, built)
    return built


def build_sets_again(draft: Draft, lexicon: str) -> list[str]:
    """Repeat each stored search of a lexicon that has changed, and return notes."""
    notes = []
    for old in Sets(draft.snapshot).shapes():
        if old.lexicon == lexicon:
            try:
                narrow = SetFilter.from_json(old.narrowed_by)
                new = _run(draft, lexicon, Shape.parse(old.shape), narrow, old.stored)
                notes.append(f"Rebuilt {old.shape}: {counted(new.sets, 'set')}.")
            except InputError as error:
                draft.delete(SET_TABLES, lexicon=lexicon, shape=old.shape)
                notes.append(f"Dropped {old.shape}: {error}")
    return notes


def _run(draft: Draft, lexicon: str, shape: Shape, narrow: SetFilter, store: bool) -> BuiltShape:
    with draft.run("sets", f"{lexicon} {shape}", {"narrowed_by": narrow.to_json(), "stored": store}):
        return load_sets(draft, lexicon, shape, narrow, store=store)


def _load_rows(draft: Draft, pool: WordPool, search: SetSearch, built: BuiltShape) -> None:
    sets, letter_sets = search.sets()
    for first in range(0, len(sets), _ROWS_TO_LOAD):
        draft.progress(f"Storing the sets: {first:,} of {len(sets):,}")
        rows = slice(first, first + _ROWS_TO_LOAD)
        words, masks, unused, min_zipf = pool.describe(sets[rows])
        word_columns = {f"w{place}": column.copy() for place, column in enumerate(words.T)}
        rank = np.arange(len(masks)) + first + 1
        draft.load(
            "word_sets",
            {
                **word_columns,
                "rank": rank,
                "mask": masks,
                "unused": unused,
                "min_zipf": min_zipf,
                "letter_set": letter_sets[rows],
            },
            f"? AS lexicon, ? AS shape, [{', '.join(word_columns)}] AS words, "
            "rank, mask, unused, min_zipf, letter_set",
            [built.lexicon, built.shape],
        )


def _found_sets(pool: WordPool, shape: str, offset: int) -> Iterator[WordSet]:
    with _within_budget(pool.lexicon.lexicon, shape):
        for sets in familiar_sets(pool.masks, pool.lengths, _BUDGET):
            for first in range(offset, len(sets), _ROWS_TO_LIST):
                words, _, unused, min_zipf = pool.describe(sets[first : first + _ROWS_TO_LIST])
                yield from map(WordSet, words.tolist(), unused, min_zipf.tolist())
            offset = max(0, offset - len(sets))


@contextmanager
def _within_budget(lexicon: str, shape: str) -> Iterator[None]:
    try:
        yield
    except SearchTooLarge:
        raise LimitError(
            f"The search for {shape} sets of {quoted(lexicon)} is too large. {_NARROW_IT}"
        ) from None
