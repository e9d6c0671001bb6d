"""What narrows a search for sets."""

import json
import math
import re
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from typing import Annotated

from letterbase.db.errors import InputError
from letterbase.query.lexicons.letters import letters_of
from letterbase.query.options import About


@dataclass(frozen=True, slots=True, kw_only=True)
class SetFilter:
    """What narrows a search for sets. Each filter is declared here for the command line and HTTP too."""

    with_words: Annotated[Collection[str], About("Only sets with this word.", "WORD")] = ()
    without_words: Annotated[Collection[str], About("No set with this word.", "WORD")] = ()
    without_letters: Annotated[str, About("No set with any of these letters.", "LETTERS", joins=True)] = ""
    min_zipf: Annotated[float, About("Only words at least this common.", "Z")] = 0.0
    merge_anagrams: Annotated[bool, About("Let the commonest anagram stand for the rest.")] = False

    def __post_init__(self) -> None:
        if not math.isfinite(self.min_zipf):
            raise InputError("The least Zipf value must be a number, such as 3.")
        # One spelling for each filter, so that equal filters compare equal.
        object.__setattr__(self, "with_words", _word_tuple(self.with_words))
        object.__setattr__(self, "without_words", _word_tuple(self.without_words))
        object.__setattr__(self, "without_letters", "".join(sorted(set(letters_of(self.without_letters)))))
        object.__setattr__(self, "min_zipf", max(float(self.min_zipf), 0.0))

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
