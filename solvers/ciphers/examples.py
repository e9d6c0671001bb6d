"""Tiny ciphers as the solvers take them, for their worked examples. Symbols are digits, from 0."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np

from letterbase.solvers.ciphers.keys import UNSET, Candidates, Keys, Row, Tier


def cipher(text: str, words: str) -> tuple[list[Row], Keys]:
    """The rows of a text such as `012 210`, and the empty key. `words` score -1, -2 and so on."""
    rows = [Row.of(list(map(int, row)), _candidates(row, words.split())) for row in text.split()]
    symbols = len(set(text) - {" "})
    return rows, Keys.of(np.full((1, symbols), UNSET, dtype=np.uint8))


def spelled(keys: Keys) -> list[str]:
    """Each key's letters in the order of their symbols, with `_` for one that is unset."""
    return ["".join("_" if each == UNSET else ascii_lowercase[each] for each in key) for key in keys.letters]


def _candidates(row: str, words: Sequence[str]) -> Candidates:
    places = [place for place, word in enumerate(words) if _pattern(word) == _pattern(row)]
    letters = [list(map(ascii_lowercase.index, dict.fromkeys(words[place]))) for place in places]
    return Candidates(
        np.array(letters, dtype=np.uint8).reshape(len(places), len(set(row))),
        -1.0 - np.array(places),
        np.full(len(places), Tier.LEXICON, dtype=np.uint8),
    )


def _pattern(word: str) -> list[int]:
    return list(map(word.index, word))
