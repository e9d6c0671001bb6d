"""Puzzles as people save them."""

from typing import Final, Literal, get_args

# `auto` tries the others in this order.
KindName = Literal["auto", "grid", "unspaced", "rows", "text"]
AUTO: Final = "auto"
KINDS: tuple[str, ...] = get_args(KindName)[1:]
