"""What the searches know of a language: its words, its spelling, and which words follow which."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary, proxy

import numpy as np
import regex

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.formats.ciphers.puzzle import APOSTROPHE, Puzzle
from letterbase.formats.lexicons.frequencies import language_of
from letterbase.query.ciphers.word_sources import TUNED, LanguageWords, LexiconWords, Weights, WordSource
from letterbase.query.lexicons.rows import ENGLISH, lexicon_in
from letterbase.query.snapshot import Snapshot
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, run_starts
from letterbase.solvers.ciphers.key_rules import Keywords
from letterbase.solvers.ciphers.keys import Candidates, Tier
from letterbase.solvers.ciphers.letter_grams import LetterChain
from letterbase.solvers.ciphers.likely_keys import LetterModel, UnknownWords
from letterbase.solvers.ciphers.unspaced_keys import Splitter

_LEAST_ZIPF_TO_MISTYPE = 3.5
# Every use of a word starts one pair, so the pairs also say how common each word is in their text.
_PAIR_COUNTS = """
WITH wanted AS (SELECT unnest(string_split($words, ' ')))
SELECT first_word, CASE WHEN second_word IN (FROM wanted) THEN second_word END, sum(count)
FROM word_pairs WHERE first_word IN (FROM wanted) GROUP BY ALL
"""
_CLAUSE_END = ""


# Each holds some 100 MB, and a server may be asked for any language.
_MOST_KEPT = 3

# Kept for as long as that version of the file is open.
_KEPT: WeakKeyDictionary[Snapshot, dict[tuple[str, str | None], "LanguageModel"]] = WeakKeyDictionary()


def language_model(snapshot: Snapshot, lexicon: str, language: str | None = None) -> "LanguageModel":
    """The model of a lexicon, or of wordfreq's `language` if that is not the lexicon's own."""
    code = None if language is None else language_of(language)
    if code and lexicon != ENGLISH and lexicon_in(snapshot, lexicon).language != code:
        raise InputError(
            f"Choose one of {option('lexicon')} and {option('language')}: they differ in language."
        )
    wanted = lexicon, code if lexicon == ENGLISH and code != "en" else None
    kept = _KEPT.setdefault(snapshot, {})
    # A model that held its snapshot would keep it open for ever.
    model = kept.pop(wanted, None) or LanguageModel(proxy(snapshot), lexicon, language=wanted[1])
    kept[wanted] = model
    for oldest in list(kept)[:-_MOST_KEPT]:
        kept.pop(oldest, None)
    return model


class LanguageModel:
    """A language. Each part is loaded when a search first needs it, and then kept."""

    def __init__(
        self, snapshot: Snapshot, lexicon: str, weights: Weights = TUNED, language: str | None = None
    ) -> None:
        self._snapshot, self.weights = snapshot, weights
        self._source: WordSource = (
            LanguageWords(snapshot, language)
            if language
            else LexiconWords(snapshot, lexicon_in(snapshot, lexicon))
        )
        self.lexicon = self._source.lexicon
        self._candidates: dict[tuple[str, bool], Candidates] = {}

    @cached_property
    def chain(self) -> LetterChain:
        return LetterChain(self._source.grams(), self.lexicon.alphabet)

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(*self._source.in_running_text(self.weights), self.lexicon.alphabet)

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(*self._source.keywords(), self.lexicon.alphabet)

    def candidates(
        self, patterns: Iterable[str], worst: Tier, extra_price: float = 0.0
    ) -> dict[str, Candidates]:
        """Each pattern's candidates down to the tier `worst`. Those outside the lexicon pay `extra_price`."""
        wide = worst >= Tier.VOCABULARY and self._source.is_english
        patterns = set(patterns)
        stems = {pattern: pattern[:-2] for pattern in patterns if wide and pattern[-2:-1] == APOSTROPHE}
        wanted = patterns | set(stems.values())
        if missing := [pattern for pattern in wanted if (pattern, wide) not in self._candidates]:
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
        return UnknownWords(self._letter_model, self.weights.unknown_word + extra_price)

    def usual_score(self, puzzle: Puzzle) -> float:
        """What the words of a text of this length score on average."""
        return self._score_of_a_letter * sum(map(len, puzzle.rows))

    def context_scores(self, texts: Sequence[list[tuple[str, bool]]]) -> list[float]:
        """What each text gains from how much more often than by chance its words are neighbours.

        A text is its words, each with whether it starts a clause. Only that ratio is taken from the pairs,
        so their text's favourite subjects do not sway the ranking.
        """
        if not self._source.is_english or not texts:
            return [0.0] * len(texts)
        chains = [list(pairwise(_with_clause_ends(words))) for words in texts]
        pairs = {pair for chain in chains for pair in chain}
        counts: dict[tuple[str, str | None], int] = {}
        uses: Counter[str] = Counter()
        words = " ".join({first for first, _ in pairs})
        for first, second, count in self._snapshot.fetch(_PAIR_COUNTS, {"words": words}):
            counts[first, second] = count
            uses[first] += count
        weights, total = self.weights, self._pair_total

        def gain(first: str, second: str) -> float:
            expected = uses[first] * uses[second] / total
            ratio = (counts.get((first, second), 0) + weights.pair_prior) / (expected + weights.pair_prior)
            trust = weights.pair_trust_at_start if first == _CLAUSE_END else weights.pair_trust
            return trust * math.log10(ratio)

        gains = {pair: gain(*pair) for pair in pairs}
        return [sum(map(gains.__getitem__, chain)) for chain in chains]

    def plain_score(self, text: str) -> float:
        """log10 of the chance of a text that is not enciphered: as common words, or else as random ones."""
        words = regex.findall(r"\p{L}+|\S", self.lexicon.fold(text))
        return sum(max(self._common_scores.get(word, -math.inf), self.random_score(word)) for word in words)

    def random_score(self, text: str) -> float:
        """The same if each character is as likely as any letter."""
        words = regex.findall(r"\p{L}{2,}", text)
        characters = len("".join(text.split()))
        return -characters * math.log10(len(self.lexicon.alphabet)) - len(words) * self.weights.word_end

    @cached_property
    def _common_scores(self) -> dict[str, float]:
        """With names, since a label is often a day or a month. Of `its` and `it's`, the commoner stays."""
        words, zipf = self._source.in_running_text(self.weights)
        common = np.flatnonzero(zipf >= 2.5)
        common = common[np.argsort(zipf[common])]
        return dict(zip(words[common].tolist(), (zipf[common] - 9).tolist(), strict=True))

    @cached_property
    def _score_of_a_letter(self) -> float:
        """On average, in a text of the language."""
        words, zipf = self._source.common(2.0)
        letters = 10**zipf @ np.fromiter(map(len, words), float, len(words))
        return float(10**zipf @ (zipf - 9) / letters) if len(words) else -math.inf

    @cached_property
    def _pair_total(self) -> int:
        return self._snapshot.fetch("SELECT sum(count) FROM word_pairs")[0][0] or 1

    @cached_property
    def _letter_model(self) -> LetterModel:
        return LetterModel(self._source.triples())

    def _stored(self, pattern: str, wide: bool) -> Candidates:
        return self._candidates.get((pattern, wide)) or Candidates.none(len(_first_uses(pattern)))

    def _load(self, patterns: list[str], wide: bool) -> None:
        numbers, words, scores, tiers = self._source.with_patterns(patterns, wide, self.weights)
        for run in _runs(numbers):
            pattern = patterns[numbers[run.start]]
            self._candidates[pattern, wide] = Candidates(
                self._letters(spelling.code_rows(words[run]), pattern), scores[run], tiers[run]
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
        if len(pattern) not in self._slips:
            return Candidates.none(len(_first_uses(pattern)))
        patterns, codes, scores = self._slips[len(pattern)]
        chosen = np.flatnonzero(patterns == pattern)
        tiers = np.full(len(chosen), Tier.TYPO, dtype=np.uint8)
        return Candidates(self._letters(codes[chosen], pattern), scores[chosen], tiers)

    @cached_property
    def _slips(self) -> dict[int, tuple[Array, ...]]:
        """The common words, each with one slip: for each length, patterns, code points and scores."""
        words, zipf = self._source.common(_LEAST_ZIPF_TO_MISTYPE)
        by_length: dict[int, list[tuple[Array, Array, Array]]] = {}
        for places, codes in spelling.by_length(words):
            for slipped in spelling.slips(codes) if codes.shape[1] > 2 else ():
                part = spelling.patterns(slipped), slipped, zipf[places] - 9 - self.weights.typo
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


def _with_clause_ends(words: list[tuple[str, bool]]) -> list[str]:
    chain = []
    for word, starts in words:
        chain += [_CLAUSE_END, word] if starts else [word]
    return [*chain, _CLAUSE_END]


def _first_uses(pattern: str) -> list[int]:
    return [pattern.index(label) for label in dict.fromkeys(pattern) if label != APOSTROPHE]


def _runs(values: Array) -> Iterator[slice]:
    return (slice(*ends) for ends in pairwise([*run_starts(values), len(values)]))
