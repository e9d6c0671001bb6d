"""Questions about lexicons and their words."""

from letterbase.query.defaults import ENGLISH
from letterbase.query.lexicons.conditions import Condition, conditions_of
from letterbase.query.lexicons.filters import WordSearch
from letterbase.query.lexicons.rows import Lexicon, Word, lexicon_in
from letterbase.query.options import takes
from letterbase.query.snapshot import Subject, page


class Words(Subject):
    """`kb.words`. An unknown lexicon raises `NotBuiltError`."""

    def lexicons(self) -> list[Lexicon]:
        return self._snapshot().rows(Lexicon, "lexicons ORDER BY lexicon")

    def lexicon(self, name: str = ENGLISH) -> Lexicon:
        return lexicon_in(self._snapshot(), name)

    @takes(WordSearch)
    def search(self, search: WordSearch) -> list[Word]:
        """The words that pass every filter, commonest first. `filters.WordFilter` explains each."""
        conditions = [Condition("lexicon = ?", [search.lexicon]), *conditions_of(self._snapshot(), search)]
        where = " AND ".join(condition.sql for condition in conditions)
        source = f"words WHERE {where} ORDER BY zipf DESC, word {page(search.limit, search.offset)}"
        return self._snapshot().rows(
            Word, source, [value for each in conditions for value in each.parameters]
        )
