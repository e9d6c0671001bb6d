"""Pictures of the blind game."""

from typing import Any

import numpy as np

from letterbase.cli.pictures import colormaps, picture, ticker
from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase

_MOST_POINTS = 1000
_OPENING_ODDS = """
SELECT slot, place, win_probability
FROM (FROM blind_values WHERE game = $game AND (place - 1) % $step = 0) first_draws,
    blind_rank($board, draw, $game)
ORDER BY slot, place
"""


def plot_openings(kb: KnowledgeBase, name: str, out: str) -> None:
    game = kb.blind.game(name)
    with picture(out, (9, 5.4)) as figure:
        parameters = {"game": name, "board": game.empty_board, "step": -(-game.value_count // _MOST_POINTS)}
        odds: Any = np.array(kb.sql(_OPENING_ODDS, parameters)).reshape(game.slots, -1, 3)
        openings = kb.blind.openings(name)
        curves, ranges = figure.subplots(2, sharex=True, height_ratios=[5, 1 if game.slots <= 8 else 1.6])
        for slot, (_, places, chances) in enumerate(odds.transpose(0, 2, 1), 1):
            colour = colormaps["tab10"]((slot - 1) % 10)
            curves.plot(
                places, chances, color=colour, marker="o" if game.value_count <= 40 else "", markersize=3.5
            )
            label = f"slot {slot}" if game.slots <= 8 else str(slot)
            curves.annotate(
                label,
                (places[chances.argmax()], chances.max()),
                (0, 6),
                textcoords="offset points",
                color=colour,
                ha="center",
            )
            if best := [place for place, move in enumerate(openings, 1) if slot in move.best_slots]:
                ranges.barh(0, best[-1] - best[0] + 1, left=best[0] - 0.5, color=colour, edgecolor="white")
                span = "–".join(dict.fromkeys(openings[place - 1].draw for place in (best[0], best[-1])))
                turn = 0 if game.slots <= 8 else 90
                ranges.text(
                    (best[0] + best[-1]) / 2,
                    0,
                    span,
                    color="white",
                    ha="center",
                    va="center",
                    rotation=turn,
                    size=9,
                    weight="bold",
                )
        chance = kb.blind.odds(game=name).win_probability
        curves.set_title(f"The game {quoted(name)}: best play wins {100 * chance:.4g}%", pad=14)
        curves.set(ylabel="chance of winning, by where the first draw goes", ylim=(0, None))
        curves.yaxis.set_major_formatter(ticker.PercentFormatter(1))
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
