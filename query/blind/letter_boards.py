"""The letter game by the text of its boards. It is asked most, and a lookup beats reading the board."""

from bisect import bisect
from dataclasses import fields, make_dataclass
from functools import cache
from string import ascii_lowercase
from typing import Any

from letterbase.query.blind.rows import Move, RankedSlot
from letterbase.query.snapshot import Snapshot

_DRAWS = frozenset(ascii_lowercase)
_BY_SHAPE = """
SELECT regexp_replace(board, '[a-z]', 'x', 'g'), outcomes, list(board), list(wins)
FROM blind_states GROUP BY ALL
"""

# A board's empty slots, those of each of its gaps, and the outcomes after the next draw.
_Shape = tuple[tuple[int, ...], list[list[int]], int]


# A mutable class with the fields of `Move`. Making one and then setting its `__class__` is three times as
# fast as making a frozen row.
_NewMove: Any = make_dataclass("Move", [each.name for each in fields(Move)], bases=Move.__bases__, slots=True)


class LetterBoards:
    """It answers for the unfinished boards of `blind_states` as they are stored, and else gives `None`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._wins: dict[str, int] = {}
        self._unfinished: dict[str, _Shape] = {}
        for shape, outcomes, boards, wins in snapshot.fetch(_BY_SHAPE):
            self._wins.update(zip(boards, wins, strict=True))
            if slots := tuple(slot for slot, cell in enumerate(shape, 1) if cell == "_"):
                gaps = [
                    [slot for slot in slots if shape.count("x", 0, slot) == gap] for gap in range(len(shape))
                ]
                draws = len(_DRAWS) - shape.count("x")
                self._unfinished |= dict.fromkeys(boards, (slots, gaps, outcomes // draws))

    def best(self, board: str, draw: str) -> Move | None:
        if not (unfinished := self._unfinished.get(board)) or draw not in _DRAWS or draw in board:
            return None
        _, gaps, outcomes = unfinished
        most, best_slots = 0, []
        for slot in gaps[bisect(board.replace("_", ""), draw)]:
            if (wins := self._wins[f"{board[: slot - 1]}{draw}{board[slot:]}"]) > most:
                most, best_slots = wins, [slot]
            elif wins == most > 0:
                best_slots.append(slot)
        best_slot = best_slots[0] if most else None
        move: Move = _NewMove(board, draw, best_slot, best_slots, most, outcomes, most / outcomes, None)
        move.__class__ = Move
        return move

    def rank(self, board: str, draw: str) -> tuple[RankedSlot, ...] | None:
        if not (unfinished := self._unfinished.get(board)) or draw not in _DRAWS or draw in board:
            return None
        slots, _, outcomes = unfinished
        wins: tuple[int, ...] = ()
        for slot in slots:
            wins += (self._wins.get(f"{board[: slot - 1]}{draw}{board[slot:]}", 0),)
        return _ranking(outcomes, slots, wins)


@cache
def _ranking(outcomes: int, slots: tuple[int, ...], wins_by_slot: tuple[int, ...]) -> tuple[RankedSlot, ...]:
    """Many positions rank alike, and rows are frozen, so answers share them."""
    ranked = sorted(zip(wins_by_slot, slots, strict=True), key=lambda move: -move[0])
    return tuple(
        RankedSlot(rank, slot, wins / outcomes, wins == ranked[0][0] > 0, wins, outcomes)
        for rank, (wins, slot) in enumerate(ranked, 1)
    )
