"""Pictures of the blind game."""

from typing import Any

import numpy as np

from letterbase.cli.pictures import picture
from letterbase.db.errors import MissingExtraError
from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase, Odds

try:
    from matplotlib import colormaps, ticker
except ModuleNotFoundError as error:
    raise MissingExtraError("Plotting", "plot") from error

_MOST_POINTS = 1000
_OPENING_ODDS = """
SELECT slot, place, coalesce(expected_placed, win_probability)
FROM (FROM blind_values WHERE game = $game AND (place - 1) % $step = 0) first_draws,
    blind_rank($board, draw, $game)
ORDER BY slot, place
"""


def plot_openings(kb: KnowledgeBase, name: str | None, out: str) -> None:
    game = kb.blind.game(name)
    name = game.game
    with picture(out, (9, 5.4)) as figure:
        parameters = {"game": name, "board": game.empty_board, "step": -(-game.value_count // _MOST_POINTS)}
        odds: Any = np.array(kb.sql(_OPENING_ODDS, parameters)).reshape(game.slots + bool(game.skips), -1, 3)
        openings = kb.blind.openings(name)
        curves, ranges = figure.subplots(2, sharex=True, height_ratios=[5, 1 if game.slots <= 8 else 1.6])
        for slot, (_, places, chances) in enumerate(odds.transpose(0, 2, 1), 0 if game.skips else 1):
            colour = colormaps["tab10"]((slot - 1) % 10)
            curves.plot(
                places, chances, color=colour, marker="o" if game.value_count <= 40 else "", markersize=3.5
            )
            label = "skip" if not slot else f"slot {slot}" if game.slots <= 8 else str(slot)
            curves.annotate(
                label,
                (places[chances.argmax()], chances.max()),
                (0, 6),
                textcoords="offset points",
                color=colour,
                ha="center",
            )
            for run in _runs([slot == move.best_slot for move in openings]):
                ranges.barh(0, len(run), left=run.start + 0.5, color=colour, edgecolor="white")
                ranges.text(
                    (run.start + run.stop + 1) / 2,
                    0,
                    "–".join(dict.fromkeys(openings[index].draw for index in (run[0], run[-1]))),
                    color="white",
                    ha="center",
                    va="center",
                    rotation=0 if game.slots <= 8 else 90,
                    size=9,
                    weight="bold",
                    parse_math=False,
                )
        _label_odds(curves, name, kb.blind.odds(game=name))
        curves.grid(axis="y", alpha=0.25)
        margin = game.value_count / 50
        ranges.set(
            yticks=[0],
            yticklabels=["best slot"],
            xlabel="first draw",
            xlim=(0.5 - margin, game.value_count + 0.5 + margin),
        )
        ranges.spines["left"].set_visible(False)
        ranges.xaxis.set_major_locator(
            ticker.MaxNLocator(game.value_count + 1 if game.value_count <= 40 else 10, integer=True)
        )
        ranges.xaxis.set_major_formatter(
            ticker.FuncFormatter(lambda x, _: game.value(int(x) - 1) if 1 <= x <= game.value_count else "")
        )


def _runs(is_best: list[bool]) -> list[range]:
    """With weights or skips, a slot may be best for more than one range of draws."""
    edges = np.flatnonzero(np.diff([False, *is_best, False]))
    return list(map(range, edges[::2], edges[1::2]))


def _label_odds(curves: Any, name: str, odds: Odds) -> None:
    if odds.expected_placed is None:
        result = f"wins {'' if odds.exact else 'at least '}{100 * odds.win_probability:.4g}%"
        curves.set(ylabel="chance of winning, by where the first draw goes", ylim=(0, None))
        curves.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    else:
        result = f"places {odds.expected_placed:.4g}"
        curves.set(ylabel="draws placed on average, by where the first goes")
    curves.set_title(f"The game {quoted(name)}: best play {result}", pad=14)
