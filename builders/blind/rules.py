"""The values of a blind game, as a user names them."""

import re
from dataclasses import dataclass

from letterbase.builders.lexicons.alphabets import read_alphabet
from letterbase.db.errors import InputError
from letterbase.db.text import fold, quoted

MAX_ALPHABET = 1000


@dataclass(frozen=True)
class GameValues:
    """Letters in `alphabet`, or else `count` numbers from `first`."""

    alphabet: str | None
    first: int | None
    count: int


def read_game_values(text: str) -> GameValues:
    """Read `1-1000`, `a-z`, or an alphabet spelled out in its order."""
    folded = fold(text.strip()).replace("–", "-")
    if numbers := re.fullmatch(r"([0-9]{1,15}) *- *([0-9]{1,15})", folded):
        first, last = int(numbers[1]), int(numbers[2])
        if last < first:
            raise InputError(f"The values {quoted(text)} run backwards. Write {last}-{first}.")
        return GameValues(None, first, last - first + 1)
    alphabet = read_alphabet(text, MAX_ALPHABET, "Write 1-1000, a-z, or the letters in order.")
    return GameValues(alphabet, None, len(alphabet))
