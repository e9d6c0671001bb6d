"""What each filter asks of a word, as SQL over the table `words`."""

import re
from typing import Any, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.text import quoted
from letterbase.query.lexicons.filters import WordFilter
from letterbase.query.lexicons.letters import bounded, letters_of
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.options import options_of
from letterbase.query.snapshot import Snapshot

BLANKS = "?_."

_FILTERS = [(each.name, each.default, each.more[0]) for each in options_of(WordFilter) if each.more]


class Condition(NamedTuple):
    sql: str
    parameters: list[Any]


class Where:
    """The conditions on one lexicon's words. Each method takes a filter's value as the user gave it."""

    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._snapshot, self._lexicon = snapshot, lexicon

    def compared(self, column: str, comparison: str, number: float) -> Condition:
        return Condition(f"{column} {comparison} ?", [number])

    def unrepeated(self) -> Condition:
        return Condition("distinct_letters = length", [])

    def lacking(self, letters: str) -> Condition:
        return Condition("mask & ?::UBIGINT = 0", [self._lexicon.mask(self._letters(letters))])

    def having(self, text: str) -> Condition:
        letters = self._letters(text)
        mask = self._lexicon.mask(letters)
        sql = "mask & ?::UBIGINT = ?::UBIGINT"
        if mask.bit_count() == len(letters):
            return Condition(sql, [mask, mask])
        # Here and below, the mask rules out nearly every word before the exact count looks at it.
        return Condition(f"CASE WHEN {sql} THEN blanks_needed(?, word) = 0 END", [mask, mask, letters])

    def spelled_from(self, text: str, comparison: str) -> Condition:
        rack = self._letters(text, also=BLANKS)
        blanks = sum(map(rack.count, BLANKS))
        return Condition(
            f"length {comparison} ? "
            "AND CASE WHEN bit_count(mask & ~?::UBIGINT) <= ? THEN blanks_needed(word, ?) <= ? END",
            [len(rack), self._lexicon.mask(rack), blanks, rack, blanks],
        )

    def like(self, text: str) -> Condition:
        wildcard = self._letters(text, also=BLANKS + "*")
        return Condition("word LIKE ?", [re.sub(r"\*+", "%", re.sub(f"[{BLANKS}]", "_", wildcard))])

    def patterned(self, pattern: str) -> Condition:
        if not bounded(pattern).isalnum():
            raise InputError(f"The pattern {quoted(pattern)} must be letters or digits, like ABCDD.")
        return Condition("pattern = word_pattern(?)", [pattern])

    def matching(self, regex: str) -> Condition:
        try:
            self._snapshot.fetch("SELECT regexp_matches('', ?)", [bounded(regex)])
        except InputError as error:
            raise InputError(f"The regex {quoted(regex)} is not valid RE2: {error}") from error
        return Condition("regexp_matches(word, ?, 'i')", [regex])

    def listed(self, membership: str, other: str) -> Condition:
        lexicon_in(self._snapshot, other)
        return Condition(f"word {membership} (SELECT word FROM words WHERE lexicon = ?)", [other])

    def _letters(self, text: str, also: str = "") -> str:
        return letters_of(text, self._lexicon.fold, also=also)


def conditions_of(snapshot: Snapshot, wanted: WordFilter) -> list[Condition]:
    where, given = Where(snapshot, lexicon_in(snapshot, wanted.lexicon)), vars(wanted)
    return [
        condition(where, given[name])
        for name, unset, condition in _FILTERS
        if given[name] not in (None, unset)
    ]
