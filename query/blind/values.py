"""The values of a blind game and their weights, as a user writes them."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import UNPRINTABLE, fold, quoted

MAX_SPELLED_OUT = 1000
MAX_TOTAL_WEIGHT = 10**12

_NUMBERS = re.compile(r"(-?[0-9]{1,15}) *- *(-?[0-9]{1,15})")
# Free of all that separates cells, moves, ranges and the fields of a batch.
_NAME = re.compile(r"""-?[^\s,:;_"'\[\]-]{1,20}""")
_NEXT_STEP = "Write 1-1000, a-z, or letters or names in their order, like A,2-10,J,Q,K."


@dataclass(frozen=True)
class GameValues:
    """Letters in `alphabet`, or `names`, or else `count` numbers from `first`."""

    alphabet: str | None
    first: int | None
    count: int
    names: list[str] | None = None


def read_game_values(text: str) -> GameValues:
    """Read `1-1000`, `-5-5`, `a-z`, an alphabet spelled out in its order, or names between commas."""
    pieces = [piece.strip() for piece in re.sub("[–−]", "-", fold(text)).strip(" ,").split(",")]
    if len(pieces) == 1 and (numbers := _numbers(pieces[0])):
        return GameValues(None, numbers.start, len(numbers))
    if len(pieces) == 1 or _is_alphabet(text, pieces):
        alphabet = _alphabet(text)
        return GameValues(alphabet, None, len(alphabet))
    names: list[str] = []
    for name in _names(pieces):
        names.append(name)
        if len(names) > MAX_SPELLED_OUT:
            raise LimitError(f"The values {quoted(text)} are more than {MAX_SPELLED_OUT:,} names.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"The values {quoted(text)} have {quoted(repeated[0])} twice.")
    return GameValues(None, None, len(names), names)


def read_weights(weights: str, *, whole: bool) -> list[int]:
    """Whole numbers in the proportions of `weights`. If `whole`, they must be that already."""
    from fractions import Fraction

    shares = []
    for text in weights.replace(",", " ").split():
        if not re.fullmatch(r"[0-9]{0,20}\.?[0-9]{1,20}(e-[0-9]{1,2})?", text) or not (
            share := Fraction(text).limit_denominator(10**9)
        ):
            raise InputError(
                f"A weight is a number above 0, not {quoted(text)}. Leave out a value that never comes."
            )
        if whole and share.denominator > 1:
            raise InputError(f"In a bag a weight counts tiles, so it cannot be {quoted(text)}.")
        shares.append(share)
    scale = 1
    for share in shares:
        scale = min(math.lcm(scale, share.denominator), MAX_TOTAL_WEIGHT**2)
    if sum(shares) * scale > MAX_TOTAL_WEIGHT:
        raise LimitError(
            f"As whole numbers the weights add up to more than {MAX_TOTAL_WEIGHT:,}. Round them."
        )
    return [int(share * scale) for share in shares]


def _numbers(text: str) -> range | None:
    if not (ends := _NUMBERS.fullmatch(text)):
        return None
    first, last = int(ends[1]), int(ends[2])
    if last < first:
        raise InputError(f"The values {quoted(text)} run backwards. Write {last}-{first}.")
    return range(first, last + 1)


def _alphabet(text: str) -> str:
    from letterbase.formats.lexicons.alphabets import read_alphabet

    return read_alphabet(text, MAX_SPELLED_OUT, _NEXT_STEP)


def _is_alphabet(text: str, pieces: list[str]) -> bool:
    """`a,b,c`, `a-z,äöü` and `abc,def` are letters, but `cat,dog` is two names."""
    if any(re.search(r"[^\W\d] *- *[^\W\d]", piece) for piece in pieces):
        return True
    with suppress(InputError):
        return list(_alphabet(text)) in (list(filter(None, pieces)), sorted(_alphabet(text)))
    return False


def _names(pieces: list[str]) -> Iterator[str]:
    for piece in pieces:
        if numbers := _numbers(piece):
            yield from map(str, numbers)
        elif _NAME.fullmatch(piece) and not UNPRINTABLE.search(piece):
            yield piece
        else:
            raise InputError(
                f"{quoted(piece)} cannot be a value. A name has 1 to 20 characters, "
                "without spaces, quotes, square brackets or any of , : ; _ -"
            )
