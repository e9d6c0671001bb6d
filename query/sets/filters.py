"""What narrows a search for sets."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from letterbase.db.errors import InputError
from letterbase.query.lexicons.letters import letters_of


@dataclass(frozen=True, slots=True, init=False)
class SetFilter:
    """What narrows a search for sets. With `merge_anagrams`, the commonest anagram stands for the rest."""

    with_words: tuple[str, ...]
    without_words: tuple[str, ...]
    without_letters: str
    min_zipf: float
    merge_anagrams: bool

    def __init__(
        self,
        *,
        with_words: str | Iterable[str] = (),
        without_words: str | Iterable[str] = (),
        without_letters: str = "",
        min_zipf: float = 0.0,
        merge_anagrams: bool = False,
    ) -> None:
        if not math.isfinite(min_zipf):
            raise InputError("The least Zipf value must be a number, such as 3.")
        # One spelling for each filter, so that equal filters compare equal.
        object.__setattr__(self, "with_words", _word_tuple(with_words))
        object.__setattr__(self, "without_words", _word_tuple(without_words))
        object.__setattr__(self, "without_letters", "".join(sorted(set(letters_of(without_letters)))))
        object.__setattr__(self, "min_zipf", max(float(min_zipf), 0.0))
        object.__setattr__(self, "merge_anagrams", merge_anagrams)

    def to_json(self) -> str | None:
        """As `word_set_shapes.narrowed_by` holds it."""
        chosen = {name: value for name, value in asdict(self).items() if value}
        return json.dumps(chosen, ensure_ascii=False) if chosen else None

    @classmethod
    def from_json(cls, text: str | None) -> "SetFilter":
        return cls(**json.loads(text or "{}"))


def _word_tuple(words: str | Iterable[str]) -> tuple[str, ...]:
    text = words if isinstance(words, str) else " ".join(words)
    return tuple(sorted({letters_of(word) for word in re.findall(r"[^\s,]+", text)}))
