"""The arguments that the `blind` commands share."""

import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

GameName = Annotated[
    str, typer.Option("--game", metavar="NAME", help="The game: letters, twenty, or another of `blind list`.")
]
SkipsLeft = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="In a game with skips. Default: all of them.")
]


class TakesNegativeNumbers(TyperCommand):
    """A board, draw or move may start with a minus sign. A space in front keeps it from being an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_value = [False, *(each.startswith("--") and "=" not in each for each in args)]
        spaced = [
            " " * bool(re.match(r"-\.?\d", each) and not is_value[at]) + each for at, each in enumerate(args)
        ]
        return super().parse_args(ctx, spaced)
