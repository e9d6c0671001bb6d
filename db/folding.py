"""Spelling text in the letters that a lexicon's players count.

A list and every question about it are folded by the same rules, which `lexicons.folding` names.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, filterfalse

from letterbase.db.text import fold

FORMS = "forms"
ACCENTS = "accents"
TURKISH = "turkish"
MIDDLE_DOT = "middle-dot"
# A word's letters are the bits of one 64-bit mask.
MAX_LETTERS = 64

# Hebrew's final forms, and the mark by which Persian keeps two letters from joining.
_PLAIN_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True)) | {"\N{ZERO WIDTH NON-JOINER}": ""}
_SHAPES = ("<compat>", "<isolated>", "<initial>", "<medial>", "<final>", "<wide>")
# Letters with a stroke or a ligature, which Unicode does not take apart.
_UNACCENTED = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}
# Accents, the optional points of Hebrew and Arabic, and joiners. The vowel signs of other scripts stay.
_ACCENT = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670\u200c\u200d]"
)
# Any other Cyrillic letter with a mark, such as й, ї or ў, is a letter of its own.
_ACCENTED_CYRILLIC = "ёѐѝ"
# Catalan's l·l is two letters, and is typed in several ways.
WITHOUT_MIDDLE_DOT = {"·": "", "‧": "", "ŀ": "l"}
_DOT_ABOVE = "\u0307"
_JAMO = re.compile("[\u1100-\u11ff]")
_SYLLABLES = re.compile("[\uac00-\ud7a3]+")


@dataclass(frozen=True, slots=True)
class Folding:
    """`rules` are some of the four above, between spaces. The `kept` letters never change."""

    rules: str = ""
    kept: str = ""

    def __call__(self, text: str) -> str:
        text = self.lower(text)
        if text.isascii() or not self.rules:
            return text
        for character in set(text):
            if (letters := _letters(self, character)) != character:
                text = text.replace(character, letters)
        return unicodedata.normalize("NFC", text)

    def lower(self, text: str) -> str:
        return fold(unicodedata.normalize("NFC", text).replace("I", "ı") if TURKISH in self.rules else text)

    def changes(self) -> Iterator[tuple[str, str]]:
        """What it does beyond `fold`, for each character that leaves a kept letter, or nothing."""
        everything = "".join(map(chr, range(0x10000)))
        if not any(map(_is_hangul, self.kept)):
            everything = _SYLLABLES.sub("", everything)
        composed = filterfalse(partial(unicodedata.is_normalized, "NFKD"), everything)
        listed = [*_PLAIN_FORMS, *_UNACCENTED, *WITHOUT_MIDDLE_DOT]
        listed += _ACCENT.findall(everything) + _JAMO.findall(everything)
        for character in ["I", *sorted(each for each in {*composed, *listed} if each == fold(each))]:
            letters = self(character)
            if letters != fold(character) and (not letters or not set(letters).isdisjoint(self.kept)):
                yield character, letters


@lru_cache(maxsize=1 << 15)
def _letters(folding: Folding, character: str) -> str:
    if character in folding.kept:
        return character
    if character in WITHOUT_MIDDLE_DOT and MIDDLE_DOT in folding.rules:
        return WITHOUT_MIDDLE_DOT[character]
    if character == _DOT_ABOVE and TURKISH in folding.rules:
        # What is left of İ in a list that was lowered by English rules.
        return ""
    letters = _plain_form(character) if FORMS in folding.rules else character
    if ACCENTS in folding.rules:
        return "".join(_unaccented(letter, folding.kept) for letter in letters)
    return letters


def _plain_form(character: str) -> str:
    """The letters of a ligature or a syllable, or the letter of a final, joined or wide form."""
    if _is_hangul(character):
        return "".join(map(_jamo, unicodedata.normalize("NFD", character)))
    if character.isalpha() and unicodedata.decomposition(character).startswith(_SHAPES):
        letters = fold(unicodedata.normalize("NFKC", character))
        if all(unicodedata.category(letter) in ("Ll", "Lo") for letter in letters):
            return letters
    return _PLAIN_FORMS.get(character, character)


def _is_hangul(character: str) -> bool:
    return unicodedata.name(character, "").startswith("HANGUL")


@lru_cache
def _jamo(character: str) -> str:
    """The compatibility jamo, which is the same at the start and at the end of a syllable."""
    try:
        return unicodedata.lookup(re.sub("(CHO|JUNG|JONG)SEONG", "LETTER", unicodedata.name(character)))
    except KeyError:
        return character


def _unaccented(letter: str, kept: str) -> str:
    """The kept letter with the most of this one's accents, or else the bare letter."""
    if letter in kept or ("\u0400" <= letter <= "\u052f" and letter not in _ACCENTED_CYRILLIC):
        return letter
    parts = unicodedata.normalize("NFD", letter)
    bare, accents = unicodedata.normalize("NFC", _ACCENT.sub("", parts)), _ACCENT.findall(parts)
    for count in range(len(accents), -1, -1):
        for some in combinations(accents, count):
            if len(near := unicodedata.normalize("NFC", bare + "".join(some))) == 1 and near in kept:
                return near
    return _UNACCENTED.get(bare, bare)
