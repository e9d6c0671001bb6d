"""Printing a game's rows, and saying what they mean where they are not exact."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any

from letterbase.cli.output import Output, Values
from letterbase.cli.terminal import notice

if TYPE_CHECKING:
    from letterbase.query import Game


def print_records(game: "Game", output: Output, row_type: Any, records: Iterable[Any], *hidden: str) -> None:
    columns = [field.name for field in fields(row_type)]
    print_rows(game, output, columns, map(attrgetter(*columns), records), *hidden)


def print_rows(
    game: "Game", output: Output, columns: Sequence[str], rows: Iterable[Values], *hidden: str
) -> None:
    """A table leaves out the columns that are `hidden`, or say nothing in this game."""
    if output.format == "table":
        unused = [*hidden, *["expected_placed", "simulated_placed"] * (game.goal == "win")]
        shown = itemgetter(*(at for at, name in enumerate(columns) if name not in unused))
        columns, rows = shown(columns), map(shown, rows)
    output.rows(columns, rows)
    if not game.exact:
        from letterbase.query.blind.rows import NOT_EXACT

        notice(NOT_EXACT)
