"""Solving a blind game by the method that its rules call for, and loading its tables."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from letterbase.builders.draft import Draft
from letterbase.query.blind.rows import LETTERS, Game
from letterbase.query.blind.rules import MAX_SLOTS
from letterbase.query.blind.simulation import QUINTILE_OPENING, house_game
from letterbase.solvers.arrays import Array
from letterbase.solvers.blind import gaps
from letterbase.solvers.blind.boards import solve_boards
from letterbase.solvers.blind.states import SCORE, WINS, solve_states

# By strategy, from the empty board: the wins, and last the score.
Results = Mapping[str, Any]


def load_solution(draft: Draft, game: Game) -> None:
    _load_binomials(draft)
    solve = _load_states if game.solved_by == "states" else _load_gaps if game.exact else _load_bounds
    _load_strategies(draft, game, solve(draft, game))
    if game.game == LETTERS:
        _load_letter_game(draft, game)


def _load_gaps(draft: Draft, game: Game) -> Results:
    size = game.value_count, game.slots
    wins = gaps.best_play_wins(*size)
    _load_gap_rows(draft, game, wins=wins)
    return {
        "best": [wins[-1, -1]],
        "even": [gaps.even_spacing_wins(*size)[-1, -1]],
        "random": [float(gaps.random_slot_probability(game.slots) * math.perm(*size))],
    }


def _load_bounds(draft: Draft, game: Game) -> Results:
    def shifted(table: Array, by: int) -> Array:
        padded: Array = np.pad(table, [(0, 0), (1, 1)])[:, 1 + by : 1 + by + table.shape[1]]
        return padded

    size = game.value_count, game.slots
    wins, bound = (gaps.best_play_wins(*size, shares) for shares in (gaps.TO_EITHER_GAP, gaps.TO_BOTH_GAPS))
    _load_gap_rows(
        draft,
        game,
        wins=wins,
        wins_less_one=shifted(wins, -1),
        wins_plus_one=shifted(wins, 1),
        bound=bound,
        bound_plus_one=shifted(bound, 1),
    )
    return {
        "best": [wins[-1, -1]],
        "even": [gaps.even_spacing_wins(*size, gaps.TO_THE_GAP_ABOVE)[-1, -1]],
        "random": [gaps.random_slot_wins(*size, gaps.TO_THE_GAP_ABOVE)[-1, -1]],
    }


def _load_states(draft: Draft, game: Game) -> Results:
    levels, results = solve_states(house_game(game))
    for level in levels:
        # Most boards have one slot left, and there the rest follows from the wins without a skip.
        is_last = level is levels[-1]
        lists = {"wins": level.values[WINS, : 1 if is_last else None]}
        if game.goal == "placed" and not is_last:
            lists["placed"] = level.values[SCORE]
        items = {f"{name}_{skips}": row for name, rows in lists.items() for skips, row in enumerate(rows)}
        select = ", ".join(f"list_value(*COLUMNS('{name}_')) AS {name}" for name in lists)
        draft.load(
            "blind_state_values", {"code": level.codes, **items}, f"? AS game, code, {select}", [game.game]
        )
    # A full board has no state. It is won if it is in order, which its gaps without slots show.
    _load_gap_rows(draft, game, wins=np.ones((1, game.value_count + 1)))
    return results


def _load_gap_rows(draft: Draft, game: Game, **tables: Array) -> None:
    slots, value_count = np.indices(tables["wins"].shape).reshape(2, -1)
    columns = {"value_count": value_count, "slots": slots} | {name: tables[name].ravel() for name in tables}
    draft.load("blind_gaps", columns, "? AS game, *", [game.game])


def _load_binomials(draft: Draft) -> None:
    n, k = np.tril_indices(MAX_SLOTS + 1)
    draft.delete(["binomials"])
    draft.load("binomials", {"n": n, "k": k, "ways": gaps.binomial_table(MAX_SLOTS)[n, k]})


def _load_strategies(draft: Draft, game: Game, results: Results) -> None:
    values = np.array(list(results.values()))
    draft.load(
        "blind_strategies",
        {
            "strategy": np.array(list(results), dtype=object),
            "won": values[:, WINS],
            "score": values[:, SCORE],
        },
        """$game AS game, strategy, _lb_exact($outcomes::DOUBLE) AS outcomes,
        _lb_exact(if(strategy = 'random' OR $outcomes IS NULL, NULL, won)) AS wins,
        won / coalesce($outcomes, 1) AS win_probability,
        if($goal = 'placed', score / coalesce($outcomes, 1), NULL) AS expected_placed""",
        {"game": game.game, "outcomes": game.outcomes(0), "goal": game.goal},
    )


def _load_letter_game(draft: Draft, game: Game) -> None:
    draft.execute(
        "INSERT INTO blind_strategies BY NAME "
        "SELECT $1 AS game, 'quintiles' AS strategy, * FROM blind_opening_odds($2, $1)",
        [game.game, QUINTILE_OPENING],
    )
    table = solve_boards(game.value_count, game.slots)
    symbols = np.array(["_", *map(game.value, range(game.value_count))])
    boards = symbols[table.cells].view(f"U{game.slots}").ravel().astype(object)
    outcomes = np.array(
        [math.perm(game.value_count - placed, game.slots - placed) for placed in range(game.slots + 1)]
    )
    draft.delete(["blind_states", "blind_moves"])
    states = {
        "board": boards,
        "placed": table.placed,
        "wins": table.wins,
        "outcomes": outcomes[table.placed],
        "reach_probability": table.reach_probability,
    }
    draft.load("blind_states", states, "*, wins / outcomes AS win_probability")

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
    draft.load(
        "blind_moves",
        moves,
        f"""board, {symbols[1:].tolist()}[place] AS draw, {slots_of_bits}[bits + 1] AS best_slots,
        best_slots[1] AS best_slot, wins, outcomes, wins / outcomes AS win_probability""",
    )
