"""Storing searches for sets: one for each lexicon and shape, and any number more by name."""

from dataclasses import asdict

import numpy as np

from letterbase.builders.draft import Draft, drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.builders.sets.pool import WordPool
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.messages import option
from letterbase.db.text import check_name, counted, printable, quoted
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.first_use import ready_path
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import BuiltShape, NamedSearch
from letterbase.query.sets.shapes import Shape
from letterbase.query.sets.stored import all_searches, named_search, named_searches, where_stored

MAX_STORED_SETS = 10_000_000
# Raise this when the order of sets changes, so that `build` ranks the built-in sets again.
ORDER_REVISION = 2

_ROWS_TO_LOAD = 500_000


def build_sets(
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    name: str | None = None,
    replace: bool = False,
    count_only: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> BuiltShape:
    """Search and store the sets, in place of any stored for that lexicon and shape.

    With a `name` they are kept beside the others, and the result is a `NamedSearch`. Near misses and
    pangrams need one. To give a name to another search than it has takes `replace`.
    More than 10 million sets raise `LimitError`; `count_only` stores just their number.
    """
    parsed, narrow = Shape.parse(shape), narrow or SetFilter()
    if name is not None:
        check_name(name, "search")
    elif parsed.is_pangram or narrow.min_letters:
        kind = "Pangrams" if parsed.is_pangram else "Near misses"
        raise InputError(f"{kind} are stored under a name of your choice. Add {option('name')}.")
    with drafting(ready_path(path), progress, create=False) as draft:
        pool = WordPool(draft.snapshot(), lexicon, shape, narrow)
        question = (lexicon, str(parsed), pool.narrow.to_json())
        for old in named_searches(draft.snapshot()):
            if old.name == name and not replace and (old.lexicon, old.shape, old.narrowed_by) != question:
                raise InputError(
                    f"There is a search {quoted(name)} already. "
                    f"Choose another name, or add {option('replace', True)}."
                )
        return _run(draft, pool, name, not count_only)


def remove_sets(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    """Remove a named search with its sets."""
    with drafting(ready_path(path), progress, create=False) as draft:
        _drop(draft, named_search(draft.snapshot(), name))


def load_sets(draft: Draft, lexicon: str, shape: Shape, narrow: SetFilter) -> None:
    _store(draft, WordPool(draft.snapshot(), lexicon, str(shape), narrow), None, True)


def build_sets_again(draft: Draft, lexicon: str) -> None:
    """Repeat each stored search of a lexicon that has changed."""
    for old in _stored(draft, lexicon):
        try:
            pool = WordPool(draft.snapshot(), lexicon, old.shape, SetFilter.from_json(old.narrowed_by))
            draft.note(f"Rebuilt {_described(_run(draft, pool, getattr(old, 'name', None), old.stored))}.")
        except InputError as error:
            _drop(draft, old, f": {error.message.template}")


def drop_sets(draft: Draft, lexicon: str) -> None:
    for old in _stored(draft, lexicon):
        _drop(draft, old)


def _drop(draft: Draft, built: BuiltShape, reason: str = ".") -> None:
    *tables, key = where_stored(built)
    draft.delete(tables, **key)
    draft.note(f"Dropped {_described(built)}{reason}")


def _stored(draft: Draft, lexicon: str) -> list[BuiltShape]:
    return [built for built in all_searches(draft.snapshot()) if built.lexicon == lexicon]


def _described(built: BuiltShape) -> str:
    sets = f"{counted(built.sets, 'set')} of the shape {built.shape} in {quoted(built.lexicon)}"
    named = f", named {quoted(built.name)}" if isinstance(built, NamedSearch) else ""
    narrowed = f", narrowed by {printable(built.narrowed_by)}" if built.narrowed_by else ""
    return f"{'the' if built.stored else 'the bare count of'} {sets}{named}{narrowed}"


def _run(draft: Draft, pool: WordPool, name: str | None, store: bool) -> BuiltShape:
    target = f"{pool.lexicon.lexicon} {pool.shape}" + ("" if name is None else f" named {name}")
    with draft.run("sets", target, {"narrowed_by": pool.narrow.to_json(), "stored": store}):
        return _store(draft, pool, name, store)


def _store(draft: Draft, pool: WordPool, name: str | None, store: bool) -> BuiltShape:
    def question(search: BuiltShape) -> tuple[object, ...]:
        return search.lexicon, search.shape, search.narrowed_by, search.stored

    count = pool.count()
    if store and count.sets > MAX_STORED_SETS:
        raise LimitError(
            f"There are {count.sets:,} sets, and a build stores at most {MAX_STORED_SETS:,}. {pool.narrow_it}"
        )
    built = BuiltShape(
        pool.lexicon.lexicon, str(pool.shape), count.letter_sets, count.sets, store, pool.narrow.to_json()
    )
    if name is not None:
        built = NamedSearch(**asdict(built), name=name)
    searches, sets, key = where_stored(built)
    for old in all_searches(draft.snapshot()):
        if where_stored(old) == (searches, sets, key) and question(old) != question(built):
            draft.note(f"Replaced {_described(old)} with {_described(built)}.")
    draft.delete([searches, sets], **key)
    draft.insert(searches, **asdict(built))
    if store:
        _load_rows(draft, pool, built)
    return built


def _load_rows(draft: Draft, pool: WordPool, built: BuiltShape) -> None:
    _, table, key = where_stored(built)
    with pool.within_limits():
        sets, letter_sets = pool.search().sets()
    for first in range(0, len(sets), _ROWS_TO_LOAD):
        draft.progress(f"Storing the sets: {first:,} of {len(sets):,}")
        rows = slice(first, first + _ROWS_TO_LOAD)
        columns = pool.describe(sets[rows])
        words = {f"w{place}": column.copy() for place, column in enumerate(columns.pop("words").T)}
        columns["rank"] = np.arange(len(columns["mask"])) + first + 1
        if built.letter_sets is not None:
            columns["letter_set"] = letter_sets[rows]
        if not isinstance(built, NamedSearch):
            del columns["repeated"]
        listed = f"[{', '.join(words)}]"
        if pool.shape.is_pangram:
            listed = f"list_filter({listed}, lambda word: word <> '')"
        select = ", ".join([*(f"${column} AS {column}" for column in key), f"{listed} AS words", *columns])
        draft.load(table, words | columns, select, key)
