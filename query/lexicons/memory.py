"""A lexicon in memory. A word's id is its place when the commonest come first."""

from collections.abc import Iterable
from importlib.util import find_spec

from letterbase.db.text import word_pattern
from letterbase.query.lexicons.rows import Word, lexicon_in
from letterbase.query.memory import Copy
from letterbase.query.snapshot import Snapshot


class LexiconCopy(Copy):
    def __init__(self, snapshot: Snapshot, name: str) -> None:
        from concurrent.futures import ThreadPoolExecutor

        lexicon, source = lexicon_in(snapshot, name), "FROM words WHERE lexicon = ?"
        # DuckDB sorts while numpy is imported. Only the row ids, since it keeps the memory that a sort took.
        with ThreadPoolExecutor(1) as thread:
            sorting = thread.submit(
                snapshot.arrays, f"SELECT rowid {source} ORDER BY zipf DESC, word", [name]
            )
            import numpy as np

            from letterbase.solvers.word_filters import Spellings

            row_ids, words, lengths, zipf = snapshot.arrays(
                f"SELECT rowid, word, length, zipf {source}", [name]
            )
        place_of = np.empty(row_ids.max(initial=0) + 1, np.int32)
        place_of[row_ids] = np.arange(len(row_ids))
        order = place_of[sorting.result()[0]]
        self.fold = lexicon.fold
        # The garbage collector would go through a list or a set of these again and again.
        self.words: tuple[str, ...] = tuple(words[order].tolist())
        self.known = dict.fromkeys(words.tolist())
        self.spellings = Spellings(lexicon.alphabet, self.words, lengths[order])
        self.columns = {"length": self.spellings.lengths, "zipf": zipf[order]}
        self._zipf = self.columns["zipf"].data
        # Making every row would take longer than all the rest, so each is made when it is first found.
        self._rows: list[Word | None] = [None] * len(words)

    @classmethod
    def usual_name(cls, snapshot: Snapshot) -> str:
        return lexicon_in(snapshot, None).lexicon

    @classmethod
    def sizes(cls, snapshot: Snapshot) -> dict[str, int]:
        # A lean install has no numpy, and answers by SQL.
        return dict(snapshot.fetch("SELECT lexicon, words FROM lexicons")) if find_spec("numpy") else {}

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
            word, len(word), self._zipf[id], word_pattern(word), "".join(sorted(word))
        )
        return row
