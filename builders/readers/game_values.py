"""The values of a blind game, as a user names them."""

import re
from dataclasses import dataclass

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import fold, is_letter, quoted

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


def read_alphabet(text: str, most: int, next_step: str) -> str:
    """Read letters in their order. Ranges can be among them, as in `a-zäöüß`."""
    alphabet = ""
    for low, high in re.findall(r"(?s)(.)(?:[-–](.))?", re.sub(r"[\s,]", "", fold(text))):
        if not is_letter(low) or not is_letter(high or low) or (high or low) < low:
            raise InputError(f"{quoted(text)} is not an alphabet: see {quoted(low + '-' * len(high) + high)}. {next_step}")
        span = map(chr, range(ord(low), ord(high or low) + 1))
        alphabet += "".join(letter for letter in span if is_letter(letter) and fold(letter) == letter)
        if len(alphabet) > most:
            raise LimitError(f"The alphabet {quoted(text)} has more than {most:,} letters.")
    if not alphabet:
        raise InputError(f"The alphabet is empty. {next_step}")
    if repeated := [letter for letter in alphabet if alphabet.count(letter) > 1]:
        raise InputError(f"The alphabet {quoted(text)} has {quoted(repeated[0])} twice.")
    return alphabet
