"""Puzzles as people save them."""

from typing import Final, Literal, get_args

KindName = Literal["auto", "grid", "unspaced", "rows", "text"]
AUTO: Final = "auto"
KINDS: tuple[str, ...] = get_args(KindName)[1:]
# The kinds that are running text, and not a list of words.
PROSE = ("unspaced", "text")
