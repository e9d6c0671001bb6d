"""Searching a lexicon for sets, within the limits."""

from collections.abc import Iterator
from contextlib import contextmanager

from letterbase.builders.sets.graph import Budget, SearchTooLarge
from letterbase.builders.sets.pool import WordPool
from letterbase.builders.sets.search import SetSearch, familiar_sets
from letterbase.db.errors import LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.sets.rows import SetCount, WordSet

NARROW_IT = (
    f"Narrow it with {option('min_zipf')}, {option('with_words')}, {option('without_words')}, "
    f"{option('without_letters')} or {option('merge_anagrams', True)}."
)
_ROWS_TO_LIST = 10_000
_BUDGET = Budget()


def counted_search(pool: WordPool, shape: str) -> tuple[SetSearch, SetCount]:
    with _within_budget(pool.lexicon.lexicon, shape):
        search = SetSearch(pool.masks, pool.lengths, _BUDGET)
        return search, SetCount(search.count_letter_sets(), search.count_sets())


def found_sets(pool: WordPool, shape: str, offset: int) -> Iterator[WordSet]:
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
            f"The search for {shape} sets of {quoted(lexicon)} is too large. {NARROW_IT}"
        ) from None
