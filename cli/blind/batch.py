"""Answering many positions of the blind game, a line each."""

import re

from letterbase.cli.output import Output
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message
from letterbase.db.text import quoted
from letterbase.query.blind.questions import Blind, best_rows
from letterbase.query.blind.rows import PositionError

MAX_POSITIONS = 1_000_000

_COLUMNS = (
    "line",
    "board",
    "draw",
    "rank",
    "slot",
    "win_probability",
    "best",
    "wins",
    "outcomes",
    "best_slots",
)
# The draw is the last field, whatever separates it: a board may have commas and spaces of its own.
_POSITION = re.compile(r'[\s"]*(.*[^\s,;"])"?[\s,;]+"?([^\s,;"]+)[\s,;"]*')


def print_best_slots(blind: Blind, game: str, text: str, output: Output) -> None:
    """A row for each position, in order. Where every slot loses, `slot` is empty."""
    numbers, positions = _read_positions(text)
    try:
        moves = best_rows(blind, positions, game)
    except PositionError as error:
        raise InputError(f"Line {numbers[error.index]}: {Message(error.cause).template}") from error
    rows = (
        (line, board, draw, 1, slot, chance, slot is not None, wins, outcomes, slots)
        for line, (board, draw, slot, slots, wins, outcomes, chance) in zip(numbers, moves, strict=True)
    )
    output.rows(_COLUMNS, rows)


def _read_positions(text: str) -> tuple[list[int], list[tuple[str, str]]]:
    """Each position and its line's number. Blank lines, comments and a header are passed over."""
    if text.count("\n") > MAX_POSITIONS:
        raise LimitError(f"There are more than {MAX_POSITIONS:,} lines. Send them in parts.")
    numbers: list[int] = []
    positions: list[tuple[str, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        board, _, draw = line.partition(" ")
        if not draw.isalnum() or not board or board[0] in '#"' or board[-1] in ",;":
            if not line.strip(" \t,;") or line.lstrip().startswith("#"):
                continue
            if len(line) > 2000 or not (match := _POSITION.fullmatch(line)):
                raise InputError(f"Line {number}: {quoted(line)} is not a board and a draw, like ___ux e.")
            board, draw = match.groups()
        if positions or (board.lower(), draw.lower()) != ("board", "draw"):
            numbers.append(number)
            positions.append((board, draw))
    return numbers, positions
