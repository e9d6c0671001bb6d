"""Checking the exact odds of strategies by playing them."""

from collections.abc import Iterable

import numpy as np

from letterbase.query.blind.rows import QUINTILE_OPENING, Game, SimulatedStrategy, Strategy
from letterbase.query.blind.solving import house_game
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.arrays import Array
from letterbase.solvers.blind import strategies

_GAP_WINS = "SELECT wins FROM blind_gaps WHERE game = ? ORDER BY slots, value_count"
# As `_lb_score`: with one slot left, the score is the wins and the draws that are placed already.
_STATE_SCORES = "SELECT _lb_code, coalesce(_lb_placed, _lb_wins + ?) AS score FROM _lb_stored_states(?)"


def played(
    file: Snapshot, rules: Game, exact: Iterable[Strategy], games: int, seed: str | int | None
) -> list[SimulatedStrategy]:
    best = _best_policy(file, rules)
    policies = {"best": best, "even": strategies.even_policy, "random": strategies.random_policy}
    results = []
    for row in exact:
        ended_with = strategies.play(
            house_game(rules),
            policies.get(row.strategy, best),
            None if row.strategy in policies else _opening_slots(file, rules.game, row.strategy),
            games,
            np.random.default_rng(None if seed is None else int(seed)),
            shares_repeats=not rules.exact,
        )
        won, mean = int(ended_with[-1]), float(ended_with @ np.arange(rules.slots + 1)) / games
        results.append(
            SimulatedStrategy(
                row.strategy,
                row.win_probability,
                row.wins,
                row.outcomes,
                won / games,
                *strategies.wilson_interval(won, games),
                expected_placed=row.expected_placed,
                simulated_placed=mean if rules.goal == "placed" else None,
            )
        )
    return results


def _best_policy(file: Snapshot, game: Game) -> strategies.Policy:
    if game.solved_by == "gaps":
        [wins] = file.arrays(_GAP_WINS, [game.game])
        return strategies.best_by_gaps(wins.reshape(game.slots + 1, -1), has_repeats=not game.exact)
    placed_for_sure = (game.slots - 1) * (game.outcomes(game.slots - 1) or 1) * (game.goal == "placed")
    codes, scores = file.arrays(_STATE_SCORES, [placed_for_sure, game.game])
    return strategies.best_by_states(
        house_game(game), codes[:: game.skips + 1], scores.reshape(-1, game.skips + 1)
    )


def _opening_slots(file: Snapshot, game: str, strategy: str) -> Array:
    opening = QUINTILE_OPENING if strategy == "quintiles" else strategy
    return np.array(
        file.fetch("SELECT slot - 1 FROM blind_opening_slots(?, ?) ORDER BY place", [opening, game])
    ).ravel()
