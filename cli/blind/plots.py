"""Pictures of the blind game."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from letterbase.cli.pictures import picture, whole_ticks
from letterbase.db.errors import MissingExtraError
from letterbase.db.text import counted, printable, quoted
from letterbase.query import FirstMove, KnowledgeBase, Odds, Rules, SizeOdds

try:
    from matplotlib import colormaps, ticker
except ModuleNotFoundError as error:
    raise MissingExtraError("Plotting", "plot") from error

_MOST_POINTS = 1000


def plot_openings(kb: KnowledgeBase, asked: str | Rules | None, out: str) -> None:
    game = kb.blind.game(asked)
    with picture(out, (9, 5.4)) as figure:
        moves = kb.blind.first_moves(asked, step=-(-game.value_count // _MOST_POINTS))
        points = [(move.place, _height(move)) for move in moves]
        odds: Any = np.array(points).reshape(game.slots + bool(game.skips), -1, 2)
        openings = kb.blind.openings(asked)
        curves, ranges = figure.subplots(2, sharex=True, height_ratios=[5, 1 if game.slots <= 8 else 1.6])
        for slot, (places, chances) in enumerate(odds.transpose(0, 2, 1), 0 if game.skips else 1):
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
        title = printable(game.description) if isinstance(asked, Rules) else f"The game {quoted(game.game)}"
        _label_odds(curves, title, kb.blind.odds(game=asked))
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


def plot_sweep(figure: Any, rows: Sequence[SizeOdds], house_rules: Mapping[str, Any]) -> None:
    """A line for each number of slots, or one across the slots if there is one number of values."""
    axes, by_values = figure.subplots(), len({row.value_count for row in rows}) > 1
    lines: dict[str, list[SizeOdds]] = {}
    for row in sorted(rows, key=lambda row: row.slots):
        label = counted(row.slots, "slot") if by_values else counted(row.value_count, "value")
        lines.setdefault(label, []).append(row)
    for colour, (label, line) in zip(
        colormaps["viridis"](np.linspace(0, 0.9, len(lines))), lines.items(), strict=True
    ):
        sizes = [row.value_count if by_values else row.slots for row in line]
        heights = list(map(_height, line))
        marker = "o" if len(line) <= 40 else ""
        axes.plot(sizes, heights, color=colour, label=label, marker=marker, markersize=3.5)
        if not all(row.exact for row in line):
            axes.fill_between(sizes, heights, [row.upper_bound for row in line], color=colour, alpha=0.25)
    if rows[0].expected_placed is None:
        spans_decades = min(map(_height, rows)) < 0.005
        axes.set(ylabel="chance of winning", yscale="log" if spans_decades else "linear")
        axes.yaxis.set_major_formatter(ticker.FuncFormatter(lambda chance, _: f"{100 * chance:.3g}%"))
    else:
        axes.set(ylabel="draws placed on average")
    first = Rules(f"1-{rows[0].value_count}", rows[0].slots, **house_rules).as_game()
    title = f"Best play: {first.rules_in_words}"
    bands = "" if all(row.exact for row in rows) else ". A band is where only bounds are known"
    axes.set(title=title + bands, xlabel="values" if by_values else "slots")
    axes.xaxis.set_major_locator(whole_ticks())
    axes.grid(axis="y", alpha=0.25)
    figure.legend(loc="outside right upper", frameon=False, ncols=1 + (len(lines) - 1) // 20)


def _height(row: FirstMove | SizeOdds) -> float:
    return row.win_probability if row.expected_placed is None else row.expected_placed


def _runs(is_best: list[bool]) -> list[range]:
    """With weights or skips, a slot may be best for more than one range of draws."""
    edges = np.flatnonzero(np.diff([False, *is_best, False]))
    return list(map(range, edges[::2], edges[1::2]))


def _label_odds(curves: Any, title: str, odds: Odds) -> None:
    if odds.expected_placed is None:
        result = f"wins {'' if odds.exact else 'at least '}{100 * odds.win_probability:.4g}%"
        curves.set(ylabel="chance of winning, by where the first draw goes", ylim=(0, None))
        curves.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    else:
        result = f"places {odds.expected_placed:.4g}"
        curves.set(ylabel="draws placed on average, by where the first goes")
    curves.set_title(f"{title}: best play {result}", pad=14, wrap=True)
