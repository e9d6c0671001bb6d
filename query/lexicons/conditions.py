"""What each filter asks of a word: as SQL over the table `words`, and of a lexicon in memory."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.text import fold, quoted
from letterbase.query.hurry import HURRY
from letterbase.query.lexicons.filters import WordFilter, WordSearch
from letterbase.query.lexicons.letters import MAX_FILTER_LENGTH, bounded, folded_regex, letters_of
from letterbase.query.lexicons.memory import LexiconCopy
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.options import options_of
from letterbase.query.snapshot import Snapshot

BLANKS = "?_."

_AS_BLANKS = str.maketrans(dict.fromkeys(BLANKS, "?"))
_COMPARISONS = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}
_FILTERS = [(each.name, each.default, each.more[0]) for each in options_of(WordFilter) if each.more]
_BESIDE_THE_RACK = operator.attrgetter(*(vars(WordSearch()).keys() - {"lexicon", "anagram"}))
_UNSET = _BESIDE_THE_RACK(WordSearch())


class Condition(NamedTuple):
    """`test` gives a truth for each word of a copy, and `find` the ids that pass. SQL serves without them."""

    sql: str
    parameters: list[Any]
    test: Callable[[LexiconCopy], Any] | None = None
    find: Callable[[LexiconCopy], list[int]] | None = None


class Where:
    """The conditions on one lexicon's words. Each method takes a filter's value as the user gave it."""

    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._snapshot, self._lexicon = snapshot, lexicon

    def compared(self, column: str, comparison: str, number: float) -> Condition:
        sql = f"{column} {comparison} ?"
        if type(number) not in (int, float) or not abs(number) < 2**31:
            return Condition(sql, [number])
        return Condition(sql, [number], lambda copy: _COMPARISONS[comparison](copy.columns[column], number))

    def unrepeated(self) -> Condition:
        return Condition("distinct_letters = length", [], lambda copy: copy.spellings.unrepeated())

    def lacking(self, text: str) -> Condition:
        letters = self._letters(text)
        return Condition(
            "mask & ?::UBIGINT = 0",
            [self._lexicon.mask(letters)],
            lambda copy: copy.spellings.shared(letters) == 0,
        )

    def having(self, text: str) -> Condition:
        letters = self._letters(text)
        mask = self._lexicon.mask(letters)
        sql, parameters = "mask & ?::UBIGINT = ?::UBIGINT", list[Any]([mask, mask])
        if mask.bit_count() != len(letters):
            # Here and below, the mask rules out nearly every word before the exact count looks at it.
            sql, parameters = f"CASE WHEN {sql} THEN blanks_needed(?, word) = 0 END", [mask, mask, letters]
        return Condition(sql, parameters, lambda copy: copy.spellings.shared(letters) == len(letters))

    def spelled_from(self, text: str, comparison: str) -> Condition:
        rack = self._letters(text, also=BLANKS)
        blanks = rack.count("?")

        def test(copy: LexiconCopy) -> Any:
            lengths = copy.spellings.lengths
            return _COMPARISONS[comparison](lengths, len(rack)) & (
                lengths - copy.spellings.shared(rack) <= blanks
            )

        if comparison == "=" and not blanks:
            return Condition(
                "alphagram = ?", ["".join(sorted(rack))], test, lambda copy: copy.spellings.anagrams(rack)
            )
        return Condition(
            f"length {comparison} ? "
            "AND CASE WHEN bit_count(mask & ~?::UBIGINT) <= ? THEN blanks_needed(word, ?) <= ? END",
            [len(rack), self._lexicon.mask(rack), blanks, rack, blanks],
            test,
        )

    def like(self, text: str) -> Condition:
        wildcard = re.sub(r"\*+", "*", self._letters(text, also=BLANKS + "*"))
        return Condition(
            "word LIKE ?",
            [wildcard.replace("*", "%").replace("?", "_")],
            lambda copy: copy.spellings.like(wildcard),
        )

    def patterned(self, pattern: str) -> Condition:
        if not bounded(pattern).isalnum():
            raise InputError(f"The pattern {quoted(pattern)} must be letters or digits, like ABCDD.")
        return Condition("pattern = word_pattern(?)", [pattern])

    def matching(self, regex: str) -> Condition:
        folded = folded_regex(regex, self._lexicon.fold)
        try:
            self._snapshot.fetch("SELECT regexp_matches('', ?)", [folded])
        except InputError as error:
            raise InputError(f"The regex {quoted(regex)} is not valid RE2: {error}") from error
        return Condition("regexp_matches(word, ?, 'i')", [folded])

    def listed(self, membership: str, other: str) -> Condition:
        """Each word is looked for as the other lexicon spells it."""
        folded, word, changes = lexicon_in(self._snapshot, other).fold, "word", []
        for letter in self._lexicon.alphabet:
            if folded(letter) != letter:
                word = f"replace({word}, ?, ?)"
                changes += [letter, folded(letter)]
        return Condition(f"{word} {membership} (SELECT word FROM words WHERE lexicon = ?)", [*changes, other])

    def _letters(self, text: str, also: str = "") -> str:
        """Folded, and with each blank as `?`."""
        letters = letters_of(text, self._lexicon.fold, also=also)
        # Once the spaces are gone, a mark may join the letter before it.
        return fold(letters if letters.isalpha() else letters.translate(_AS_BLANKS))


def conditions_of(snapshot: Snapshot, wanted: WordFilter) -> list[Condition]:
    where, given = Where(snapshot, lexicon_in(snapshot, wanted.lexicon)), vars(wanted)
    return [
        condition(where, value)
        for name, unset, condition in _FILTERS
        if (value := given[name]) is not None and value != unset
    ]


def rack_of(wanted: WordFilter, lexicon: Lexicon) -> str | None:
    rack = wanted.anagram or wanted.subanagram
    return fold(letters_of(rack, lexicon.fold, also=BLANKS)) if rack else None


def plain_rack(search: WordSearch) -> str | None:
    """The letters of a search for all their anagrams and nothing else, which needs no conditions."""
    rack = search.anagram
    is_plain = rack and rack.isascii() and rack.isalpha() and len(rack) <= MAX_FILTER_LENGTH
    return rack if is_plain and _BESIDE_THE_RACK(search) == _UNSET else None


def passing_rows(lexicon: str, conditions: list[Condition]) -> tuple[str, list[Any]]:
    """What to select the words `FROM`, and its parameters."""
    where = " AND ".join(["lexicon = ?", *(condition.sql for condition in conditions)])
    return f"words WHERE {where}", [lexicon, *(value for each in conditions for value in each.parameters)]


def passing_ids(copy: LexiconCopy, conditions: list[Condition]) -> Sequence[int] | None:
    """The ids of the words, in order, or `None` if some condition needs SQL."""
    if len(conditions) == 1 and conditions[0].find:
        return conditions[0].find(copy)
    HURRY.before_slow_work()
    tests = [condition.test for condition in conditions if condition.test]
    if len(tests) < len(conditions):
        return None
    if not tests:
        return range(len(copy.words))
    ids: Sequence[int] = reduce(operator.and_, (test(copy) for test in tests)).nonzero()[0].data
    return ids
