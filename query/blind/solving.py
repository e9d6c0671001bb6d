"""Solving a blind game by the method that its rules call for, as rows for its tables.

A builder inserts these into the file. For a game that is not stored they go into temporary tables.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from letterbase.query.blind.rows import GAME_TABLES, Game
from letterbase.query.blind.rules import MAX_SLOTS
from letterbase.query.snapshot import Overlay, Parameters, Snapshot
from letterbase.solvers.arrays import Array
from letterbase.solvers.blind import gaps
from letterbase.solvers.blind.boards import solve_boards
from letterbase.solvers.blind.draws import Draws
from letterbase.solvers.blind.states import SCORE, WINS, HouseGame, solve_states


class Insert(NamedTuple):
    """Rows for a table: `SELECT select` over the `arrays`, by column name."""

    table: str
    arrays: Mapping[str, Array]
    select: str = "*"
    parameters: Parameters = ()


def solution(game: Game) -> Iterator[Insert]:
    """All that the questions read about a game, but for its row of `blind_games`."""
    return (_by_states if game.solved_by == "states" else _by_gaps if game.exact else _by_bounds)(game)


def solved_over(file: Snapshot, game: Game) -> Overlay:
    """The file as if this were its only game."""
    overlay, row = Overlay(file, GAME_TABLES), asdict(game)
    columns = ", ".join(f'${name} AS "{name}"' for name in row)
    overlay.fetch(f"INSERT INTO temp.blind_games BY NAME SELECT {columns}", row)
    for rows in solution(game):
        overlay.load(*rows)
    return overlay


def house_game(game: Game) -> HouseGame:
    """The game as the solvers take it."""
    draws = Draws(np.array(game.weights or [1] * game.value_count, dtype=np.int64), game.repeats, game.bag)
    outcomes = [count for placed in range(game.slots + 1) if (count := game.outcomes(placed))]
    return HouseGame(draws, game.slots, game.skips, game.goal, outcomes or None)


def wins_and_bounds(value_count: int, slots: int, *, exact: bool) -> tuple[Array, Array]:
    """The gap table of best play, or of the gap strategy if not `exact`, and one that no strategy beats."""
    if exact:
        return (wins := gaps.best_play_wins(value_count, slots)), wins
    return (
        gaps.best_play_wins(value_count, slots, gaps.TO_EITHER_GAP),
        gaps.best_play_wins(value_count, slots, gaps.TO_BOTH_GAPS),
    )


def _by_gaps(game: Game) -> Iterator[Insert]:
    size = game.value_count, game.slots
    wins = gaps.best_play_wins(*size)
    yield _gap_rows(game, wins=wins)
    yield _strategy_rows(
        game,
        best=[wins[-1, -1]],
        even=[gaps.even_spacing_wins(*size)[-1, -1]],
        random=[float(gaps.random_slot_probability(game.slots) * math.perm(*size))],
    )


def _by_bounds(game: Game) -> Iterator[Insert]:
    def shifted(table: Array, by: int) -> Array:
        padded: Array = np.pad(table, [(0, 0), (1, 1)])[:, 1 + by : 1 + by + table.shape[1]]
        return padded

    size = game.value_count, game.slots
    wins, bound = wins_and_bounds(*size, exact=False)
    yield _gap_rows(
        game,
        wins=wins,
        wins_less_one=shifted(wins, -1),
        wins_plus_one=shifted(wins, 1),
        bound=bound,
        bound_plus_one=shifted(bound, 1),
    )
    yield _strategy_rows(
        game,
        best=[wins[-1, -1]],
        even=[gaps.even_spacing_wins(*size, gaps.TO_THE_GAP_ABOVE)[-1, -1]],
        random=[gaps.random_slot_wins(*size, gaps.TO_THE_GAP_ABOVE)[-1, -1]],
    )


def _by_states(game: Game) -> Iterator[Insert]:
    levels, results = solve_states(house_game(game))
    for level in levels:
        # Most boards have one slot left, and there the rest follows from the wins without a skip.
        is_last = level is levels[-1]
        lists = {"wins": level.values[WINS, : 1 if is_last else None]}
        if game.goal == "placed" and not is_last:
            lists["placed"] = level.values[SCORE]
        items = {f"{name}_{skips}": row for name, rows in lists.items() for skips, row in enumerate(rows)}
        select = ", ".join(f"list_value(*COLUMNS('{name}_')) AS {name}" for name in lists)
        yield Insert(
            "blind_state_values", {"code": level.codes, **items}, f"? AS game, code, {select}", [game.game]
        )
    # A full board has no state. It is won if it is in order, which its gaps without slots show.
    yield _gap_rows(game, wins=np.ones((1, game.value_count + 1)))
    yield _strategy_rows(game, **results)


def _gap_rows(game: Game, **tables: Array) -> Insert:
    slots, value_count = np.indices(tables["wins"].shape).reshape(2, -1)
    columns = {"value_count": value_count, "slots": slots} | {name: tables[name].ravel() for name in tables}
    return Insert("blind_gaps", columns, "? AS game, *", [game.game])


def _strategy_rows(game: Game, **results: Any) -> Insert:
    """Each strategy's result is from the empty board: its wins, and last its score."""
    values = np.array(list(results.values()))
    return Insert(
        "blind_strategies",
        {"place": np.arange(len(values)) + 1, "won": values[:, WINS], "score": values[:, SCORE]},
        """$game AS game, $names[place] AS strategy, _lb_exact($outcomes::DOUBLE) AS outcomes,
        _lb_exact(if(strategy = 'random' OR $outcomes IS NULL, NULL, won)) AS wins,
        won / coalesce($outcomes, 1) AS win_probability,
        if($goal = 'placed', score / coalesce($outcomes, 1), NULL) AS expected_placed""",
        {"game": game.game, "names": list(results), "outcomes": game.outcomes(0), "goal": game.goal},
    )


def binomials() -> Insert:
    n, k = np.tril_indices(MAX_SLOTS + 1)
    return Insert("binomials", {"n": n, "k": k, "ways": gaps.binomial_table(MAX_SLOTS)[n, k]})


def boards_and_moves(game: Game) -> Iterator[Insert]:
    """The letter game also has each of its boards and moves spelled out."""
    table = solve_boards(game.value_count, game.slots)
    symbols = np.array(["_", *map(game.value, range(game.value_count))])
    boards = symbols[table.cells].view(f"U{game.slots}").ravel().astype(object)
    outcomes = np.array(
        [math.perm(game.value_count - placed, game.slots - placed) for placed in range(game.slots + 1)]
    )
    states = {
        "board": boards,
        "placed": table.placed,
        "wins": table.wins,
        "outcomes": outcomes[table.placed],
        "reach_probability": table.reach_probability,
    }
    yield Insert("blind_states", states, "*, wins / outcomes AS win_probability")

    # Sorted by board and draw, a lookup skips all but one row group and needs no index.
    board, draw = np.nonzero(table.can_draw)
    moves = {
        "board": boards[board],
        "place": draw.astype(np.int32) + 1,
        "bits": table.best_slot_bits[table.can_draw],
        "wins": table.move_wins[table.can_draw],
        "outcomes": outcomes[table.placed[board] + 1],
    }
    slots_of_bits = [
        [slot + 1 for slot in range(game.slots) if bits >> slot & 1] for bits in range(1 << game.slots)
    ]
    yield Insert(
        "blind_moves",
        moves,
        f"""board, {symbols[1:].tolist()}[place] AS draw, {slots_of_bits}[bits + 1] AS best_slots,
        best_slots[1] AS best_slot, wins, outcomes, wins / outcomes AS win_probability""",
    )
