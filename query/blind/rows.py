"""The rows that answer questions about the blind games."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import Message
from letterbase.db.text import counted
from letterbase.query.answers import NotedRow, Rows
from letterbase.query.snapshot import Snapshot

LETTERS = "letters"
GAME_TABLES = ("blind_games", "blind_gaps", "blind_state_values", "blind_strategies")
QUINTILE_OPENING = "a-e,f-j,k-p,q-u,v-z"
NOT_EXACT = (
    "This game is too large to solve exactly. Its odds are those of a strategy that you can play, so best "
    "play wins at least as often. No strategy beats the upper_bound of its odds."
)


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
    names: list[str] | None = None
    weights: list[int] | None = None
    bag: bool = False
    skips: int = 0
    goal: str = "win"
    house_rules: str | None = None
    solved_by: str = "gaps"
    exact: bool = True

    @property
    def size(self) -> str:
        """Such as `a to z in 5 slots`. Names are counted, since cards from `a` to `k` are no letters."""
        values = f"{self.value(0)} to {self.value(self.value_count - 1)}"
        if self.names:
            values = f"{counted(self.value_count, 'value')} ({values})"
        return f"{values} in {counted(self.slots, 'slot')}"

    @property
    def rules_in_words(self) -> str:
        """Unlike `house_rules`, this always says whether values repeat."""
        repeats = "no value repeats" if self.repeats == "redraw" else "values can repeat"
        return ", ".join(filter(None, [repeats, self.house_rules]))

    @property
    def description(self) -> str:
        return f"{self.size}, {self.rules_in_words}"

    def value(self, index: int) -> str:
        """The value with this index in the game's order, from 0."""
        spelled_out = self.alphabet or self.names
        return spelled_out[index] if spelled_out else str((self.first_value or 0) + index)

    def board(self, cells: Iterable[str | None]) -> str:
        """The board whose slots hold `cells`, with `None` for empty."""
        return ("" if self.alphabet else ",").join(cell or "_" for cell in cells)

    def copies(self, index: int) -> int | None:
        """How often the value with this index can be on the board. `None` if it can always come again."""
        if self.repeats == "redraw":
            return 1
        return self.weights[index] if self.bag and self.weights else None

    def weight_left(self, index: int, on_board: int) -> int:
        """The weight of the value with this index in the next draw, if the board has it so many times."""
        weight = self.weights[index] if self.weights else 1
        return 0 if on_board and self.repeats == "redraw" else weight - on_board * self.bag

    def outcomes(self, placed: int) -> float | None:
        """How many sequences of draws are still to come, if they are equally likely."""
        if self.weights or self.skips:
            return None
        gone = self.repeats == "redraw"
        return math.prod((self.value_count - drawn * gone for drawn in range(placed, self.slots)), start=1.0)


@dataclass(frozen=True, slots=True)
class Move(NotedRow):
    """A row of `blind_moves`. `best_slot` is `None` where every slot loses."""

    board: str
    draw: str
    best_slot: int | None
    best_slots: list[int]
    wins: int | None
    outcomes: int | None
    win_probability: float
    expected_placed: float | None = None


@dataclass(frozen=True, slots=True)
class RankedSlot:
    """A row of `blind_rank`. Slot 0 is a skip. The counts are `None` from 2^53 up."""

    rank: int
    slot: int
    win_probability: float
    best: bool
    wins: int | None
    outcomes: int | None
    expected_placed: float | None = None


@dataclass(frozen=True, slots=True)
class Odds(NotedRow):
    """The row of `blind_odds`. Unless `exact`, best play wins between `win_probability` and `upper_bound`.

    For the goal `placed` there is no bound, since a strategy that places fewer may win more.
    """

    board: str
    win_probability: float
    wins: int | None
    outcomes: int | None
    expected_placed: float | None = None
    exact: bool = True
    upper_bound: float | None = None


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A row of `blind_review`: `luck + choice = odds_after - odds_before`.

    `kept` is the share of the best move's odds that this one kept, and `None` where every slot loses.
    `out_of_order` marks the one move that put the board out of order.
    """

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
    kept: float | None = None
    out_of_order: bool = False
    expected_placed: float | None = None


@dataclass(frozen=True, slots=True)
class DealtDraw:
    """A row of `blind_deal`. `tile` numbers what the draw takes out of the game if it is placed."""

    move: int
    draw: str
    tile: int


@dataclass(frozen=True, slots=True)
class Strategy:
    """A row of `blind_strategies`."""

    strategy: str
    win_probability: float
    wins: int | None
    outcomes: int | None
    expected_placed: float | None = None


@dataclass(frozen=True, slots=True)
class SimulatedStrategy:
    """A strategy's exact odds beside its rate in play, with that rate's 95% interval.

    For the goal `placed`, `simulated_placed` is the mean number of draws that it placed.
    """

    strategy: str
    win_probability: float
    wins: int | None
    outcomes: int | None
    simulated: float
    low: float
    high: float
    expected_placed: float | None = None
    simulated_placed: float | None = None


@dataclass(frozen=True, slots=True)
class FirstMove:
    """A first draw in one slot. `place` is the draw's in the game's order, from 1."""

    slot: int
    place: int
    draw: str
    win_probability: float
    expected_placed: float | None


@dataclass(frozen=True, slots=True)
class SizeOdds:
    """The odds of best play in a game of one size. The last three are as in `Odds`."""

    value_count: int
    slots: int
    win_probability: float
    exact: bool
    expected_placed: float | None = None
    upper_bound: float | None = None


@dataclass(frozen=True, slots=True)
class Mistake:
    """A position where a strategy's `slot` is not among the best.

    `loss` is what that gives up there: chance of winning, or for the goal `placed` draws placed.
    `cost = reach_probability * loss`, and the costs of all mistakes add up to the distance from best play.
    """

    board: str
    draw: str
    skips_left: int
    slot: int
    best_slots: list[int]
    reach_probability: float
    loss: float
    cost: float


@dataclass(frozen=True, slots=True)
class Score(NotedRow):
    """The exact odds of a user's strategy, and its costliest `mistakes`, worst first."""

    win_probability: float
    wins: int | None
    outcomes: int | None
    expected_placed: float | None
    mistakes: Rows[Mistake] = field(repr=False)


def game_in(file: Snapshot, name: str | None) -> Game:
    next_step = "`letterbase blind add` adds a game. For a built-in one, `letterbase build` says how."
    return file.named(Game, "blind_games", name, next_step, LETTERS)


class PositionError(InputError):
    """A position of a batch is bad. `index` counts from 0."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(f"Position {index + 1}: {Message(cause).template}", field="positions")
        self.index = index
        self.cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.index, self.cause)
