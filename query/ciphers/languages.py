"""A language of wordfreq as a source of words, so that a puzzle in it needs no word list."""

import unicodedata
from collections import Counter
from functools import cached_property
from itertools import islice
from string import ascii_lowercase

import numpy as np
import regex

from letterbase.db.errors import InputError
from letterbase.db.folding import ACCENTS, FORMS, TURKISH, Folding
from letterbase.db.text import quoted
from letterbase.formats.lexicons.frequencies import frequency_bands
from letterbase.query.ciphers.puzzle import APOSTROPHE
from letterbase.query.ciphers.weights import Weights
from letterbase.query.ciphers.word_sources import Words, WordSource
from letterbase.query.lexicons.rows import Lexicon
from letterbase.query.snapshot import Snapshot
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.keys import UNSET, Tier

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
    return " ".join([FORMS, ACCENTS, *[TURKISH] * (language == "tr")])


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
