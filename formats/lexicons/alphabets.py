"""Alphabets: reading one that a user spells out, and finding the one that a word list uses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from string import ascii_lowercase

import numpy as np

from letterbase.db.errors import InputError, LimitError
from letterbase.db.folding import MAX_LETTERS, Folding
from letterbase.db.text import fold, is_letter, quoted
from letterbase.formats.lexicons.frequencies import frequency_bands
from letterbase.solvers.spelling import code_points

_COMMON_ZIPF = 4
_RAISED = ("<super>", "<sub>")


def read_alphabet(text: str, most: int, next_step: str, folded: Callable[[str], str] = fold) -> str:
    """Read letters in their order. Ranges can be among them, as in `a-zäöüß`.

    A range passes over what is `folded` to another letter, such as the final forms in `א-ת`.
    """
    alphabet = ""
    for low, high in re.findall(r"(?s)(.)(?:[-–](.))?", re.sub(r"[\s,]", "", fold(text))):
        if not is_letter(low) or not is_letter(high or low) or (high or low) < low:
            raise InputError(
                f"{quoted(text)} is not an alphabet: see {quoted(low + '-' * len(high) + high)}. {next_step}"
            )
        span = filter(is_letter, map(chr, range(ord(low), ord(high or low) + 1)))
        alphabet += "".join(letter for letter in span if not high or folded(letter) == letter)
        if len(alphabet) > most:
            raise LimitError(f"The alphabet {quoted(text)} has more than {most:,} letters.")
    if not alphabet:
        raise InputError(f"The alphabet is empty. {next_step}")
    if repeated := [letter for letter in alphabet if alphabet.count(letter) > 1]:
        raise InputError(f"The alphabet {quoted(text)} has {quoted(repeated[0])} twice.")
    return alphabet


def alphabet_of(blocks: list[str], language: str | None, folding: Folding) -> str:
    """The letters of the blocks' words, sorted, and at most 64. A Latin list gets all of a to z."""
    if all(map(str.isascii, blocks)):
        return ascii_lowercase
    counts: Counter[str] = Counter()
    for block in blocks:
        found = np.bincount(code_points(block))
        counts.update({chr(code): int(found[code]) for code in np.flatnonzero(found)})
    # A mark is part of another letter, so the words that have one cannot be counted.
    counts = Counter({letter: count for letter, count in counts.items() if letter.isalpha()})
    if sum(counts[letter] for letter in ascii_lowercase) > counts.total() / 2:
        counts.update(dict.fromkeys(ascii_lowercase, counts.total()))
    letters = list(counts) if len(counts) <= MAX_LETTERS else _most_needed(counts, language, folding)
    return "".join(sorted(letters))


def _most_needed(counts: Counter[str], language: str | None, folding: Folding) -> list[str]:
    """The letters of the language's common words, then those of the list's script. No superscript."""
    bands = frequency_bands(language, "small") if language else ()
    common = set(folding(" ".join(word for zipf, words in bands if zipf >= _COMMON_ZIPF for word in words)))
    script = _script(counts.most_common(1)[0][0])

    def need(letter: str) -> tuple[bool, bool, int]:
        is_native = _script(letter) == script and "SMALL CAPITAL" not in unicodedata.name(letter, "")
        return letter in common, is_native, counts[letter]

    letters = [letter for letter in counts if not unicodedata.decomposition(letter).startswith(_RAISED)]
    return sorted(letters, key=need, reverse=True)[:MAX_LETTERS]


def _script(letter: str) -> str:
    """Such as LATIN or CYRILLIC."""
    return unicodedata.name(letter, "").partition(" ")[0]
