"""Shapes: the lengths of the words in a set."""

import re
from dataclasses import dataclass

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import quoted

MAX_LETTERS = 64
PANGRAM = "pangram"

_PART = re.compile(r"(?:([0-9]{1,6})x)?([0-9]{1,6})")


@dataclass(frozen=True, slots=True)
class Shape:
    """`lengths` ascend, and a pangram has none. `str()` gives the one stored spelling."""

    lengths: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Shape":
        """Read `4x6` (four words of six letters), `5,6,6,7`, a mix such as `4,3x5`, or `pangram`."""
        if text.strip().lower() == PANGRAM:
            return cls(())
        lengths: list[int] = []
        for part in re.sub(r"[×*]", "x", text.lower()).split(","):
            match = _PART.fullmatch(re.sub(r" ?x ?", "x", " ".join(part.split())))
            if not match or not int(match[1] or 1) or not int(match[2]):
                raise InputError(
                    f"{quoted(text)} is not a shape. "
                    f"Write 4x6 for four words of six letters, 5,6,6,7, or {PANGRAM}."
                )
            if sum(lengths) + int(match[1] or 1) * int(match[2]) > MAX_LETTERS:
                raise LimitError(
                    f"The shape {quoted(text)} has more than {MAX_LETTERS} letters, the largest alphabet."
                )
            lengths += [int(match[2])] * int(match[1] or 1)
        return cls(tuple(sorted(lengths)))

    @property
    def is_pangram(self) -> bool:
        return not self.lengths

    def __str__(self) -> str:
        if self.is_pangram:
            return PANGRAM
        if len(set(self.lengths)) == 1:
            return f"{len(self.lengths)}x{self.lengths[0]}"
        return ",".join(map(str, self.lengths))
