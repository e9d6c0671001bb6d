"""Alphabets: reading one that a user spells out, and finding the one that a word list uses."""

import re
import unicodedata
from string import ascii_lowercase

import numpy as np

from letterbase.builders.spelling import code_points
from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import fold, is_letter, quoted
from letterbase.query.sets.shapes import MAX_LETTERS

# Letters with a stroke or a ligature, which Unicode does not take apart.
_UNACCENTED = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}
)


def read_alphabet(text: str, most: int, next_step: str) -> str:
    """Read letters in their order. Ranges can be among them, as in `a-zäöüß`."""
    alphabet = ""
    for low, high in re.findall(r"(?s)(.)(?:[-–](.))?", re.sub(r"[\s,]", "", fold(text))):
        if not is_letter(low) or not is_letter(high or low) or (high or low) < low:
            raise InputError(
                f"{quoted(text)} is not an alphabet: see {quoted(low + '-' * len(high) + high)}. {next_step}"
            )
        span = map(chr, range(ord(low), ord(high or low) + 1))
        alphabet += "".join(letter for letter in span if is_letter(letter) and fold(letter) == letter)
        if len(alphabet) > most:
            raise LimitError(f"The alphabet {quoted(text)} has more than {most:,} letters.")
    if not alphabet:
        raise InputError(f"The alphabet is empty. {next_step}")
    if repeated := [letter for letter in alphabet if alphabet.count(letter) > 1]:
        raise InputError(f"The alphabet {quoted(text)} has {quoted(repeated[0])} twice.")
    return alphabet


def alphabet_of(words: list[str]) -> str:
    """The words' letters, sorted; of more than 64, the commonest. A Latin list gets all of a to z."""
    text = "".join(words)
    if text.isascii():
        return ascii_lowercase
    codes, counts = np.unique(code_points(text), return_counts=True)
    letters = [chr(code) for code in codes[np.argsort(-counts, kind="stable")]]
    if counts[codes < 128].sum() > counts.sum() / 2:
        letters = list(dict.fromkeys([*ascii_lowercase, *letters]))
    return "".join(sorted(letters[:MAX_LETTERS]))


def without_accents(text: str) -> str:
    """Folded text with é as e, ß as ss, and so on. The vowel signs of other scripts stay."""
    if text.isascii():
        return text
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", plain).translate(_UNACCENTED)
