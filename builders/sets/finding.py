"""Searching a lexicon for sets, or for statistics about them, as rows."""

from collections.abc import Iterator

from letterbase.builders.sets.listing import familiar_sets
from letterbase.builders.sets.pool import WordPool
from letterbase.query.sets.rows import NearMiss, UnusedInSets, WordInSets, WordSet

_ROWS_TO_LIST = 10_000


def found_sets(pool: WordPool, offset: int) -> Iterator[WordSet]:
    with pool.within_limits():
        for sets in familiar_sets(pool.words, pool.goal, pool.goal.budget, offset=offset):
            for first in range(0, len(sets), _ROWS_TO_LIST):
                columns = pool.describe(sets[first : first + _ROWS_TO_LIST])
                words = columns["words"].tolist()
                if pool.shape.is_pangram:
                    words = [list(filter(None, row)) for row in words]
                values = (words, columns["unused"], columns["min_zipf"].tolist())
                yield from (
                    map(NearMiss, *values, columns["repeated"])
                    if pool.narrow.min_letters
                    else map(WordSet, *values)
                )


def sets_by_word(pool: WordPool) -> list[WordInSets]:
    search = pool.search()
    with pool.within_limits():
        counts = dict(zip(pool.spellings, search.sets_with_each_word().tolist(), strict=True))
        if pool.narrow.with_words:
            counts |= dict.fromkeys(pool.narrow.with_words, search.count(keep=True)[1])
    return [
        WordInSets(*each) for each in sorted(counts.items(), key=lambda each: (-each[1], each[0])) if each[1]
    ]


def sets_by_unused_letter(pool: WordPool) -> list[UnusedInSets]:
    alphabet = pool.lexicon.alphabet
    with pool.within_limits():
        counts = pool.search().sets_without_each_letter(len(alphabet))
    rows = map(UnusedInSets, alphabet, counts)
    possible = (row for row in rows if row.sets and not pool.lexicon.mask(row.letter) & pool.taken)
    return sorted(possible, key=lambda row: -row.sets)
