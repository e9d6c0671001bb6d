"""Storing searches for sets: all those of a lexicon and shape, or any search under a name."""

import dataclasses
from dataclasses import asdict

import numpy as np

from letterbase.builders.draft import Draft, drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.builders.sets.pool import WordPool
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.messages import Message, option
from letterbase.db.text import check_name, counted, printable, quoted
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.first_use import ready_path
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import BuiltShape, NamedSearch
from letterbase.query.sets.shapes import Shape
from letterbase.query.sets.stored import all_searches, named_search, where_stored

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
    """Search and store all the sets of a lexicon and shape, or with a `name` any search.

    Filters and pangrams need a name, and the result is then a `NamedSearch`. To give a name to another
    search than it has takes `replace`. More than 10 million sets raise `LimitError`. `count_only` stores
    just their number, and leaves sets that are stored already.
    """
    parsed, narrow = Shape.parse(shape), narrow or SetFilter()
    if name is not None:
        check_name(name, "search")
    elif parsed.is_pangram or narrow.to_json():
        kind = "Pangrams" if parsed.is_pangram else "Near misses" if narrow.min_letters else "Filtered sets"
        raise InputError(f"{kind} are stored under a name of your choice. Add {option('name')}.")
    with drafting(ready_path(path), progress, create=False) as draft:
        pool = WordPool(draft.snapshot(), lexicon, shape, narrow)
        search = BuiltShape(lexicon, str(parsed), 0, 0, not count_only, pool.narrow.to_json())
        if name is not None:
            search = NamedSearch(**asdict(search), name=name)
        place = where_stored(search)
        old = next((each for each in all_searches(draft.snapshot()) if where_stored(each) == place), None)
        if old is None or _question(old) == _question(search):
            return old if count_only and old and old.stored and old.sets else _run(draft, pool, search)
        if not replace:
            raise InputError(
                f"There is a search {quoted(str(name))} already. "
                f"Choose another name, or add {option('replace', True)}."
            )
        built = _run(draft, pool, search)
        draft.note(f"Replaced {_described(old)} with {_described(built)}.")
        return built


def remove_sets(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    """Remove a named search with its sets."""
    with drafting(ready_path(path), progress, create=False) as draft:
        search = named_search(draft.snapshot(), name)
        _delete(draft, search)
        draft.note(f"Dropped {_described(search)}.")


def load_sets(draft: Draft, lexicon: str, shape: str) -> None:
    pool = WordPool(draft.snapshot(), lexicon, shape, None)
    _store(draft, pool, BuiltShape(lexicon, shape, 0, 0, stored=True, narrowed_by=None))


def build_sets_again(draft: Draft, lexicon: str) -> None:
    """Repeat each stored search of a lexicon that has changed."""
    for old in _stored(draft, lexicon):
        try:
            pool = WordPool(draft.snapshot(), lexicon, old.shape, SetFilter.from_json(old.narrowed_by))
            draft.note(f"Rebuilt {_described(_run(draft, pool, old))}.")
        except InputError as error:
            _empty(draft, old, error.message)


def empty_searches(draft: Draft, lexicon: str) -> None:
    """Take the sets out of each stored search of a lexicon that is gone."""
    for old in _stored(draft, lexicon):
        _empty(draft, old, Message(f"The lexicon {quoted(lexicon)} was removed."))


def _empty(draft: Draft, search: BuiltShape, problem: Message) -> None:
    """A named search keeps its definition, so that it runs again when its lexicon next changes."""
    if isinstance(search, NamedSearch):
        letter_sets = None if search.letter_sets is None else 0
        _put(draft, dataclasses.replace(search, letter_sets=letter_sets, sets=0, problem=str(problem)))
        draft.note(f"Kept the search {quoted(search.name)} without sets. {problem.template}")
    else:
        _delete(draft, search)
        draft.note(f"Dropped {_described(search)}. {problem.template}")


def _delete(draft: Draft, search: BuiltShape) -> None:
    *tables, key = where_stored(search)
    draft.delete(tables, **key)


def _put(draft: Draft, search: BuiltShape) -> None:
    """Store a search's row, in place of the one with its key and that one's sets."""
    _delete(draft, search)
    draft.insert(where_stored(search)[0], **asdict(search))


def _question(search: BuiltShape) -> tuple[str, str, str | None]:
    return search.lexicon, search.shape, search.narrowed_by


def _stored(draft: Draft, lexicon: str) -> list[BuiltShape]:
    return [built for built in all_searches(draft.snapshot()) if built.lexicon == lexicon]


def _described(built: BuiltShape) -> str:
    sets = f"{counted(built.sets, 'set')} of the shape {built.shape} in {quoted(built.lexicon)}"
    named = f", named {quoted(built.name)}" if isinstance(built, NamedSearch) else ""
    narrowed = f", narrowed by {printable(built.narrowed_by)}" if built.narrowed_by else ""
    return f"{'the' if built.stored else 'the bare count of'} {sets}{named}{narrowed}"


def _run(draft: Draft, pool: WordPool, search: BuiltShape) -> BuiltShape:
    named = f" named {search.name}" if isinstance(search, NamedSearch) else ""
    parameters = {"narrowed_by": search.narrowed_by, "stored": search.stored}
    with draft.run("sets", f"{search.lexicon} {search.shape}{named}", parameters):
        return _store(draft, pool, search)


def _store(draft: Draft, pool: WordPool, search: BuiltShape) -> BuiltShape:
    """Store a search with the counts and sets that `pool` gives, and return its row."""
    count = pool.count()
    if search.stored and count.sets > MAX_STORED_SETS:
        raise LimitError(
            f"There are {count.sets:,} sets, and a build stores at most {MAX_STORED_SETS:,}. {pool.narrow_it}"
        )
    built = dataclasses.replace(search, **asdict(count))
    if isinstance(built, NamedSearch):
        built = dataclasses.replace(built, problem=None)
    _put(draft, built)
    if built.stored:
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
