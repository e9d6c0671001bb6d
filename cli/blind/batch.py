"""Answering many positions of the blind game, a line each."""

import marshal
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from letterbase.cli.commands import Call
from letterbase.cli.output import Values
from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message
from letterbase.db.text import quoted
from letterbase.query.blind.rows import NOT_EXACT, Move, PositionError

MAX_POSITIONS = 1_000_000

_POSITIONS_AT_ONCE = 30_000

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
    "expected_placed",
)
# The draw is the last field, whatever separates it: a board may have commas and spaces of its own.
_POSITION = re.compile(r'[\s"]*(.*[^\s,;"])"?[\s,;]+"?([^\s,;"]+)[\s,;"]*')


def print_best_slots(call: Call, text: str, options: dict[str, Any]) -> None:
    """A row for each position, in order. Where every slot loses, `slot` is empty."""
    if text.count("\n") > MAX_POSITIONS:
        raise LimitError(f"There are more than {MAX_POSITIONS:,} lines. Send them in parts.")
    game, positions = call.kb.blind.game(options.get("game")), _positions(text)
    # Nothing is printed until the last line is known to be good. Packed, the rows take a tenth of the memory.
    packed = []
    while part := list(islice(positions, _POSITIONS_AT_ONCE)):
        try:
            moves = call.kb.blind.best_many([position for _, position in part], **options)
        except PositionError as error:
            raise InputError(f"Line {part[error.index][0]}: {Message(error.cause).template}") from error
        packed.append(marshal.dumps([_row(line, move) for (line, _), move in zip(part, moves, strict=True)]))
    columns, rows = _COLUMNS, chain.from_iterable(map(marshal.loads, packed))
    if call.output.format == "table" and game.goal == "win":
        call.output.rows(columns[:-1], (row[:-1] for row in rows))
    else:
        call.output.rows(columns, rows)
    if not game.exact:
        notice(NOT_EXACT)


def _row(line: int, move: Move) -> Values:
    slot = move.best_slot
    odds = move.win_probability, slot is not None, move.wins, move.outcomes
    return line, move.board, move.draw, 1, slot, *odds, move.best_slots, move.expected_placed


def _positions(text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each line's number and its position. Blank lines, comments and a header are passed over."""
    is_first = True
    for number, line in enumerate(text.split("\n"), 1):
        board, _, draw = line.partition(" ")
        if not draw.isalnum() or not board or board[0] in '#"' or board[-1] in ",;":
            if not line.strip(" \t,;") or line.lstrip().startswith("#"):
                continue
            if len(line) > 2000 or not (match := _POSITION.fullmatch(line)):
                raise InputError(f"Line {number}: {quoted(line)} is not a board and a draw, like ___ux e.")
            board, draw = match.groups()
        if not is_first or (board.lower(), draw.lower()) != ("board", "draw"):
            is_first = False
            yield number, (board, draw)
