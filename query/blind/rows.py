"""The rows that answer questions about the blind games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import Message


@dataclass(frozen=True, slots=True)
class Game:
    """A row of `blind_games`."""

    game: str
    alphabet: str | None
    first_value: int | None
    value_count: int
    slots: int
    repeats: str
    empty_board: str

    def value(self, index: int) -> str:
        """The value with this index in the game's order, from 0."""
        return self.alphabet[index] if self.alphabet else str((self.first_value or 0) + index)

    def board(self, cells: Iterable[str | None]) -> str:
        """The board whose slots hold `cells`, with `None` for empty."""
        return ("" if self.alphabet else ",").join(cell or "_" for cell in cells)


@dataclass(frozen=True, slots=True)
class Move:
    """A row of `blind_moves`. `best_slot` is `None` where every slot loses."""

    board: str
    draw: str
    best_slot: int | None
    best_slots: list[int]
    wins: int | None
    outcomes: int | None
    win_probability: float


@dataclass(frozen=True, slots=True)
class RankedSlot:
    """A row of `blind_rank`. The counts are `None` from 2^53 up."""

    rank: int
    slot: int
    win_probability: float
    best: bool
    wins: int | None
    outcomes: int | None


@dataclass(frozen=True, slots=True)
class Odds:
    """The row of `blind_odds`."""

    board: str
    win_probability: float
    wins: int | None
    outcomes: int | None


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A row of `blind_review`: `luck + choice = odds_after - odds_before`."""

    move: int
    board: str
    draw: str
    slot: int
    best_slot: int | None
    best_slots: list[int]
    odds_before: float
    odds_after: float
    luck: float
    choice: float


@dataclass(frozen=True, slots=True)
class Strategy:
    """A row of `blind_strategies`."""

    strategy: str
    win_probability: float
    wins: int | None
    outcomes: int | None


class PositionError(InputError):
    """A position of a batch is bad. `index` counts from 0."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(f"Position {index + 1}: {Message(cause).template}")
        self.index = index
        self.cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.index, self.cause)
