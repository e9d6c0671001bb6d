"""Answering from the sets that are stored: those of a lexicon and shape, or those of a named search."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.checking import check_question
from letterbase.query.sets.filters import SetFilter, folded_for, word_tests
from letterbase.query.sets.rows import BuiltShape, NamedSearch, NearMiss, SetCount, WordSet
from letterbase.query.sets.shapes import Shape
from letterbase.query.snapshot import Snapshot, page

_PASSES = """
min_zipf >= $min_zipf AND mask & $letters::UBIGINT = 0 AND bit_count(mask) >= $min_letters
AND list_has_all(words, $required::VARCHAR[]) AND NOT list_has_any(words, $banned::VARCHAR[])
"""
_HAS_NO_WORD_THAT_FAILS = """
rank NOT IN (
    SELECT rank FROM (SELECT rank, unnest(words) AS word FROM {sets})
    SEMI JOIN (FROM words WHERE lexicon = $lexicon AND NOT ({tests})) USING (word)
)
"""


def named_searches(snapshot: Snapshot) -> list[NamedSearch]:
    return snapshot.rows(NamedSearch, "named_searches ORDER BY name")


def all_searches(snapshot: Snapshot) -> list[BuiltShape]:
    return [*snapshot.rows(BuiltShape, "word_set_shapes ORDER BY lexicon, shape"), *named_searches(snapshot)]


def named_search(snapshot: Snapshot, name: str) -> NamedSearch:
    known = {search.name: search for search in named_searches(snapshot)}
    if name not in known:
        others = f"It has {examples(known, 8)}." if known else "It has none."
        raise NotBuiltError(
            f"The file has no search {quoted(name)}. {others} `letterbase sets build` stores one by name."
        )
    return known[name]


def where_stored(built: BuiltShape) -> tuple[str, str, dict[str, str]]:
    """The table of searches that has this one, the table of its sets, and its key in both."""
    if isinstance(built, NamedSearch):
        return "named_searches", "named_sets", {"name": built.name}
    return "word_set_shapes", "word_sets", {"lexicon": built.lexicon, "shape": built.shape}


class StoredSets:
    """The stored sets that pass a filter. It raises `NotBuiltError` if the file has too few to tell."""

    def __init__(
        self, snapshot: Snapshot, lexicon: str, shape: str, narrow: SetFilter | None, name: str | None
    ) -> None:
        named = None if name is None else named_search(snapshot, name)
        if named and (
            lexicon not in (ENGLISH, named.lexicon)
            or str(Shape.parse(shape)) not in (FIVE_BY_FIVE, named.shape)
        ):
            raise InputError(
                f"The search {quoted(named.name)} is for {named.shape} sets of {quoted(named.lexicon)}. "
                f"Leave out {option('name')}, or {option('lexicon')} and {option('shape')}."
            )
        if named and named.problem:
            raise NotBuiltError(
                f"The search {quoted(named.name)} runs again when its lexicon is next added or replaced. "
                f"For now it has no answer. {named.problem}"
            )
        self._snapshot = snapshot
        self._lexicon = lexicon_in(snapshot, named.lexicon if named else lexicon)
        self._shape = Shape.parse(named.shape if named else shape)
        self._narrow = folded_for(self._lexicon, narrow)
        self._built = named or self._unnamed()

    def count(self) -> SetCount:
        if self._narrow.to_json() is None:
            return SetCount(self._built.letter_sets, self._built.sets)
        source, parameters = self._matching()
        letter_sets = "NULL" if self._built.letter_sets is None else "count(DISTINCT letter_set)"
        return SetCount(*self._snapshot.fetch(f"SELECT {letter_sets}, count(*) FROM {source}", parameters)[0])

    def rows(self, limit: int | None, offset: int) -> Iterator[WordSet]:
        source, parameters = self._matching()
        row_type = NearMiss if self._built.letter_sets is None else WordSet
        return self._snapshot.stream(row_type, f"{source} ORDER BY rank {page(limit, offset)}", parameters)

    def _unnamed(self) -> BuiltShape:
        source = "word_set_shapes WHERE lexicon = ? AND shape = ?"
        built = self._snapshot.rows(BuiltShape, source, (self._lexicon.lexicon, str(self._shape)))
        if not built or self._narrow.min_letters:
            raise self._not_stored()
        return built[0]

    def _not_stored(self) -> NotBuiltError:
        return NotBuiltError(
            f"Those {self._shape} sets of {quoted(self._lexicon.lexicon)} are not stored. "
            "`letterbase sets build` stores them."
        )

    def _matching(self) -> tuple[str, dict[str, Any]]:
        if not self._built.stored:
            if isinstance(self._built, NamedSearch):
                raise NotBuiltError(
                    f"The search {quoted(self._built.name)} holds only its count. "
                    f"Build it again without {option('count_only', True)}."
                )
            raise self._not_stored()
        narrow, lexicon = self._narrow, self._lexicon
        least = narrow.min_letters or SetFilter.from_json(self._built.narrowed_by).min_letters
        check_question(self._snapshot, lexicon.lexicon, self._shape, replace(narrow, min_letters=least))
        _, table, key = where_stored(self._built)
        sets = f"{table} WHERE {' AND '.join(f'{column} = ${column}' for column in key)}"
        source = f"{sets} AND {_PASSES}"
        tests, parameters = word_tests(narrow)
        if parameters:
            source += f"AND {_HAS_NO_WORD_THAT_FAILS.format(sets=sets, tests=tests)}"
            parameters["lexicon"] = lexicon.lexicon
        if narrow.merge_anagrams:
            if self._built.letter_sets is None:
                raise InputError(f"Near misses take {option('merge_anagrams', True)} only as they are built.")
            source = f"(FROM {source} QUALIFY rank = min(rank) OVER (PARTITION BY letter_set))"
        return source, {
            **key,
            **parameters,
            "min_zipf": narrow.min_zipf,
            "min_letters": narrow.min_letters or 0,
            "letters": lexicon.mask(narrow.without_letters),
            "required": list(narrow.with_words),
            "banned": list(narrow.without_words),
        }
