"""Storing searches for sets: all those of a lexicon and shape, or any search under a name."""

import dataclasses
import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Unpack

from letterbase.builders.draft import Draft, drafting
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Message, Progress, log_notices, option
from letterbase.db.text import check_name, counted, printable, quoted
from letterbase.query.declarations import write
from letterbase.query.lexicons.filters import LexiconName
from letterbase.query.options import Option, Replace
from letterbase.query.sets.filters import Search, SetOptions, ShapeText, named_search, search_for
from letterbase.query.sets.questions import why_none
from letterbase.query.sets.rows import BuiltShape, NamedSearch
from letterbase.query.sets.stored import all_searches, where_stored

if TYPE_CHECKING:
    from letterbase.query.sets.pool import WordPool

MAX_STORED_SETS = 10_000_000
# Raise this when the order of sets changes, so that `build` ranks the built-in sets again.
ORDER_REVISION = 2

_ROWS_TO_LOAD = 500_000


@write("sets build", example="--min-letters 24 --min-zipf 3 --name near")
def build_sets(
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    name: Annotated[str | None, Option("Keep the search under this name. Filters need one.", "NAME")] = None,
    replace: Replace = False,
    count_only: Annotated[bool, Option("Store the count, and add no sets.")] = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
    **filters: Unpack[SetOptions],
) -> BuiltShape:
    """Search and store the sets for SQL: all those of a lexicon and shape, or any search by name.

    With a name the result is a `NamedSearch`. More than 10 million sets raise `LimitError`.
    """
    if name is not None:
        check_name(name, "search")
    with drafting(ready_path(path), progress, create=False) as draft:
        search = search_for(draft.snapshot(), lexicon, shape, filters)
        built = BuiltShape(
            search.lexicon.lexicon, str(search.shape), 0, 0, not count_only, search.narrowed_by
        )
        if name is not None:
            built = NamedSearch(**asdict(built), name=name)
        elif search.shape.is_pangram or search.filters:
            kind = (
                "Pangrams"
                if search.shape.is_pangram
                else "Near misses"
                if search.min_letters
                else "Filtered sets"
            )
            raise InputError(
                f"{kind} are stored under a name of your choice. Add {option('name')}.", field="name"
            )
        built = _build(draft, search, built, replace)
        return built if built.sets else built.noting(list(why_none(draft.snapshot(), search)))


def _build(draft: Draft, search: Search, wanted: BuiltShape, replace: bool) -> BuiltShape:
    place = where_stored(wanted)
    old = next((each for each in all_searches(draft.snapshot()) if where_stored(each) == place), None)
    if old is None or _question(old) == _question(wanted):
        return old if not wanted.stored and old and old.stored and old.sets else _run(draft, search, wanted)
    if not replace:
        advice = f"Choose another name, or add {option('replace', True)}."
        raise InputError(f"There is a search {quoted(place[2]['name'])} already. {advice}", field="name")
    built = _run(draft, search, wanted)
    draft.note(f"Replaced {_described(old)} with {_described(built)}.")
    return built


@write("sets remove", example="near")
def remove_sets(
    name: Annotated[str, Option("The search's name.", is_argument=True)],
    *,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Remove a named search with its sets."""
    with drafting(ready_path(path), progress, create=False) as draft:
        search = named_search(draft.snapshot(), name)
        _delete(draft, search)
        draft.note(f"Dropped {_described(search)}.")


def load_sets(draft: Draft, lexicon: str, shape: str) -> None:
    search = search_for(draft.snapshot(), lexicon, shape, {})
    _store(draft, search, BuiltShape(lexicon, shape, 0, 0, stored=True, narrowed_by=None))


def build_sets_again(draft: Draft, lexicon: str) -> None:
    """Repeat each stored search of a lexicon that has changed."""
    for old in _stored(draft, lexicon):
        try:
            search = search_for(draft.snapshot(), lexicon, old.shape, json.loads(old.narrowed_by or "{}"))
            draft.note(f"Rebuilt {_described(_run(draft, search, old))}.")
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


def _run(draft: Draft, search: Search, wanted: BuiltShape) -> BuiltShape:
    named = f" named {wanted.name}" if isinstance(wanted, NamedSearch) else ""
    parameters = {"narrowed_by": wanted.narrowed_by, "stored": wanted.stored}
    with draft.run("sets", f"{wanted.lexicon} {wanted.shape}{named}", parameters):
        return _store(draft, search, wanted)


def _store(draft: Draft, search: Search, wanted: BuiltShape) -> BuiltShape:
    """Store the row `wanted` with the counts and sets that the search gives, and return it."""
    from letterbase.query.sets.pool import WordPool

    pool = WordPool(draft.snapshot(), search)
    count = pool.count()
    if wanted.stored and count.sets > MAX_STORED_SETS:
        raise LimitError(
            f"There are {count.sets:,} sets, and a build stores at most {MAX_STORED_SETS:,}. {pool.narrow_it}"
        )
    built = dataclasses.replace(wanted, **asdict(count))
    if isinstance(built, NamedSearch):
        built = dataclasses.replace(built, problem=None)
    _put(draft, built)
    if built.stored:
        _load_rows(draft, pool, built)
    return built


def _load_rows(draft: Draft, pool: "WordPool", built: BuiltShape) -> None:
    import numpy as np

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
