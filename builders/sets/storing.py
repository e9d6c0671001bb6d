"""Storing sets of words that share no letter."""

from dataclasses import asdict

import numpy as np

from letterbase.builders.draft import Draft, drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.builders.sets.finding import NARROW_IT, counted_search
from letterbase.builders.sets.pool import WordPool
from letterbase.builders.sets.search import SetSearch
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.text import counted, printable, quoted
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.first_use import ready_path
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.questions import Sets
from letterbase.query.sets.rows import BuiltShape
from letterbase.query.sets.shapes import Shape

MAX_STORED_SETS = 10_000_000
_SET_TABLES = ("word_set_shapes", "word_sets")

_ROWS_TO_LOAD = 500_000


def build_sets(
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    count_only: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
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
    search, count = counted_search(pool, str(shape))
    built = BuiltShape(lexicon, str(shape), count.letter_sets, count.sets, store, pool.narrow.to_json())
    if store and built.sets > MAX_STORED_SETS:
        raise LimitError(
            f"There are {built.sets:,} sets, and a build stores at most {MAX_STORED_SETS:,}. {NARROW_IT}"
        )
    for old in _stored(draft, lexicon):
        if old.shape == built.shape and (old.narrowed_by, old.stored) != (built.narrowed_by, built.stored):
            draft.note(f"Replaced {_described(old)} with {_described(built)}.")
    draft.delete(_SET_TABLES, lexicon=lexicon, shape=str(shape))
    draft.insert("word_set_shapes", **asdict(built))
    if store:
        _load_rows(draft, pool, search, built)
    return built


def build_sets_again(draft: Draft, lexicon: str) -> None:
    """Repeat each stored search of a lexicon that has changed."""
    for old in _stored(draft, lexicon):
        try:
            new = _run(
                draft, lexicon, Shape.parse(old.shape), SetFilter.from_json(old.narrowed_by), old.stored
            )
            draft.note(f"Rebuilt {_described(new)}.")
        except InputError as error:
            draft.delete(_SET_TABLES, lexicon=lexicon, shape=old.shape)
            draft.note(f"Dropped {_described(old)}: {error.message.template}")


def drop_sets(draft: Draft, lexicon: str) -> None:
    for old in _stored(draft, lexicon):
        draft.note(f"Dropped {_described(old)}.")
    draft.delete(_SET_TABLES, lexicon=lexicon)


def _stored(draft: Draft, lexicon: str) -> list[BuiltShape]:
    return [built for built in Sets(draft.snapshot).shapes() if built.lexicon == lexicon]


def _described(built: BuiltShape) -> str:
    sets = f"{counted(built.sets, 'set')} of the shape {built.shape} in {quoted(built.lexicon)}"
    narrowed = f", narrowed by {printable(built.narrowed_by)}" if built.narrowed_by else ""
    return f"{'the' if built.stored else 'the bare count of'} {sets}{narrowed}"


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
