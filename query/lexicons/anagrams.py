"""Anagrams of several words: the words that fit a text, and the solver's phrases as words again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import option
from letterbase.db.text import is_letter, quoted
from letterbase.query.answers import Rows
from letterbase.query.lexicons.conditions import passing_rows
from letterbase.query.lexicons.filters import PHRASE_RULES, conditions_of
from letterbase.query.lexicons.rows import Phrase, PhraseCount, lexicon_in
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.anagrams import Anagrams, TooManyAnagrams

MAX_PHRASES = 1_000_000
# The bundled lists have every letter as a word, and letters are common in text. But few make a phrase.
_BY_FAMILIARITY = """
    length = 1 AND scowl_size IS NOT NULL AND word NOT IN ('a', 'i'), familiarity(zipf, scowl_size) DESC, word
"""


class Phrases:
    def __init__(self, file: Snapshot, text: str, lexicon: str | None, filters: Mapping[str, Any]) -> None:
        listed = lexicon_in(file, lexicon)
        with blaming("text"):
            left = Counter("".join(_words_in(listed.spell(text))))
            if not left:
                raise InputError(f"{quoted(text)} has no letters.")
        with blaming("with_words"):
            self._required = _words_in(listed.spell(" ".join(filters.get("with_words") or ())))
            unwanted = listed.spell(" ".join(filters.get("without_words") or ())).replace(",", " ").split()
            if both := set(self._required).intersection(unwanted):
                raise InputError(f"{quoted(min(both))} is also in {option('without_words')}.")
            if lacking := Counter("".join(self._required)) - left:
                raise InputError(f"{quoted(text)} has too few of {quoted(''.join(lacking))} for those words.")
        left -= Counter("".join(self._required))
        foreign = "".join(letter for letter in left if letter not in listed.alphabet)
        self._notes = [f"No word of {quoted(listed.lexicon)} has {quoted(foreign)}."] if foreign else []
        most = filters.get("max_words") and filters["max_words"] - len(self._required)
        if most is not None and most < 0:
            raise InputError(
                f"There are more words to include than {option('max_words')}.", field="max_words"
            )

        fitting = {**filters, "subanagram": "".join(left.elements())}
        source, parameters = passing_rows(listed.lexicon, conditions_of(file, listed, fitting, PHRASE_RULES))
        self._words = file.fetch(f"SELECT word, zipf FROM {source} ORDER BY {_BY_FAMILIARITY}", parameters)
        [(self._least_zipf,)] = file.fetch(
            "SELECT min(coalesce(zipf, 0)) FROM unnest(?::VARCHAR[]) required(word) "
            "LEFT JOIN (FROM words WHERE lexicon = ?) USING (word)",
            [self._required, listed.lexicon],
        )
        counts = np.array(
            [[word.count(letter) for letter in left] for word, _ in self._words], dtype=np.int64
        )
        with _within_limits():
            self._solver = (
                Anagrams(np.array([*left.values()]), counts.reshape(-1, len(left)), most) if left else None
            )

    def count(self) -> PhraseCount:
        with _within_limits():
            return PhraseCount(self._solver.count() if self._solver else 1).noting(self._notes)

    def page(self, limit: int | None, offset: int) -> Rows[Phrase]:
        if (limit is None or offset + limit > MAX_PHRASES) and self.count().phrases > MAX_PHRASES:
            advice = f"Ask for fewer with {option('limit')}, or narrow it with {option('max_words')}."
            raise LimitError(f"Only the first {MAX_PHRASES:,} phrases can be listed. {advice}", field="limit")
        with _within_limits():
            found = islice(self._solver.phrases() if self._solver else [[]], offset, None)
            return Rows(Phrase, map(self._phrase, islice(found, limit)), self._notes)

    def _phrase(self, ids: Iterable[int]) -> Phrase:
        chosen = [self._words[id] for id in ids]
        zipfs = [zipf for _, zipf in chosen] + ([self._least_zipf] if self._required else [])
        return Phrase(sorted([*self._required, *(word for word, _ in chosen)]), min(zipfs))


def _words_in(text: str) -> list[str]:
    """Punctuation counts for nothing, but a digit or a blank would be a letter that is silently lost.

    A `?` after several words ends a question. After one word it is a blank, as in a search for words.
    """
    checked = text.rstrip("? ") if len(text.split()) > 1 else text
    if odd := [character for character in checked if character.isdigit() or character in "?_"]:
        raise InputError(
            f"{quoted(odd[0])} in {quoted(text)} is not a letter. Spell it out, or leave it out."
        )
    words = ("".join(filter(is_letter, word)) for word in text.replace(",", " ").split())
    return list(filter(None, words))


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except TooManyAnagrams:
        advice = f"Shorten the text, or fix some of its words with {option('with_words')}."
        raise LimitError(f"The search for those phrases is too large. {advice}", field="text") from None
