"""What each filter asks of a word: as SQL over the table `words`, and of a lexicon in memory."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted
from letterbase.query.lexicons.letters import bounded, folded_regex, letters_of
from letterbase.query.lexicons.memory import LexiconCopy
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.memory import ONLY_LOOKUPS
from letterbase.query.snapshot import Snapshot

BLANKS = "?_."

_AS_BLANKS = str.maketrans(dict.fromkeys(BLANKS, "?"))
_COMPARISONS = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}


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
        compare = _COMPARISONS[comparison]
        return Condition(
            f"{column} {comparison} ?", [number], lambda copy: compare(copy.columns[column], number)
        )

    def sized(self, largest: int) -> Condition:
        name = self._lexicon.lexicon
        if not self._snapshot.fetch(
            "SELECT 1 FROM words WHERE lexicon = ? AND scowl_size > 0 LIMIT 1", [name]
        ):
            raise InputError(
                f"{quoted(name)} has no SCOWL sizes for {option('max_size')}. Use {option('min_zipf')}."
            )
        return Condition("scowl_size <= ?", [largest])

    def unrepeated(self, _: bool) -> Condition:
        return Condition("distinct_letters = length", [], lambda copy: copy.spellings.unrepeated())

    def lacking(self, texts: list[str]) -> Condition:
        letters = self._letters("".join(texts))
        return Condition(
            "mask & ?::UBIGINT = 0",
            [self._lexicon.mask(letters)],
            lambda copy: copy.spellings.shared(letters) == 0,
        )

    def having(self, texts: list[str]) -> Condition:
        letters = self._letters("".join(texts))
        mask = self._lexicon.mask(letters)
        sql, parameters = "mask & ?::UBIGINT = ?::UBIGINT", list[Any]([mask, mask])
        if mask.bit_count() != len(letters):
            # Here and below, the mask rules out nearly every word before the exact count looks at it.
            sql, parameters = f"CASE WHEN {sql} THEN blanks_needed(?, word) = 0 END", [mask, mask, letters]
        return Condition(sql, parameters, lambda copy: copy.spellings.shared(letters) == len(letters))

    def made_from(self, text: str) -> Condition:
        return self.spelled_by(text, "<=")

    def spelled_by(self, text: str, comparison: str = "=") -> Condition:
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

    def other_than(self, texts: list[str]) -> Condition:
        words = [self._letters(word) for word in " ".join(texts).replace(",", " ").split()]
        return Condition("NOT list_contains(?::VARCHAR[], word)", [words])

    def unlisted(self, other: str) -> Condition:
        return self.listed(other, "NOT IN")

    def listed(self, other: str, membership: str = "IN") -> Condition:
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


def passing_rows(lexicon: str, conditions: list[Condition]) -> tuple[str, list[Any]]:
    """What to select the words `FROM`, and its parameters."""
    where = " AND ".join(["lexicon = ?", *(condition.sql for condition in conditions)])
    return f"words WHERE {where}", [lexicon, *(value for each in conditions for value in each.parameters)]


def passing_ids(copy: LexiconCopy, conditions: list[Condition]) -> Sequence[int] | None:
    """The ids of the words, in order, or `None` if some condition needs SQL."""
    if len(conditions) == 1 and conditions[0].find:
        return conditions[0].find(copy)
    ONLY_LOOKUPS.before_slow_work()
    tests = [condition.test for condition in conditions if condition.test]
    if len(tests) < len(conditions):
        return None
    if not tests:
        return range(len(copy.words))
    ids: Sequence[int] = reduce(operator.and_, (test(copy) for test in tests)).nonzero()[0].data
    return ids
