"""The orders of a word search. Ties go to the commoner word."""

from collections import Counter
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


def word_score(word: str, rack: str | None = None) -> int | None:
    """As the macro of that name. The letters that a `rack` lacks are its blanks, which score nothing."""
    if not _TILES.keys() >= set(word):
        return None
    tiles = word if rack is None else (Counter(word) & Counter(rack)).elements()
    return sum(map(_TILES.__getitem__, tiles))


class Order(NamedTuple):
    """How ORDER BY starts, and the same as a sort key of the word."""

    sql: str
    key: Callable[[str], Any] | None


def _by_score(rack: str | None) -> Order:
    score = "word_score(word)"
    if rack is not None:
        tiles = "".join(
            f" + {points} * least({rack.count(letter)}, len(string_split(word, '{letter}')) - 1)"
            for letter, points in _TILES.items()
            if letter in rack
        )
        score = f"0 * {score}{tiles}"

    def key(word: str) -> int:
        points = word_score(word, rack)
        return 1 if points is None else -points

    return Order(f"{score} DESC NULLS LAST,", key)


Sort = Literal["common", "length", "alphabet", "score"]
# Each is a function of the search's rack, if it has one.
ORDERS: dict[str, Callable[[str | None], Order]] = {
    "common": lambda _: Order("", None),
    "length": lambda _: Order("length DESC,", lambda word: -len(word)),
    "alphabet": lambda _: Order("word,", str),
    "score": _by_score,
}
