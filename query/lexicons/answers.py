"""The rows that sum up or add to a word search."""

from collections.abc import Sequence
from dataclasses import dataclass

from letterbase.query.lexicons.orders import word_score
from letterbase.query.lexicons.rows import Word


@dataclass(frozen=True, slots=True)
class CheckedWord:
    """A word as it was given, and whether the lexicon has it."""

    word: str
    found: bool


@dataclass(frozen=True, slots=True)
class WordCount:
    """How many words pass a search's filters."""

    words: int


@dataclass(frozen=True, slots=True)
class ScoredWord(Word):
    """A row of `words` with its `word_score`, as a search that is sorted by it is shown."""

    score: int | None


def as_shown(words: list[Word], sort: str) -> tuple[type[Word], Sequence[Word]]:
    if sort != "score":
        return Word, words
    return ScoredWord, [
        ScoredWord(row.word, row.length, row.zipf, row.pattern, row.alphagram, word_score(row.word))
        for row in words
    ]
