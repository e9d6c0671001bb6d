"""Questions about lexicons and their words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.text import quoted
from letterbase.query.lexicons.letters import bounded, letters_of
from letterbase.query.lexicons.rows import Lexicon, Word
from letterbase.query.snapshot import Snapshot, Subject, page

ENGLISH = "english"

_BLANKS = "?_."
_Condition = tuple[str, list[Any]]


def lexicon_in(snapshot: Snapshot, name: str) -> Lexicon:
    next_step = "`letterbase build` loads the built-in lexicons, and `letterbase lexicon add` yours."
    return snapshot.named(Lexicon, "lexicons", name, next_step)


class Words(Subject):
    """`kb.words`. An unknown lexicon raises `NotBuiltError`."""

    def lexicons(self) -> list[Lexicon]:
        return self._snapshot().rows(Lexicon, "lexicons ORDER BY lexicon")

    def lexicon(self, name: str = ENGLISH) -> Lexicon:
        return lexicon_in(self._snapshot(), name)

    def search(
        self,
        lexicon: str = ENGLISH,
        *,
        length: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        wildcard: str | None = None,
        regex: str | None = None,
        pattern: str | None = None,
        anagram: str | None = None,
        subanagram: str | None = None,
        has: str | None = None,
        lacks: str | None = None,
        no_repeats: bool = False,
        disjoint_from: str | Iterable[str] = (),
        min_zipf: float | None = None,
        in_lexicon: str | None = None,
        not_in_lexicon: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Word]:
        """The words that pass every filter, commonest first.

        `wildcard` has `?` for one letter and `*` for any number. `regex` is RE2, and matches anywhere.
        `pattern` is like `ABCDD`. `anagram` uses all its letters and `subanagram` some; `?` is a blank.
        `has` counts repeats, so `"ee"` wants two. `disjoint_from` takes words to share no letter with.
        """
        chosen = self.lexicon(lexicon)
        excluded = letters_of(lacks or "") + letters_of("".join(disjoint_from))
        simple: dict[str, Any] = {
            "lexicon = ?": lexicon,
            "length = ?": length,
            "length >= ?": min_length,
            "length <= ?": max_length,
            "zipf >= ?": min_zipf,
            "word LIKE ?": None if wildcard is None else _like(wildcard),
            "regexp_matches(word, ?, 'i')": self._checked_regex(regex),
            "mask & ?::UBIGINT = 0": chosen.mask(excluded) or None,
            "(distinct_letters = length) = ?": no_repeats or None,
            "word IN (SELECT word FROM words WHERE lexicon = ?)": self._checked(in_lexicon),
            "word NOT IN (SELECT word FROM words WHERE lexicon = ?)": self._checked(not_in_lexicon),
        }
        conditions = [(sql, [value]) for sql, value in simple.items() if value is not None]
        if pattern is not None:
            conditions.append(("pattern = word_pattern(?)", [_shape(pattern)]))
        if has:
            conditions += _having(chosen, letters_of(has))
        for rack, comparison in ((anagram, "="), (subanagram, "<=")):
            if rack is not None:
                conditions += _spelled_from(chosen, letters_of(rack, also=_BLANKS), comparison)
        where = " AND ".join(sql for sql, _ in conditions)
        source = f"words WHERE {where} ORDER BY zipf DESC, word {page(limit, offset)}"
        return self._snapshot().rows(Word, source, [value for _, values in conditions for value in values])

    def _checked_regex(self, regex: str | None) -> str | None:
        try:
            if regex is not None:
                self._snapshot().fetch("SELECT regexp_matches('', ?)", [bounded(regex)])
        except InputError as error:
            raise InputError(f"The regex {quoted(regex or '')} is not valid RE2: {error}") from error
        return regex

    def _checked(self, lexicon: str | None) -> str | None:
        return None if lexicon is None else self.lexicon(lexicon).lexicon


def _like(wildcard: str) -> str:
    return re.sub(r"\*+", "%", re.sub(f"[{_BLANKS}]", "_", letters_of(wildcard, also=_BLANKS + "*")))


def _shape(pattern: str) -> str:
    if not bounded(pattern).isalnum():
        raise InputError(f"The pattern {quoted(pattern)} must be letters or digits, like ABCDD.")
    return pattern


def _having(lexicon: Lexicon, letters: str) -> Iterator[_Condition]:
    yield "mask & ?::UBIGINT = ?::UBIGINT", [lexicon.mask(letters)] * 2
    if lexicon.mask(letters).bit_count() < len(letters):
        yield "blanks_needed(?, word) = 0", [letters]


def _spelled_from(lexicon: Lexicon, rack: str, comparison: str) -> Iterator[_Condition]:
    blanks = sum(map(rack.count, _BLANKS))
    yield f"length {comparison} ?", [len(rack)]
    # The mask rules out nearly every word before the exact count looks at it.
    yield (
        "CASE WHEN bit_count(mask & ~?::UBIGINT) <= ? THEN blanks_needed(word, ?) <= ? END",
        [lexicon.mask(rack), blanks, rack, blanks],
    )
