"""Checking the exact odds of strategies by playing them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.blind import strategies
from letterbase.builders.blind.tables import QUINTILE_OPENING, house_game
from letterbase.db.errors import InputError, LimitError
from letterbase.query import KnowledgeBase
from letterbase.query.blind.rows import Game, Strategy
from letterbase.query.defaults import LETTERS
from letterbase.query.knowledge_base import snapshot_of

MAX_GAMES = 100_000_000

_GAP_WINS = "SELECT wins FROM blind_gaps WHERE game = ? ORDER BY slots, value_count"
# As `_lb_score`: with one slot left, the score is the wins and the draws that are placed already.
_STATE_SCORES = "SELECT _lb_code, coalesce(_lb_placed, _lb_wins + ?) AS score FROM _lb_stored_states(?)"


@dataclass(frozen=True, slots=True)
class SimulatedStrategy(Strategy):
    """A strategy's exact odds beside its rate in play, with that rate's 95% interval.

    For the goal `placed`, `simulated_placed` is the mean number of draws that it placed.
    """

    simulated: float
    low: float
    high: float
    expected_placed: float | None = field(default=None, kw_only=True)
    simulated_placed: float | None = field(default=None, kw_only=True)


# Later columns come after those that were released, though this one is inherited.
_FIELDS = SimulatedStrategy.__dataclass_fields__
_FIELDS |= {name: _FIELDS.pop(name) for name in ("expected_placed", "simulated_placed")}


def simulate(
    kb: KnowledgeBase,
    games: int,
    *,
    game: str = LETTERS,
    openings: Iterable[str] = (),
    seed: int | None = None,
) -> list[SimulatedStrategy]:
    """`kb.blind.compare`, with each strategy played `games` times."""
    if games < 1:
        raise InputError("Simulate at least one game.")
    if games > MAX_GAMES:
        raise LimitError(f"{games:,} games is past the limit of {MAX_GAMES:,}.")
    rules = kb.blind.game(game)
    best = _best_policy(kb, rules)
    policies = {"best": best, "even": strategies.even_policy, "random": strategies.random_policy}
    results = []
    for row in kb.blind.compare(game, openings=openings):
        ended_with = strategies.play(
            house_game(rules),
            policies.get(row.strategy, best),
            None if row.strategy in policies else _opening_slots(kb, game, row.strategy),
            games,
            np.random.default_rng(seed),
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


def _best_policy(kb: KnowledgeBase, game: Game) -> strategies.Policy:
    if game.solved_by == "gaps":
        [wins] = snapshot_of(kb).arrays(_GAP_WINS, [game.game])
        return strategies.best_by_gaps(wins.reshape(game.slots + 1, -1), has_repeats=not game.exact)
    placed_for_sure = (game.slots - 1) * (game.outcomes(game.slots - 1) or 1) * (game.goal == "placed")
    codes, scores = snapshot_of(kb).arrays(_STATE_SCORES, [placed_for_sure, game.game])
    return strategies.best_by_states(
        house_game(game), codes[:: game.skips + 1], scores.reshape(-1, game.skips + 1)
    )


def _opening_slots(kb: KnowledgeBase, game: str, strategy: str) -> Array:
    opening = QUINTILE_OPENING if strategy == "quintiles" else strategy
    return np.array(
        kb.sql("SELECT slot - 1 FROM blind_opening_slots(?, ?) ORDER BY place", [opening, game])
    ).ravel()
