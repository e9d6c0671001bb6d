"""The exact odds of a user's strategy: follow it forward through every position that it can reach."""

import heapq
import inspect
import math
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import counted, quoted
from letterbase.query.answers import Rows
from letterbase.query.blind.evaluators import evaluator_of, gaps_of
from letterbase.query.blind.memory import top_score
from letterbase.query.blind.notation import Cells
from letterbase.query.blind.rows import Game, Mistake, Score
from letterbase.query.blind.rules import boards_by_draws
from letterbase.query.options import as_whole_number
from letterbase.query.snapshot import Snapshot

MAX_POSITIONS = 5_000_000


def check_size(game: Game) -> None:
    """A position is a board and a draw that fits, so there is at most one for each value of each board."""
    boards = boards_by_draws(game.value_count, game.slots, game.repeats)
    if (game.skips + 1) * sum(placed * count for placed, count in enumerate(boards)) > MAX_POSITIONS:
        raise LimitError(
            f"The game {quoted(game.game)} has too many positions to ask a strategy about each: the limit is "
            f"{MAX_POSITIONS:,}. Take fewer values, slots or skips.",
            field="game",
        )


def score(strategy: Callable[..., int], file: Snapshot, game: Game, limit: int | None) -> Score:
    walk = _Walk(_Player(strategy, game), file, game)
    for placed in range(game.slots):
        for skips in range(game.skips, -1, -1):
            for cells, reach in walk.reached.pop((placed, skips), {}).items():
                walk.play_each_draw(list(cells), skips, reach)
    won = math.fsum(reach for full_boards in walk.reached.values() for reach in full_boards.values())
    outcomes = game.outcomes(0)
    worst = heapq.nlargest(len(walk.mistakes) if limit is None else limit, walk.mistakes, attrgetter("cost"))
    note = (
        f"In {counted(walk.out_of_order, 'position')} the strategy puts the board out of order, which loses."
    )
    return Score(
        won / (outcomes or 1),
        round(won) if outcomes else None,
        round(outcomes) if outcomes else None,
        math.fsum(walk.placements) if game.goal == "placed" else None,
        Rows(Mistake, worst),
    ).noting([note] if walk.out_of_order else [])


class _Player:
    """Asks the strategy, and checks its answers."""

    def __init__(self, strategy: Callable[..., int], game: Game) -> None:
        if not callable(strategy):
            problem = "A strategy is a function of a board and a draw, which returns a slot."
            raise InputError(problem, field="strategy")
        self._strategy, self._game = strategy, game
        self._wants_skips = "skips_left" in inspect.signature(strategy).parameters

    def slot(self, board: str, draw: str, skips: int, cells: Cells) -> int:
        try:
            answer: Any = (
                self._strategy(board, draw, skips_left=skips)
                if self._wants_skips
                else self._strategy(board, draw)
            )
        except Exception as error:
            error.add_note(f"The strategy was asked about {self._position(board, draw, skips)}.")
            raise
        try:
            slot = as_whole_number(answer)
        except TypeError:
            slot = -1
        if (slot == 0 and skips) or (0 < slot <= len(cells) and not cells[slot - 1]):
            return slot
        empty = ", ".join(str(slot) for slot, cell in enumerate(cells, 1) if not cell)
        returned = f"the text {quoted(answer)}" if isinstance(answer, str) else quoted(repr(answer))
        raise InputError(
            f"The strategy returned {returned} for {self._position(board, draw, skips)}. "
            f"It must return an empty slot: {empty}{', or 0 to skip' if skips else ''}.",
            field="strategy",
        )

    def _position(self, board: str, draw: str, skips: int) -> str:
        left = f", with {counted(skips, 'skip')} left" if self._game.skips else ""
        return f"the board '{board}' and the draw '{draw}'{left}"


class _Walk:
    """A board's reach counts the sequences of draws that lead to it where those are equally likely, which
    keeps the wins exact. Otherwise it is their chance.
    """

    def __init__(self, player: _Player, file: Snapshot, game: Game) -> None:
        self._player, self._game, self._evaluator = player, game, evaluator_of(file, game)
        self._texts = [None, *map(game.value, range(game.value_count))]
        self._all_weight = sum(game.weights) if game.weights else game.value_count
        # By the draws placed and the skips left, the reach of each board.
        self.reached: dict[tuple[int, int], dict[tuple[int, ...], float]] = defaultdict(
            lambda: defaultdict(float)
        )
        self.reached[0, game.skips][(0,) * game.slots] = 1.0
        self.mistakes: list[Mistake] = []
        # The chance of placing a first draw, a second, and so on.
        self.placements = [0.0] * game.slots
        self.out_of_order = 0

    def play_each_draw(self, cells: Cells, skips: int, reach: float) -> None:
        game, gaps = self._game, gaps_of(self._game, cells) or []
        board, placed = game.board(map(self._texts.__getitem__, cells)), len(gaps) - 1
        weight_left = self._all_weight - sum(
            game.weight_left(place - 1, 0) - game.weight_left(place - 1, cells.count(place))
            for place in set(cells) - {0}
        )
        # Scores are sums over the outcomes after this draw, if the game counts those.
        outcomes, later = game.outcomes(0), game.outcomes(placed + 1) or 1
        unit, misfits = reach if outcomes else reach / weight_left, weight_left
        for place in self._evaluator.draws_that_fit(gaps):
            if not (weight := game.weight_left(place - 1, cells.count(place))):
                continue
            misfits -= weight
            moves = self._evaluator.of_moves(cells, gaps, place, skips)
            top, enough = top_score(moves)
            if not top:
                continue
            draw, chance = game.value(place - 1), unit * weight * later / (outcomes or 1)
            slot = self._player.slot(board, draw, skips, cells)
            scores = {move[0]: move[2] for move in moves}
            if slot not in scores:
                self.out_of_order += 1
            elif slot:
                self.reached[placed + 1, skips][(*cells[: slot - 1], place, *cells[slot:])] += unit * weight
                self.placements[placed] += chance
            else:
                self.reached[placed, skips - 1][tuple(cells)] += unit * weight
            if (scored := scores.get(slot, placed * later if game.goal == "placed" else 0)) < enough:
                best, loss = [each for each in scores if scores[each] >= enough], (top - scored) / later
                self.mistakes.append(Mistake(board, draw, skips, slot, best, chance, loss, chance * loss))
        if skips and misfits:
            self.reached[placed, skips - 1][tuple(cells)] += unit * misfits
