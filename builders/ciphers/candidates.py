"""The words that a cipher's rows could be, read from the file and scored as log10 probabilities."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase
from typing import ClassVar
from weakref import WeakKeyDictionary, proxy

import numpy as np

from letterbase.builders import spelling
from letterbase.builders.arrays import Array, run_starts
from letterbase.builders.ciphers.keys import Candidates, Tier
from letterbase.builders.ciphers.likely_keys import LetterModel
from letterbase.builders.ciphers.puzzle import APOSTROPHE
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.snapshot import Snapshot

# Zipf values are uses in 10^9 words, and a word that wordfreq lacks counts as 0.5. SCOWL's obscure words
# often owe their frequency to a name or an abbreviation (sri, dex), so its larger sizes cost something.
_LEXICON = f"""
SELECT pattern, word, {Tier.LEXICON} AS tier,
    greatest(zipf, 0.5) - 9 - least($most_doubt, 0.05 * greatest(scowl_size - 35, 0)) AS score
FROM words WHERE lexicon = $lexicon AND pattern IN (SELECT unnest($patterns))
"""
_WITH_VOCABULARY = f"""
WITH listed AS MATERIALIZED ({_LEXICON})
FROM listed
UNION ALL
SELECT pattern, word, {Tier.VOCABULARY},
    zipf - 9 - CASE WHEN contains(word, '''') THEN 0 WHEN length(word) <= 3 THEN 1 ELSE $most_doubt END
FROM vocabulary WHERE pattern IN (SELECT unnest($patterns)) AND word NOT IN (SELECT word FROM listed)
"""
_COMMON_WORDS = (
    "SELECT word, zipf - 9 FROM words WHERE lexicon = ? AND length > 2 AND zipf >= 3.5 ORDER BY word"
)
_DOUBT_OF_NAMES = 0.5
_POSSESSIVE_PRICE = 2.5
# The possessives of common words are listed where they exist, so `the's` gains nothing from `the`.
_MOST_FOR_A_STEM = -5.5
_TYPO_PRICE = 3.5


class CipherWords:
    """A lexicon's candidates by pattern. They are kept for as long as that version of the file is open."""

    _open: ClassVar[WeakKeyDictionary[Snapshot, dict[str, "CipherWords"]]] = WeakKeyDictionary()

    @classmethod
    def of(cls, snapshot: Snapshot, lexicon: str) -> "CipherWords":
        loaded = cls._open.setdefault(snapshot, {})
        return loaded.get(lexicon) or loaded.setdefault(lexicon, cls(proxy(snapshot), lexicon))

    def __init__(self, snapshot: Snapshot, lexicon: str) -> None:
        self._snapshot = snapshot
        self.lexicon = lexicon_in(snapshot, lexicon)
        self.is_english = self.lexicon.language == "en" and set(ascii_lowercase) <= set(self.lexicon.alphabet)
        self._loaded: dict[tuple[str, bool], Candidates] = {}

    def candidates(self, patterns: Iterable[str], worst: Tier) -> dict[str, Candidates]:
        """Each pattern's candidates down to the tier `worst`. Only English has a vocabulary."""
        wide = worst >= Tier.VOCABULARY and self.is_english
        patterns = set(patterns)
        stems = {pattern: pattern[:-2] for pattern in patterns if wide and pattern[-2:-1] == APOSTROPHE}
        if missing := [
            pattern for pattern in patterns | set(stems.values()) if (pattern, wide) not in self._loaded
        ]:
            self._load(missing, wide)
        found = {pattern: self._stored(pattern, wide) for pattern in patterns}
        for pattern, stem in stems.items():
            found[pattern] = found[pattern].merged(self._possessives(self._stored(stem, wide), pattern))
        if worst >= Tier.TYPO:
            found = {pattern: listed.merged(self._typos(pattern)) for pattern, listed in found.items()}
        return found

    @cached_property
    def letter_model(self) -> LetterModel:
        alphabet = self.lexicon.alphabet + "_"
        query = "SELECT triple, count FROM letter_triples WHERE lexicon = ?"
        triples, counts = self._snapshot.arrays(query, [self.lexicon.lexicon])
        table = np.zeros((len(alphabet),) * 3)
        table[tuple(spelling.letter_indices(_codes(triples), alphabet).T)] = counts
        return LetterModel(table)

    def _stored(self, pattern: str, wide: bool) -> Candidates:
        return self._loaded.get((pattern, wide)) or Candidates.none(len(_first_uses(pattern)))

    def _load(self, patterns: list[str], wide: bool) -> None:
        numbers, words, scores, tiers = self._snapshot.arrays(
            f"""SELECT list_position($patterns, pattern) - 1, word, score, tier::UTINYINT
            FROM ({_WITH_VOCABULARY if wide else _LEXICON}) ORDER BY 1, score DESC, word""",
            {
                "lexicon": self.lexicon.lexicon,
                "patterns": patterns,
                "most_doubt": _DOUBT_OF_NAMES if wide else 9.0,
            },
        )
        for run in _runs(numbers):
            pattern = patterns[numbers[run.start]]
            self._loaded[pattern, wide] = Candidates(
                self._letters(_codes(words[run]), pattern), scores[run], tiers[run]
            )

    def _possessives(self, stems: Candidates, pattern: str) -> Candidates:
        """`stem's` for each stem that the pattern allows."""
        s = self.lexicon.alphabet.index("s")
        column = ord(pattern[-1]) - ord("A")
        is_new = column == stems.letters.shape[1]
        stems = stems.where((stems.letters != s).all(axis=1) if is_new else stems.letters[:, column] == s)
        letters = np.pad(stems.letters, ((0, 0), (0, int(is_new))), constant_values=s)
        scores = np.minimum(stems.scores, _MOST_FOR_A_STEM) - _POSSESSIVE_PRICE
        return Candidates(letters, scores, np.full_like(stems.tiers, Tier.VOCABULARY))

    def _typos(self, pattern: str) -> Candidates:
        if len(pattern) not in self._slips:
            return Candidates.none(len(_first_uses(pattern)))
        patterns, codes, scores = self._slips[len(pattern)]
        chosen = np.flatnonzero(patterns == pattern)
        tiers = np.full(len(chosen), Tier.TYPO, dtype=np.uint8)
        return Candidates(self._letters(codes[chosen], pattern), scores[chosen], tiers)

    @cached_property
    def _slips(self) -> dict[int, tuple[Array, Array, Array]]:
        """The common words, each with one slip. For each length: their patterns, code points and scores."""
        words, scores = self._snapshot.arrays(_COMMON_WORDS, [self.lexicon.lexicon])
        by_length: dict[int, list[tuple[Array, Array, Array]]] = {}
        for places, codes in spelling.by_length(words):
            for slipped in spelling.slips(codes):
                part = spelling.patterns(slipped), slipped, scores[places] - _TYPO_PRICE
                by_length.setdefault(slipped.shape[1], []).append(part)
        slips = {}
        for length, parts in by_length.items():
            patterns, codes, prices = map(np.concatenate, zip(*parts, strict=True))
            slips[length] = patterns, codes, prices
        return slips

    def _letters(self, codes: Array, pattern: str) -> Array:
        return spelling.letter_indices(codes.take(_first_uses(pattern), axis=1), self.lexicon.alphabet)


def _first_uses(pattern: str) -> list[int]:
    return [pattern.index(label) for label in dict.fromkeys(pattern) if label != APOSTROPHE]


def _runs(values: Array) -> Iterator[slice]:
    return (slice(*ends) for ends in pairwise([*run_starts(values), len(values)]))


def _codes(words: Array) -> Array:
    """Words of one length as rows of code points."""
    return spelling.code_points("".join(words)).reshape(len(words), -1)
