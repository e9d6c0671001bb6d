"""Where a language model's words come from: here a lexicon of the file, and in `languages` wordfreq."""

import math
from abc import ABC, abstractmethod
from string import ascii_lowercase

import numpy as np

from letterbase.query.ciphers.weights import Weights
from letterbase.query.lexicons.rows import ENGLISH, Lexicon
from letterbase.query.snapshot import Snapshot
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.keys import Tier
from letterbase.solvers.ciphers.letter_grams import GramCounts, count_grams

# Words, and a Zipf value for each.
Words = tuple[Array, Array]

# Rarer words add little to a letter model but rows.
LEAST_ZIPF_FOR_GRAMS = 2.5

_LEXICON = """
SELECT pattern, word, {tier.LEXICON} AS tier, greatest(zipf, $least_zipf) - 9
    - least($most_obscurity, {weights.obscurity} * greatest(scowl_size - 35, 0)) AS score
FROM words WHERE lexicon = $lexicon AND {wanted}
"""
_WITH_VOCABULARY = (
    f"WITH listed AS MATERIALIZED ({_LEXICON})"
    + """
FROM listed
UNION ALL
SELECT pattern, word, {tier.VOCABULARY}, zipf - 9 - CASE
    WHEN contains(word, '''') THEN 0 WHEN length(word) <= 3 THEN {weights.short_name} ELSE {weights.name} END
FROM vocabulary WHERE {wanted} AND word NOT IN (SELECT word FROM listed)
"""
)
_COMMON = "SELECT word, zipf FROM words WHERE lexicon = ? AND zipf >= ? ORDER BY word"


class WordSource(ABC):
    """A language's words. Only English has a vocabulary beside its lexicon, and word pairs."""

    is_english = False

    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._snapshot, self.lexicon = snapshot, lexicon

    @abstractmethod
    def with_patterns(self, patterns: list[str], wide: bool, weights: Weights) -> list[Array]:
        """Each word's place in `patterns`, the word, its score and its tier: by pattern, then best first.

        If `wide`, the vocabulary's words too.
        """

    @abstractmethod
    def common(self, least_zipf: float) -> Words:
        """The words of letters alone that are at least this common."""

    @abstractmethod
    def in_running_text(self, weights: Weights) -> Words:
        """The words that a text without spaces is split into."""

    @abstractmethod
    def triples(self) -> Array:
        """As `spelling.triple_counts` gives them."""

    def grams(self) -> GramCounts:
        return self._stored_grams() or count_grams(*self.common(LEAST_ZIPF_FOR_GRAMS))

    def keywords(self) -> Words:
        """What a setter may have keyed an alphabet with. Puzzles in any language often use English."""
        words, zipf = self.common(1.0 if self.is_english else 3.0)
        if self.is_english or not set(ascii_lowercase) <= set(self.lexicon.alphabet):
            return words, zipf
        english, english_zipf = self._snapshot.arrays(_COMMON, [ENGLISH, 2.0])
        return np.concatenate([words, english]), np.concatenate([zipf, english_zipf])

    def _stored_grams(self) -> GramCounts | None:
        query = "SELECT gram, count FROM letter_grams WHERE language = ?"
        grams, counts = self._snapshot.arrays(query, [self.lexicon.language])
        return GramCounts(grams, counts) if len(grams) else None


class LexiconWords(WordSource):
    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        super().__init__(snapshot, lexicon)
        self.is_english = lexicon.language == "en" and set(ascii_lowercase) <= set(lexicon.alphabet)

    def with_patterns(self, patterns: list[str], wide: bool, weights: Weights) -> list[Array]:
        select = "list_position($patterns, pattern) - 1, word, score, tier::UTINYINT"
        wanted, order = "pattern IN (SELECT unnest($patterns))", "ORDER BY 1, score DESC, word"
        return self._scored(select, wanted, order, wide, weights, patterns=patterns)

    def common(self, least_zipf: float) -> Words:
        words, zipf = self._snapshot.arrays(_COMMON, [self.lexicon.lexicon, least_zipf])
        return words, zipf

    def in_running_text(self, weights: Weights) -> Words:
        select = "replace(word, '''', ''), score + 9"
        wanted = "zipf >= 1.5" if self.is_english else "true"
        words, zipf = self._scored(select, wanted, "", self.is_english, weights)
        return words, zipf

    def triples(self) -> Array:
        alphabet = self.lexicon.alphabet + "_"
        query = "SELECT triple, count FROM letter_triples WHERE lexicon = ?"
        triples, counts = self._snapshot.arrays(query, [self.lexicon.lexicon])
        table = np.zeros((len(alphabet),) * 3)
        table[tuple(spelling.letter_indices(spelling.code_rows(triples), alphabet).T)] = counts
        return table

    def grams(self) -> GramCounts:
        if not self.is_english:
            return count_grams(*self.common(0))
        return self._stored_grams() or english_grams(self._snapshot)

    def _scored(
        self, select: str, wanted: str, order: str, wide: bool, weights: Weights, **parameters: object
    ) -> list[Array]:
        scored = (_WITH_VOCABULARY if wide else _LEXICON).format(tier=Tier, weights=weights, wanted=wanted)
        parameters |= {
            "lexicon": self.lexicon.lexicon,
            # With no frequencies, every word is as likely as any other.
            "least_zipf": weights.least_zipf if self.lexicon.language else 9 - math.log10(self.lexicon.words),
            "most_obscurity": weights.name if wide else math.inf,
        }
        return self._snapshot.arrays(f"SELECT {select} FROM ({scored}) {order}", parameters)


def english_grams(snapshot: Snapshot) -> GramCounts:
    query = "SELECT replace(word, '''', ''), zipf FROM vocabulary WHERE zipf >= ?"
    return count_grams(*snapshot.arrays(query, [LEAST_ZIPF_FOR_GRAMS]))
