"""What the searches know of a language: its words, its spelling, and which words follow which.

Scores are log10 probabilities, and a price is taken from a score.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from string import ascii_lowercase
from weakref import WeakKeyDictionary

import numpy as np

from letterbase.builders import spelling
from letterbase.builders.arrays import Array, run_starts
from letterbase.builders.ciphers.keys import Candidates, Tier
from letterbase.builders.ciphers.likely_keys import LetterModel, UnknownWords
from letterbase.builders.ciphers.puzzle import APOSTROPHE
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.snapshot import Snapshot


@dataclass(frozen=True)
class Weights:
    """Every tuned number of the ranking."""

    # Zipf values are uses in 10^9 words. A word that wordfreq lacks counts as this.
    least_zipf: float = 0.5
    # For each of SCOWL's sizes past 35, whose words often owe their frequency to a name (sri, dex).
    obscurity: float = 0.05
    # For a word of the vocabulary alone. Where those are candidates, obscurity costs no more than a name.
    name: float = 0.5
    short_name: float = 1.0
    possessive: float = 2.5
    # The possessives of common words are listed where they exist, so `the's` gains nothing from `the`.
    most_for_a_stem: float = -5.5
    typo: float = 3.5
    unknown_word: float = 2.0
    # A search each. A high price finds the key with the fewest, and a low one keeps a key with many names.
    outside_lexicon: tuple[float, ...] = (8.0, 3.0)
    # Most setters let no letter stand for itself.
    letter_as_itself: float = 1.0
    # Added to both the seen and the expected count, so that a pair of rare words says nothing by its absence.
    pair_prior: float = 0.5
    # Many pairs come from definitions, which start unlike prose, so they count least at a clause's start.
    pair_trust: float = 0.75
    pair_trust_at_start: float = 0.4


_LEXICON = """
SELECT pattern, word, {tier.LEXICON} AS tier, greatest(zipf, {weights.least_zipf}) - 9
    - least($most_obscurity, {weights.obscurity} * greatest(scowl_size - 35, 0)) AS score
FROM words WHERE lexicon = $lexicon AND pattern IN (SELECT unnest($patterns))
"""
_WITH_VOCABULARY = (
    f"WITH listed AS MATERIALIZED ({_LEXICON})"
    + """
FROM listed
UNION ALL
SELECT pattern, word, {tier.VOCABULARY}, zipf - 9 - CASE
    WHEN contains(word, '''') THEN 0 WHEN length(word) <= 3 THEN {weights.short_name} ELSE {weights.name} END
FROM vocabulary WHERE pattern IN (SELECT unnest($patterns)) AND word NOT IN (SELECT word FROM listed)
"""
)
_WORDS_TO_MISTYPE = (
    "SELECT word, zipf - 9 FROM words WHERE lexicon = ? AND length > 2 AND zipf >= 3.5 ORDER BY word"
)
# Every use of a word starts one pair, so the pairs also say how common each word is in their text.
_PAIR_COUNTS = """
WITH pairs AS MATERIALIZED (
    SELECT first_word, second_word, count FROM word_pairs WHERE first_word IN (SELECT unnest($words))
)
SELECT NULL, NULL, sum(count) FROM word_pairs
UNION ALL
SELECT first_word, NULL, sum(count) FROM pairs GROUP BY ALL
UNION ALL
SELECT first_word, second_word, sum(count) FROM pairs
WHERE first_word || ' ' || second_word IN (SELECT unnest($pairs)) GROUP BY ALL
"""
_CLAUSE_END = ""


@dataclass
class _Loaded:
    """What a model has read so far. `slips` has, for each length, patterns, code points and scores."""

    lexicon: Lexicon
    candidates: dict[tuple[str, bool], Candidates] = field(default_factory=dict)
    letters: LetterModel | None = None
    slips: dict[int, tuple[Array, ...]] | None = None


# Kept for as long as that version of the file is open.
_LOADED: WeakKeyDictionary[Snapshot, dict[tuple[str, Weights], _Loaded]] = WeakKeyDictionary()


class LanguageModel:
    """A lexicon's language. Only English has a vocabulary beside the lexicon, and word pairs."""

    def __init__(self, snapshot: Snapshot, lexicon: str, weights: Weights = Weights()) -> None:
        kept = _LOADED.setdefault(snapshot, {})
        if (lexicon, weights) not in kept:
            kept[lexicon, weights] = _Loaded(lexicon_in(snapshot, lexicon))
        self._snapshot, self.weights, self._loaded = snapshot, weights, kept[lexicon, weights]
        self.lexicon = self._loaded.lexicon
        self._is_english = self.lexicon.language == "en" and set(ascii_lowercase) <= {*self.lexicon.alphabet}

    def candidates(
        self, patterns: Iterable[str], worst: Tier, extra_price: float = 0.0
    ) -> dict[str, Candidates]:
        """Each pattern's candidates down to the tier `worst`. Those outside the lexicon pay `extra_price`."""
        wide = worst >= Tier.VOCABULARY and self._is_english
        patterns = set(patterns)
        stems = {pattern: pattern[:-2] for pattern in patterns if wide and pattern[-2:-1] == APOSTROPHE}
        wanted = patterns | set(stems.values())
        if missing := [pattern for pattern in wanted if (pattern, wide) not in self._loaded.candidates]:
            self._load(missing, wide)
        found = {pattern: self._stored(pattern, wide) for pattern in patterns}
        for pattern, stem in stems.items():
            found[pattern] = found[pattern].merged(self._possessives(self._stored(stem, wide), pattern))
        if worst >= Tier.TYPO:
            found = {pattern: listed.merged(self._typos(pattern)) for pattern, listed in found.items()}
        if extra_price:
            found = {pattern: _priced(listed, extra_price) for pattern, listed in found.items()}
        return found

    def unknown_words(self, extra_price: float = 0.0) -> UnknownWords:
        self._loaded.letters = self._loaded.letters or self._letter_model()
        return UnknownWords(self._loaded.letters, self.weights.unknown_word + extra_price)

    def context_scores(self, texts: Sequence[list[str]], clause_starts: list[bool]) -> list[float]:
        """What each text gains from how much more often than by chance its words are neighbours.

        Only that ratio is taken from the pairs, so their text's favourite subjects do not sway the ranking.
        """
        if not self._is_english or not texts:
            return [0.0] * len(texts)
        chains = [list(pairwise(_with_clause_ends(words, clause_starts))) for words in texts]
        pairs = {pair for chain in chains for pair in chain}
        parameters = {"words": list({first for first, _ in pairs}), "pairs": list(map(" ".join, pairs))}
        counts = {
            (first, second): count for first, second, count in self._snapshot.fetch(_PAIR_COUNTS, parameters)
        }
        weights, total = self.weights, counts[None, None] or 1

        def gain(first: str, second: str) -> float:
            expected = counts.get((first, None), 0) * counts.get((second, None), 0) / total
            ratio = (counts.get((first, second), 0) + weights.pair_prior) / (expected + weights.pair_prior)
            trust = weights.pair_trust_at_start if first == _CLAUSE_END else weights.pair_trust
            return trust * math.log10(ratio)

        gains = {pair: gain(*pair) for pair in pairs}
        return [sum(map(gains.__getitem__, chain)) for chain in chains]

    def common_among(self, words: Iterable[str]) -> set[str]:
        query = "SELECT word FROM words WHERE lexicon = ? AND zipf >= 3 AND word IN (SELECT unnest(?))"
        return {word for (word,) in self._snapshot.fetch(query, [self.lexicon.lexicon, list(words)])}

    def _letter_model(self) -> LetterModel:
        alphabet = self.lexicon.alphabet + "_"
        query = "SELECT triple, count FROM letter_triples WHERE lexicon = ?"
        triples, counts = self._snapshot.arrays(query, [self.lexicon.lexicon])
        table = np.zeros((len(alphabet),) * 3)
        table[tuple(spelling.letter_indices(_codes(triples), alphabet).T)] = counts
        return LetterModel(table)

    def _stored(self, pattern: str, wide: bool) -> Candidates:
        return self._loaded.candidates.get((pattern, wide)) or Candidates.none(len(_first_uses(pattern)))

    def _load(self, patterns: list[str], wide: bool) -> None:
        scored = (_WITH_VOCABULARY if wide else _LEXICON).format(tier=Tier, weights=self.weights)
        numbers, words, scores, tiers = self._snapshot.arrays(
            f"""SELECT list_position($patterns, pattern) - 1, word, score, tier::UTINYINT
            FROM ({scored}) ORDER BY 1, score DESC, word""",
            {
                "lexicon": self.lexicon.lexicon,
                "patterns": patterns,
                "most_obscurity": self.weights.name if wide else math.inf,
            },
        )
        for run in _runs(numbers):
            pattern = patterns[numbers[run.start]]
            self._loaded.candidates[pattern, wide] = Candidates(
                self._letters(_codes(words[run]), pattern), scores[run], tiers[run]
            )

    def _possessives(self, stems: Candidates, pattern: str) -> Candidates:
        """`stem's` for each stem that the pattern allows."""
        s = self.lexicon.alphabet.index("s")
        column = ord(pattern[-1]) - ord("A")
        is_new = column == stems.letters.shape[1]
        stems = stems.where((stems.letters != s).all(axis=1) if is_new else stems.letters[:, column] == s)
        letters = np.pad(stems.letters, ((0, 0), (0, int(is_new))), constant_values=s)
        scores = np.minimum(stems.scores, self.weights.most_for_a_stem) - self.weights.possessive
        return Candidates(letters, scores, np.full_like(stems.tiers, Tier.VOCABULARY))

    def _typos(self, pattern: str) -> Candidates:
        if self._loaded.slips is None:
            self._loaded.slips = self._slips()
        if len(pattern) not in self._loaded.slips:
            return Candidates.none(len(_first_uses(pattern)))
        patterns, codes, scores = self._loaded.slips[len(pattern)]
        chosen = np.flatnonzero(patterns == pattern)
        tiers = np.full(len(chosen), Tier.TYPO, dtype=np.uint8)
        return Candidates(self._letters(codes[chosen], pattern), scores[chosen], tiers)

    def _slips(self) -> dict[int, tuple[Array, ...]]:
        """The common words, each with one slip."""
        words, scores = self._snapshot.arrays(_WORDS_TO_MISTYPE, [self.lexicon.lexicon])
        by_length: dict[int, list[tuple[Array, Array, Array]]] = {}
        for places, codes in spelling.by_length(words):
            for slipped in spelling.slips(codes):
                part = spelling.patterns(slipped), slipped, scores[places] - self.weights.typo
                by_length.setdefault(slipped.shape[1], []).append(part)
        return {
            length: tuple(map(np.concatenate, zip(*parts, strict=True)))
            for length, parts in by_length.items()
        }

    def _letters(self, codes: Array, pattern: str) -> Array:
        return spelling.letter_indices(codes.take(_first_uses(pattern), axis=1), self.lexicon.alphabet)


def _priced(candidates: Candidates, price: float) -> Candidates:
    return replace(
        candidates, scores=candidates.scores - price * (candidates.tiers > Tier.LEXICON)
    ).best_first()


def _with_clause_ends(words: list[str], clause_starts: list[bool]) -> list[str]:
    chain = []
    for word, starts in zip(words, clause_starts, strict=True):
        chain += [_CLAUSE_END, word] if starts else [word]
    return [*chain, _CLAUSE_END]


def _first_uses(pattern: str) -> list[int]:
    return [pattern.index(label) for label in dict.fromkeys(pattern) if label != APOSTROPHE]


def _runs(values: Array) -> Iterator[slice]:
    return (slice(*ends) for ends in pairwise([*run_starts(values), len(values)]))


def _codes(words: Array) -> Array:
    """Words of one length as rows of code points."""
    return spelling.code_points("".join(words)).reshape(len(words), -1)
