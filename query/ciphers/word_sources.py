"""Where a language model's words come from, a lexicon of the file or wordfreq, and the prices of words."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import ascii_lowercase

import numpy as np
import regex

from letterbase.db.errors import InputError
from letterbase.db.folding import ACCENTS, FORMS, TURKISH, Folding
from letterbase.db.text import quoted
from letterbase.formats.ciphers.puzzle import APOSTROPHE
from letterbase.formats.lexicons.frequencies import frequency_bands
from letterbase.query.lexicons.rows import ENGLISH, Lexicon
from letterbase.query.snapshot import Snapshot
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.keys import UNSET, Tier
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


# A language stands in for a lexicon under a name like wordfreq:es.
LANGUAGE_PREFIX = "wordfreq:"

# The Latin alphabets with letters of their own, in their order. Any other accent is folded away.
_ALPHABETS = {
    "cs": "abcčdefghijklmnopqrřsštuvwxyzž",
    "da": ascii_lowercase + "æøå",
    "de": ascii_lowercase + "äöü",
    "es": "abcdefghijklmnñopqrstuvwxyz",
    "fi": ascii_lowercase + "åäö",
    "hu": "abcdefghijklmnoöpqrstuüvwxyz",
    "is": "aábcdðeéfghiíjklmnoópqrstuúvwxyýzþæö",
    "lt": "aąbcčdeęėfghiįyjklmnopqrsštuųūvwxzž",
    "lv": "aābcčdeēfgģhiījkķlļmnņopqrsštuūvwxyzž",
    "nb": ascii_lowercase + "æøå",
    "pl": "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż",
    "ro": "aăâbcdefghiîjklmnopqrsștțuvwxyz",
    "sh": "abcčćdđefghijklmnopqrsštuvwxyzž",
    "sk": "abcčdefghijklmnopqrsštuvwxyzž",
    "sl": "abcčdefghijklmnopqrsštuvwxyzž",
    "sv": ascii_lowercase + "åäö",
    "tr": "abcçdefgğhıijklmnoöpqrsştuüvwxyz",
    "vi": "aăâbcdđeêfghijklmnoôơpqrstuưvwxyz",
}
WITHOUT_AN_ALPHABET = ("ja", "zh")
# wordfreq parts these from the word after their apostrophe.
_ELISIONS = {"ca": "l d s m t n", "fr": "l d j n s c m t qu", "it": "l d c un dell all nell dall sull quest"}
_WORDS_AFTER_AN_ELISION = 4000
_LEAST_ZIPF = 1.7
_WORDS_FOR_AN_ALPHABET = 20_000
_WORDS_FOR_TRIPLES = 50_000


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
    # For a row that is no word. Each is tried: the high one finds the fewest such rows, the low one names.
    outside_lexicon: tuple[float, ...] = (8.0, 3.0)
    # Most setters let no letter stand for itself.
    letter_as_itself: float = 1.0
    # Added to both the seen and the expected count, so that a pair of rare words says nothing by its absence.
    pair_prior: float = 0.5
    # Many pairs come from definitions, which start unlike prose, so they count least at a clause's start.
    pair_trust: float = 0.75
    pair_trust_at_start: float = 0.4
    # Without spaces any run of letters could pass for an unknown word, so it costs more, and each letter too.
    unknown_run: float = 4.0
    unknown_letter: float = 0.2
    # Evidence for a rule counts in full up to here and then in part, or it could outweigh a wrong text.
    rule_trusted: float = 4.0
    rule_beyond: float = 0.5
    rule_to_report: float = 3.0
    # A model reads the rivals that are this close to the best, and has this share of the say.
    model_margin: float = 4.0
    model_trust: float = 0.6
    # Scores overstate their certainty, so they are scaled down. A letter is settled at this probability.
    score_trust: float = 0.5
    settled: float = 0.9
    # A text is taken for nonsense if it costs this many times what its language's texts do, and this more.
    nonsense: float = 1.45
    nonsense_slack: float = 5.0
    # A reading pays this for leaving something out, and this for the end of each random word there.
    leaving_out: float = 1.0
    word_end: float = 0.7
    # Words are plain language if they are this much likelier as that than as random letters.
    plainly: float = 1.5
    # A reading is solved if it may come this near the best, and this more for each unknown word it mends.
    within_reach: float = 8.0
    reach_of_unknown: float = 6.0


TUNED = Weights()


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


class LanguageWords(WordSource):
    """From the file if the language is stored there, and else from wordfreq."""

    def __init__(self, snapshot: Snapshot, language: str) -> None:
        self._words, self._zipf = _stored_words(snapshot, language) or wordfreq_words(language)
        letters = set("".join(self._words)) - {APOSTROPHE}
        alphabet = _ALPHABETS.get(language) or "".join(sorted(letters))
        name = LANGUAGE_PREFIX + language
        super().__init__(
            snapshot, Lexicon(name, len(self._words), alphabet, language, "wordfreq", _rules(language))
        )
        self._patterns: dict[int, Array] = {}

    def with_patterns(self, patterns: list[str], wide: bool, weights: Weights) -> list[Array]:
        found = list(map(self._places_with, patterns))
        places = np.concatenate(found)
        numbers = np.repeat(np.arange(len(found)), list(map(len, found)))
        return [
            numbers,
            self._words[places],
            self._zipf[places] - 9,
            np.full(len(places), Tier.LEXICON, np.uint8),
        ]

    def common(self, least_zipf: float) -> Words:
        chosen = (self._zipf >= least_zipf) & [APOSTROPHE not in word for word in self._words]
        return self._words[chosen], self._zipf[chosen]

    def in_running_text(self, weights: Weights) -> Words:
        return self.common(0)

    def triples(self) -> Array:
        alphabet, words = self.lexicon.alphabet, self.common(0)[0][:_WORDS_FOR_TRIPLES]
        parts = (spelling.letter_indices(codes, alphabet) for _, codes in spelling.by_length(words))
        counts: Array = np.sum([spelling.triple_counts(part, len(alphabet)) for part in parts], axis=0)
        return counts

    @cached_property
    def _by_length(self) -> dict[int, tuple[Array, Array]]:
        return {codes.shape[1]: (places, codes) for places, codes in spelling.by_length(self._words)}

    def _places_with(self, pattern: str) -> Array:
        if (length := len(pattern)) not in self._by_length:
            return np.zeros(0, np.intp)
        places, codes = self._by_length[length]
        if length not in self._patterns:
            self._patterns[length] = spelling.patterns(codes)
        found: Array = places[self._patterns[length] == pattern]
        return found


def wordfreq_words(language: str) -> Words:
    """The language's words in its own letters, commonest first. Spellings that fold alike are added up."""
    if language in WITHOUT_AN_ALPHABET:
        raise InputError(f"The language {quoted(language)} has no alphabet for a cipher to substitute.")
    bands = [
        (zipf, words) for zipf, words in frequency_bands(language, "large") if words and zipf >= _LEAST_ZIPF
    ]
    own = _ALPHABETS.get(language, "")
    spellings = "\n".join(word for _, words in bands for word in words)
    words = Folding(_rules(language), own)(spellings).split("\n")
    uses = np.repeat([10**zipf for zipf, _ in bands], [len(words) for _, words in bands]).tolist()
    is_word = regex.compile(f"[{own or _alphabet_of(words)}]{{1,40}}").fullmatch
    totals: dict[str, float] = {}
    for word, count in zip(words, uses, strict=True):
        if is_word(word):
            totals[word] = totals.get(word, 0) + count
    totals = _other_spellings(totals, language) | totals
    ordered = np.array(sorted(totals), dtype=object)
    zipf = np.log10(np.fromiter(map(totals.__getitem__, ordered), float)).round(2)
    order = np.argsort(-zipf, kind="stable")
    return ordered[order], zipf[order]


def _stored_words(snapshot: Snapshot, language: str) -> Words | None:
    query = "SELECT word, zipf FROM language_words WHERE language = ? ORDER BY zipf DESC, word"
    words, zipf = snapshot.arrays(query, [language])
    return (words, zipf) if len(words) else None


def _rules(language: str) -> str:
    return " ".join([FORMS, ACCENTS, TURKISH] if language == "tr" else [FORMS, ACCENTS])


def _alphabet_of(words: list[str]) -> str:
    """The letters of the commonest script that the commonest words use."""
    counts = Counter(regex.findall(r"[\p{L}\p{M}]", "".join(words[:_WORDS_FOR_AN_ALPHABET])))
    letters = [letter for letter, count in counts.most_common() if count > 5]
    script = unicodedata.name(letters[0]).split()[0]
    if script == "LATIN":
        return ascii_lowercase
    return "".join([letter for letter in letters if unicodedata.name(letter, "").startswith(script)][:UNSET])


def _other_spellings(uses: dict[str, float], language: str) -> dict[str, float]:
    """Words as a setter who has only a to z spells them, and with an elision before them."""
    others = {}
    if language in _ALPHABETS:
        accented = [word for word in uses if not word.isascii()]
        bare = Folding(ACCENTS)("\n".join(accented)).split("\n")
        others = {plain: uses[word] / 10 for word, plain in zip(accented[::-1], bare[::-1], strict=True)}
    for elision in _ELISIONS.get(language, "").split():
        after = islice((word for word in uses if word[0] in "aeiouyh"), _WORDS_AFTER_AN_ELISION)
        # About a tenth of words start with a vowel, and one of those must follow.
        others |= {f"{elision}'{word}": uses.get(elision, 1e4) * uses[word] / 1e8 for word in after}
    return others
