"""Answering from the sets that are stored: those of a lexicon and shape, or those of a named search."""

from collections.abc import Iterator
from typing import Any

from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.lexicons.conditions import passing_rows
from letterbase.query.lexicons.filters import conditions_of
from letterbase.query.sets.filters import SET_RULES, Search
from letterbase.query.sets.rows import BuiltShape, NamedSearch, NearMiss, SetCount, WordSet
from letterbase.query.snapshot import Snapshot, page

# The filters that a set's own columns decide. Any other with a rule is asked of each of its words.
_PASSES = {
    "with_words": "list_has_all(words, ?)",
    "without_words": "NOT list_has_any(words, ?)",
    "without_letters": "mask & ?::UBIGINT = 0",
    "min_zipf": "min_zipf >= ?",
    "min_letters": "bit_count(mask) >= ?",
}
_COUNTED_BY = {"word": "words", "unused": "string_split(nullif(unused, ''), '')"}


def all_searches(file: Snapshot) -> list[BuiltShape]:
    unnamed = file.rows(BuiltShape, "word_set_shapes ORDER BY lexicon, shape")
    return [*unnamed, *file.rows(NamedSearch, "named_searches ORDER BY name")]


def where_stored(built: BuiltShape) -> tuple[str, str, dict[str, str]]:
    """The table of searches that has this one, the table of its sets, and its key in both."""
    if isinstance(built, NamedSearch):
        return "named_searches", "named_sets", {"name": built.name}
    return "word_set_shapes", "word_sets", {"lexicon": built.lexicon, "shape": built.shape}


def stored_sets(file: Snapshot, search: Search, *, needs_rows: bool = True) -> "StoredSets | None":
    """`None` if the file has too little to answer, so that it takes a search."""
    built: BuiltShape | None = search.named
    if not built and not search.min_letters:
        source = "word_set_shapes WHERE lexicon = ? AND shape = ?"
        built = next(iter(file.rows(BuiltShape, source, (search.lexicon.lexicon, str(search.shape)))), None)
    if built and (built.stored or not (needs_rows or search.filters)):
        return StoredSets(file, search, built)
    if search.named:
        advice = f"Build it again without {option('count_only', True)}."
        raise NotBuiltError(
            f"The search {quoted(search.named.name)} holds only its count. {advice}", field="name"
        )
    return None


class StoredSets:
    """The stored sets that pass a search's filters. It answers as a `WordPool` does."""

    def __init__(self, file: Snapshot, search: Search, built: BuiltShape) -> None:
        self._file, self._search, self._built = file, search, built

    def count(self) -> SetCount:
        if not self._search.filters:
            return SetCount(self._built.letter_sets, self._built.sets)
        source, parameters = self._matching()
        letter_sets = "NULL" if self._built.letter_sets is None else "count(DISTINCT letter_set)"
        return SetCount(*self._file.fetch(f"SELECT {letter_sets}, count(*) FROM {source}", parameters)[0])

    def sets(self, limit: int | None, offset: int) -> Iterator[WordSet]:
        source, parameters = self._matching()
        row_type = NearMiss if self._search.min_letters else WordSet
        return self._file.stream(row_type, f"{source} ORDER BY rank {page(limit, offset)}", parameters)

    def counts(self, by: str) -> dict[str, int]:
        """How many sets have each word, or leave each letter over."""
        source, parameters = self._matching()
        items = f"SELECT unnest({_COUNTED_BY[by]}) AS item FROM {source}"
        return dict(self._file.fetch(f"SELECT item, count(*) FROM ({items}) GROUP BY item", parameters))

    def _matching(self) -> tuple[str, list[Any]]:
        lexicon, filters = self._search.lexicon, dict(self._search.filters)
        if "without_letters" in filters:
            filters["without_letters"] = lexicon.mask(filters["without_letters"])
        _, table, key = where_stored(self._built)
        sets = f"{table} WHERE {' AND '.join(f'{column} = ?' for column in key)}"
        source = " AND ".join([sets, *(_PASSES[name] for name in filters if name in _PASSES)])
        parameters = [*key.values(), *(filters.pop(name) for name in list(filters) if name in _PASSES)]
        if conditions := conditions_of(self._file, lexicon, filters, SET_RULES):
            passing, values = passing_rows(lexicon.lexicon, conditions)
            used = f"SELECT rank, unnest(words) AS word FROM {sets}"
            source += f" AND rank NOT IN (SELECT rank FROM ({used}) ANTI JOIN (FROM {passing}) USING (word))"
            parameters += [*key.values(), *values]
        if filters.get("merge_anagrams"):
            if self._built.letter_sets is None:
                problem = f"Near misses take {option('merge_anagrams', True)} only as they are built."
                raise InputError(problem, field="merge_anagrams")
            source = f"(FROM {source} QUALIFY rank = min(rank) OVER (PARTITION BY letter_set))"
        return source, parameters
