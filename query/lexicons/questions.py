"""Questions about lexicons and their words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Unpack

from letterbase.db.text import UNPRINTABLE, fold
from letterbase.query.answers import Rows
from letterbase.query.declarations import Subject, question
from letterbase.query.lexicons.conditions import BLANKS, passing_ids, passing_rows
from letterbase.query.lexicons.filters import LexiconName, PhraseFilter, WordFilter, conditions_of
from letterbase.query.lexicons.letters import MAX_FILTER_LENGTH, letters_of
from letterbase.query.lexicons.memory import LexiconCopy
from letterbase.query.lexicons.orders import ORDERS, Order, Sort, word_score
from letterbase.query.lexicons.rows import (
    CheckedWord,
    Lexicon,
    Phrase,
    PhraseCount,
    ScoredWord,
    Word,
    WordCount,
    lexicon_in,
)
from letterbase.query.options import Limit, Offset, Option
from letterbase.query.snapshot import Snapshot, page

# DuckDB picks a page from more than these faster than Python sorts them.
_MOST_TO_SORT = 20_000
# About how many words SQL checks at once in the time of a single query.
_WORDS_A_CALL = 10_000

SortBy = Annotated[Sort, Option("Commonest, longest, alphabetically first or highest Scrabble score first.")]
AnagramText = Annotated[str, Option("A word, a name or a phrase.", most=200, is_argument=True)]
WordsToCheck = Annotated[
    str | Iterable[str], Option("The words.", "WORD", alias="word", is_argument=True, reads_stdin=True)
]


@question("lexicon list", route="lexicons")
def lexicons(file: Snapshot) -> Rows[Lexicon]:
    """List the lexicons in the file."""
    return file.rows(Lexicon, "lexicons ORDER BY lexicon")


@question()
def lexicon(file: Snapshot, name: LexiconName = None) -> Lexicon:
    """The lexicon of this name."""
    return lexicon_in(file, name)


@question("words", example="--wildcard 'f???d' --lacks e --no-repeats", queue="search", from_memory=True)
def words(
    file: Snapshot,
    lexicon: LexiconName = None,
    *,
    sort: SortBy = "common",
    limit: Limit = None,
    offset: Offset = 0,
    **filters: Unpack[WordFilter],
) -> Rows[Word | ScoredWord]:
    """Find the words that pass every filter, commonest first. Sorted by score, they show it."""
    copy, rack = file.copy(LexiconCopy, lexicon), filters.get("anagram")
    # The commonest question of all needs no conditions.
    if copy and rack and len(filters) == 1 and sort == "common" and _is_plain(rack):
        return Rows(Word, copy.rows(copy.spellings.anagrams(copy.fold(rack))[offset:][:limit]))
    listed = lexicon_in(file, lexicon)
    conditions = conditions_of(file, listed, filters)
    if rack := rack or filters.get("subanagram"):
        rack = fold(letters_of(rack, listed.fold, also=BLANKS))
    order = ORDERS[sort](rack or None)
    if copy and (ids := _in_order(copy, passing_ids(copy, conditions), order)) is not None:
        found = copy.rows(ids[offset:][:limit])
    else:
        source, parameters = passing_rows(listed.lexicon, conditions)
        found = file.rows(
            Word, f"{source} ORDER BY {order.sql} zipf DESC, word {page(limit, offset)}", parameters
        )
    if sort == "score":
        return Rows(ScoredWord, (_scored(row, rack or None) for row in found))
    return Rows(Word, found)


def _as_row(count: int, _: Mapping[str, Any]) -> Rows[WordCount]:
    return Rows(WordCount, [WordCount(count)])


@question("words", switch="count", route="words/count", rows=_as_row, queue="search", from_memory=True)
def count_words(file: Snapshot, lexicon: LexiconName = None, **filters: Unpack[WordFilter]) -> int:
    """Count the words that pass every filter."""
    listed = lexicon_in(file, lexicon)
    conditions = conditions_of(file, listed, filters)
    if (copy := file.copy(LexiconCopy, lexicon)) and (ids := passing_ids(copy, conditions)) is not None:
        return len(ids)
    source, parameters = passing_rows(listed.lexicon, conditions)
    return int(file.fetch(f"SELECT count(*) FROM {source}", parameters)[0][0])


@question(
    "lexicon check",
    example="fjord qwerty",
    route="words/check",
    methods=("GET", "POST"),
    queue="batch",
    from_memory=True,
)
def check_words(file: Snapshot, words: WordsToCheck, lexicon: LexiconName = None) -> Rows[CheckedWord]:
    """Say for each word, in order, whether the lexicon has it, in any case."""
    words = list(words)
    if copy := file.copy(LexiconCopy, lexicon, 1 + len(words) // _WORDS_A_CALL):
        return Rows(CheckedWord, [CheckedWord(word, copy.fold(word) in copy.known) for word in words])
    listed = lexicon_in(file, lexicon)
    folded = list(map(listed.fold, words))
    stored = file.fetch(
        "SELECT word FROM words WHERE lexicon = ? AND word IN (SELECT unnest(?::VARCHAR[]))",
        [listed.lexicon, [word for word in folded if not UNPRINTABLE.search(word)]],
    )
    known = {word for (word,) in stored}
    return Rows(CheckedWord, map(CheckedWord, words, map(known.__contains__, folded)))


@question("anagrams", example="'eleven plus two' --max-words 3 --limit 5", queue="search")
def anagrams(
    file: Snapshot,
    text: AnagramText,
    lexicon: LexiconName = None,
    *,
    limit: Limit = None,
    offset: Offset = 0,
    **filters: Unpack[PhraseFilter],
) -> Rows[Phrase]:
    """Find the phrases that use all the letters of a text, the most familiar first."""
    from letterbase.query.lexicons.anagrams import Phrases

    return Phrases(file, text, lexicon, filters).page(limit, offset)


@question("anagrams", switch="count", route="anagrams/count", queue="search")
def count_anagrams(
    file: Snapshot, text: AnagramText, lexicon: LexiconName = None, **filters: Unpack[PhraseFilter]
) -> PhraseCount:
    """Count the phrases exactly, without listing them."""
    from letterbase.query.lexicons.anagrams import Phrases

    return Phrases(file, text, lexicon, filters).count()


class Words(Subject):
    """`kb.words`."""

    lexicons = lexicons
    lexicon = lexicon
    search = words
    count = count_words
    check = check_words
    anagrams = anagrams
    count_anagrams = count_anagrams

    def has(self, word: str, lexicon: str | None = None) -> bool:
        """`check` for one word. It is a method of its own, since checking arguments would double its time."""
        copy = self._snapshot().at_hand.get((LexiconCopy, lexicon))
        if copy and type(word) is str:
            return copy.fold(word) in copy.known
        return check_words(self, [word], lexicon)[0].found


def _is_plain(rack: str) -> bool:
    return rack.isascii() and rack.isalpha() and len(rack) <= MAX_FILTER_LENGTH


def _in_order(copy: LexiconCopy, ids: Sequence[int] | None, order: Order) -> Sequence[int] | None:
    if ids is None or (key := order.key) is None:
        return ids
    return sorted(ids, key=lambda id: key(copy.words[id])) if len(ids) <= _MOST_TO_SORT else None


def _scored(row: Word, rack: str | None) -> ScoredWord:
    return ScoredWord(row.word, row.length, row.zipf, row.pattern, row.alphagram, word_score(row.word, rack))
