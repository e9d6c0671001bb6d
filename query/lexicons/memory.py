"""A lexicon in memory. A word's id is its place when the commonest come first."""

from collections.abc import Iterable

from letterbase.query.lexicons.rows import Word, lexicon_in
from letterbase.query.memory import Copy
from letterbase.query.snapshot import Snapshot

_WORDS = """
SELECT word, length, zipf, pattern || ' ' || alphagram AS forms
FROM words WHERE lexicon = ? ORDER BY zipf DESC, word
"""


class LexiconCopy(Copy):
    def __init__(self, snapshot: Snapshot, name: str) -> None:
        from letterbase.query.lexicons.spellings import Spellings

        lexicon = lexicon_in(snapshot, name)
        words, lengths, zipf, forms = snapshot.arrays(_WORDS, [name])
        self.fold = lexicon.fold
        self.words: tuple[str, ...] = tuple(words.tolist())
        self.known = frozenset(self.words)
        self.spellings = Spellings(lexicon.alphabet, self.words, lengths)
        self.columns = {"length": self.spellings.lengths, "zipf": zipf}
        self._forms = forms
        # Making every row would take longer than all the rest, so each is made when it is first found.
        self._rows: list[Word | None] = [None] * len(words)

    @classmethod
    def sizes(cls, snapshot: Snapshot) -> dict[str, int]:
        return dict(snapshot.fetch("SELECT lexicon, words FROM lexicons"))

    @classmethod
    def sources(cls, snapshot: Snapshot, name: str) -> list[str]:
        return [
            "FROM lexicons WHERE lexicon = $name",
            "SELECT hash(word, zipf) FROM words WHERE lexicon = $name",
        ]

    def rows(self, ids: Iterable[int]) -> list[Word]:
        made = self._rows
        return [made[id] or self._make_row(id) for id in ids]

    def _make_row(self, id: int) -> Word:
        word = self.words[id]
        row = self._rows[id] = Word(
            word, len(word), self.columns["zipf"].item(id), *self._forms[id].split(" ")
        )
        return row
