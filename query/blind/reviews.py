"""Reviewing a game from its copy in memory, as `blind_review` does."""

import re
from collections.abc import Iterable
from dataclasses import replace

from letterbase.db.text import fold
from letterbase.query.blind.evaluators import gaps_of
from letterbase.query.blind.memory import GameCopy
from letterbase.query.blind.notation import Notation
from letterbase.query.blind.rows import Game, RankedSlot, ReviewedMove

_MOVE_TEXTS = re.compile(r"[^\t\n\f\r ,\[\]']+")
_MOVE = re.compile("([^:]+):([0-9]{1,4})")


def review(copy: GameCopy, moves: str) -> list[ReviewedMove] | None:
    """`None` if some move is a mistake."""
    game = copy.game
    cells: list[str | None] = [None] * game.slots
    start = copy.odds(game.empty_board, None)
    assert start is not None
    before, skips, rows = start.win_probability, game.skips, []
    for number, text in enumerate(_MOVE_TEXTS.findall(moves), 1):
        if not (move := _MOVE.fullmatch(text)) or not copy.notation.place(draw := fold(move[1])):
            return None
        board, slot = game.board(cells), int(move[2])
        ranking = copy.rank(board, draw, skips) or []
        if not (chosen := next((row for row in ranking if row.slot == slot), None)):
            return None
        best_slots, after, at_best = (
            [row.slot for row in ranking if row.best],
            chosen.win_probability,
            ranking[0],
        )
        rows.append(
            ReviewedMove(
                number,
                board,
                draw,
                slot,
                best_slots[0] if best_slots else None,
                best_slots,
                before,
                after,
                luck=at_best.win_probability - before,
                choice=after - at_best.win_probability,
                kept=_worth(chosen) / _worth(at_best) if best_slots else None,
                expected_placed=chosen.expected_placed,
            )
        )
        before = after
        if slot:
            cells[slot - 1] = draw
        else:
            skips -= 1
    return _with_the_end_marked(game, rows, copy.notation)


def _with_the_end_marked(game: Game, rows: Iterable[ReviewedMove], notation: Notation) -> list[ReviewedMove]:
    """Mark the move that put the board out of order. From there on, the draws that were placed are final."""
    cells, marked, final = [0] * game.slots, [], None
    for row in rows:
        if row.slot and final is None:
            cells[row.slot - 1] = notation.place(row.draw) or 0
            if gaps_of(game, cells) is None:
                final, row = game.slots - cells.count(0) - 1.0, replace(row, out_of_order=True)
        is_final = final is not None and game.goal == "placed"
        marked.append(replace(row, expected_placed=final) if is_final else row)
    return marked


def _worth(move: RankedSlot) -> float:
    return move.win_probability if move.expected_placed is None else move.expected_placed
