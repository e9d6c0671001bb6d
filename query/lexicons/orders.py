"""The orders of a word search. Ties go to the commoner word."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

_TILES = {
    letter: points
    for points, letters in {
        1: "aeilnorstu",
        2: "dg",
        3: "bcmp",
        4: "fhvwy",
        5: "k",
        8: "jx",
        10: "qz",
    }.items()
    for letter in letters
}


def word_score(word: str) -> int | None:
    """As the macro of that name."""
    try:
        return sum(map(_TILES.__getitem__, word))
    except KeyError:
        return None


class Order(NamedTuple):
    """How ORDER BY starts, the same as a sort key of the word, and the first format that can do it."""

    sql: str
    key: Callable[[str], Any] | None
    since: int = 1


Sort = Literal["common", "length", "alphabet", "score"]
ORDERS = {
    "common": Order("", None),
    "length": Order("length DESC,", lambda word: -len(word)),
    "alphabet": Order("word,", str),
    "score": Order("word_score(word) DESC NULLS LAST,", lambda word: -(word_score(word) or 0), since=2),
}
