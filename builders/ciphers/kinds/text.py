"""A cryptogram: enciphered prose that has kept its spaces and punctuation."""

import re
import unicodedata
from itertools import pairwise

import regex

from letterbase.builders.ciphers.puzzle import APOSTROPHE, Puzzle
from letterbase.db.errors import InputError
from letterbase.db.text import fold

CLAUSE_BREAK = re.compile(r"""[.,;:!?"“”()\[\]…—–]|--| - """)

_APOSTROPHES = "'’‘ʼ`´"
_LETTER = r"[[\p{L}\p{M}]--[ʼ\ufe0f\u20e3]]"
# A hyphen at the end of a line is taken to break one word.
_WORD = regex.compile(rf"(?V1){_LETTER}+(?:(?:[{_APOSTROPHES}]|- *\n *){_LETTER}+)*")
_LONGEST_MEAN_WORD = 20
_FEWEST_GROUPS = 6


def read_prose(text: str, *, any_spacing: bool = False) -> Puzzle:
    text = unicodedata.normalize("NFC", text).strip("\n").rstrip()
    words = [
        re.sub(f"[{_APOSTROPHES}]", APOSTROPHE, re.sub(r"[-\s]", "", word)) for word in _WORD.findall(text)
    ]
    if not any_spacing and _lacks_word_spaces(text, words):
        raise InputError(
            "This text has no word spaces, or is cut into equal groups, which is out of scope. "
            "If each group is a word, put one on each line."
        )
    labels = [f"word {number}" for number in range(1, len(words) + 1)]
    return Puzzle("text", [tuple(map(fold, word)) for word in words], labels, text)


def clause_starts(text: str) -> list[bool]:
    """For each word of a text, whether punctuation parts it from the word before."""
    spans = [word.span() for word in _WORD.finditer(text)]
    return [True] + [bool(CLAUSE_BREAK.search(text, end, start)) for (_, end), (start, _) in pairwise(spans)]


def _lacks_word_spaces(text: str, words: list[str]) -> bool:
    if sum(map(len, words)) > _LONGEST_MEAN_WORD * len(words):
        return True
    sizes = list(map(len, words))
    return (
        len(words) >= _FEWEST_GROUPS
        and len(set(sizes[:-1])) == 1
        and 3 < sizes[0] >= sizes[-1]
        and not CLAUSE_BREAK.search(text)
    )
