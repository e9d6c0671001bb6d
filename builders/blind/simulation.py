"""Checking the exact odds of strategies by playing them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.blind import strategies
from letterbase.builders.blind.storing import QUINTILE_OPENING
from letterbase.db.errors import InputError, LimitError
from letterbase.query import KnowledgeBase
from letterbase.query.blind.rows import Strategy
from letterbase.query.defaults import LETTERS
from letterbase.query.knowledge_base import snapshot_of

MAX_GAMES = 100_000_000


@dataclass(frozen=True, slots=True)
class SimulatedStrategy(Strategy):
    """A strategy's exact odds beside its rate in play, with that rate's 95% interval."""

    simulated: float
    low: float
    high: float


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
    [wins] = snapshot_of(kb).arrays(
        "SELECT wins FROM blind_gaps WHERE game = ? ORDER BY slots, value_count", [game]
    )
    best = strategies.best_policy(wins.reshape(rules.slots + 1, -1))
    policies = {"best": best, "even": strategies.even_policy, "random": strategies.random_policy}
    results = []
    for row in kb.blind.compare(game, openings=openings):
        won = strategies.count_wins(
            rules.value_count,
            rules.slots,
            rules.repeats == "redraw",
            policies.get(row.strategy, best),
            None if row.strategy in policies else _opening_slots(kb, game, row.strategy),
            games,
            np.random.default_rng(seed),
        )
        interval = strategies.wilson_interval(won, games)
        results.append(
            SimulatedStrategy(
                row.strategy, row.win_probability, row.wins, row.outcomes, won / games, *interval
            )
        )
    return results


def _opening_slots(kb: KnowledgeBase, game: str, strategy: str) -> Array:
    opening = QUINTILE_OPENING if strategy == "quintiles" else strategy
    return np.array(
        kb.sql("SELECT slot - 1 FROM blind_opening_slots(?, ?) ORDER BY place", [opening, game])
    ).ravel()
