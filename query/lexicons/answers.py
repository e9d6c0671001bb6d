"""The rows that sum up or add to a word search."""

from collections.abc import Sequence
from dataclasses import dataclass

from letterbase.query.lexicons.conditions import rack_of
from letterbase.query.lexicons.filters import WordSearch
from letterbase.query.lexicons.orders import word_score
from letterbase.query.lexicons.rows import Lexicon, Word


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
    """A row of `words` with its Scrabble score, in which a rack's blanks count nothing."""

    score: int | None


def as_shown(words: list[Word], search: WordSearch, lexicon: Lexicon) -> tuple[type[Word], Sequence[Word]]:
    if search.sort != "score":
        return Word, words
    rack = rack_of(search, lexicon)
    return ScoredWord, [
        ScoredWord(row.word, row.length, row.zipf, row.pattern, row.alphagram, word_score(row.word, rack))
        for row in words
    ]
