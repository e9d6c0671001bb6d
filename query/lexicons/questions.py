"""Questions about lexicons and their words."""

from collections.abc import Iterable, Sequence

from letterbase.db.errors import InputError
from letterbase.db.text import UNPRINTABLE, quoted
from letterbase.query.defaults import ENGLISH
from letterbase.query.lexicons.answers import CheckedWord
from letterbase.query.lexicons.conditions import conditions_of, passing_ids, passing_rows, plain_rack, rack_of
from letterbase.query.lexicons.filters import WordFilter, WordSearch
from letterbase.query.lexicons.memory import LexiconCopy
from letterbase.query.lexicons.orders import ORDERS, Order
from letterbase.query.lexicons.rows import Lexicon, Word, lexicon_in
from letterbase.query.options import takes
from letterbase.query.snapshot import Subject, check_page, page

# DuckDB picks a page from more than these faster than Python sorts them.
_MOST_TO_SORT = 20_000
# About how many words SQL checks at once in the time of a single query.
_WORDS_A_CALL = 10_000


class Words(Subject):
    """`kb.words`. An unknown lexicon raises `NotBuiltError`."""

    def lexicons(self) -> list[Lexicon]:
        return self._snapshot().rows(Lexicon, "lexicons ORDER BY lexicon")

    def lexicon(self, name: str = ENGLISH) -> Lexicon:
        return lexicon_in(self._snapshot(), name)

    def has(self, word: str, lexicon: str = ENGLISH) -> bool:
        """Whether the lexicon has the word, in any case."""
        if copy := self._copy(LexiconCopy, lexicon):
            return copy.fold(word) in copy.known
        return self._checked([word], lexicon, None)[0].found

    def check(self, words: Iterable[str], lexicon: str = ENGLISH) -> list[CheckedWord]:
        """`has` for each word, in order."""
        words = [words] if isinstance(words, str) else list(words)
        return self._checked(
            words, lexicon, self._copy(LexiconCopy, lexicon, 1 + len(words) // _WORDS_A_CALL)
        )

    @takes(WordSearch)
    def search(self, search: WordSearch) -> list[Word]:
        """The words that pass every filter, commonest first unless `sort`. `WordFilter` explains each."""
        snapshot = self._snapshot()
        copy = snapshot.memory.copy(snapshot, LexiconCopy, search.lexicon)
        if copy and (rack := plain_rack(search)):
            return copy.rows(copy.spellings.anagrams(copy.fold(rack)))
        conditions = conditions_of(snapshot, search)
        if search.sort not in ORDERS:
            raise InputError(f"Words sort by {', '.join(ORDERS)}, and not by {quoted(str(search.sort))}.")
        order = ORDERS[search.sort](rack_of(search, lexicon_in(snapshot, search.lexicon)))
        check_page(search.limit, search.offset)
        if copy and (ids := _in_order(copy, passing_ids(copy, conditions), order)) is not None:
            return copy.rows(ids[int(search.offset) :][: None if search.limit is None else int(search.limit)])
        source, parameters = passing_rows(search.lexicon, conditions)
        return snapshot.rows(
            Word,
            f"{source} ORDER BY {order.sql} zipf DESC, word {page(search.limit, search.offset)}",
            parameters,
        )

    @takes(WordFilter)
    def count(self, wanted: WordFilter) -> int:
        """How many words `search` finds with these filters."""
        snapshot = self._snapshot()
        conditions = conditions_of(snapshot, wanted)
        copy = snapshot.memory.copy(snapshot, LexiconCopy, wanted.lexicon)
        if copy and (ids := passing_ids(copy, conditions)) is not None:
            return len(ids)
        source, parameters = passing_rows(wanted.lexicon, conditions)
        return int(snapshot.fetch(f"SELECT count(*) FROM {source}", parameters)[0][0])

    def _checked(self, words: list[str], lexicon: str, copy: LexiconCopy | None) -> list[CheckedWord]:
        if copy:
            return [CheckedWord(word, copy.fold(word) in copy.known) for word in words]
        snapshot = self._snapshot()
        folded = list(map(lexicon_in(snapshot, lexicon).fold, words))
        stored = snapshot.fetch(
            "SELECT word FROM words WHERE lexicon = ? AND word IN (SELECT unnest(?::VARCHAR[]))",
            [lexicon, [word for word in folded if not UNPRINTABLE.search(word)]],
        )
        known = {word for (word,) in stored}
        return [CheckedWord(word, key in known) for word, key in zip(words, folded, strict=True)]


def _in_order(copy: LexiconCopy, ids: Sequence[int] | None, order: Order) -> Sequence[int] | None:
    if ids is None or (key := order.key) is None:
        return ids
    return sorted(ids, key=lambda id: key(copy.words[id])) if len(ids) <= _MOST_TO_SORT else None
