"""Routes about lexicons and their words. The parameters are the CLI's options."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from letterbase.query import KnowledgeBase
from letterbase.query.defaults import ENGLISH
from letterbase.query.lexicons.answers import CheckedWord, ScoredWord, WordCount, as_shown
from letterbase.query.lexicons.filters import WordFilter, WordSearch
from letterbase.query.lexicons.rows import Lexicon, Word
from letterbase.server.pages import Page
from letterbase.server.routes import get, post
from letterbase.server.settings import MAX_ROWS


@get("/lexicons")
def lexicons(kb: KnowledgeBase) -> list[Lexicon]:
    """The lexicons in the file."""
    return kb.words.lexicons()


@get("/words", queue="search", from_memory=True)
def words(kb: KnowledgeBase, search: WordSearch, page: Page) -> Sequence[Word | ScoredWord]:
    """The words that pass every filter, commonest first unless `sort`. Sorted by score, they show it."""
    search.limit, search.offset = page.wanted, page.offset
    return as_shown(kb.words.search(**vars(search)), search, kb.words.lexicon(search.lexicon))[1]


@get("/words/count", queue="search", from_memory=True)
def count_words(kb: KnowledgeBase, wanted: WordFilter) -> list[WordCount]:
    """How many words pass every filter."""
    return [WordCount(kb.words.count(**vars(wanted)))]


@get("/words/check", from_memory=True)
def check_words(
    kb: KnowledgeBase,
    word: Annotated[list[str], Field(max_length=MAX_ROWS, description="Repeat it for several.")],
    lexicon: str = ENGLISH,
) -> list[CheckedWord]:
    """Whether the lexicon has each word."""
    return kb.words.check(word, lexicon)


@post("/words/check", queue="batch", from_memory=True)
def check_posted_words(
    kb: KnowledgeBase, words: Annotated[list[str], Field(max_length=MAX_ROWS)], lexicon: str = ENGLISH
) -> list[CheckedWord]:
    """Whether the lexicon has each of many words."""
    return kb.words.check(words, lexicon)
