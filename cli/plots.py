"""Pictures of the stored answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.text import counted, printable, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.shapes import Shape

try:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
except ModuleNotFoundError as error:
    raise MissingExtraError("Plotting", "plot") from error

_STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.size": 10,
    # Names are users' text: a $ in one starts no formula.
    "text.parse_math": False,
}
_BLUE, _ORANGE = "#2a6fb0", "#d9772b"
_MOST_POINTS = 1000

_OPENING_ODDS = """
SELECT slot, place, win_probability
FROM (FROM blind_values WHERE game = $game AND (place - 1) % $step = 0) first_draws,
    blind_rank($board, draw, $game)
ORDER BY slot, place
"""
_IN_SHAPE = "word_sets WHERE lexicon = $lexicon AND shape = $shape"


def plot_openings(kb: KnowledgeBase, name: str, out: str) -> None:
    game = kb.blind.game(name)
    with _picture(out, (9, 5.4)) as figure:
        parameters = {"game": name, "board": game.empty_board, "step": -(-game.value_count // _MOST_POINTS)}
        odds: Any = np.array(kb.sql(_OPENING_ODDS, parameters)).reshape(game.slots, -1, 3)
        openings = kb.blind.openings(name)
        curves, ranges = figure.subplots(2, sharex=True, height_ratios=[5, 1 if game.slots <= 8 else 1.6])
        for slot, (_, places, chances) in enumerate(odds.transpose(0, 2, 1), 1):
            colour = matplotlib.colormaps["tab10"]((slot - 1) % 10)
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
        curves.yaxis.set_major_formatter(PercentFormatter(1))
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
            MaxNLocator(game.value_count + 1 if game.value_count <= 40 else 10, integer=True)
        )
        ranges.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _: game.value(int(x) - 1) if 1 <= x <= game.value_count else "")
        )


def plot_sets(kb: KnowledgeBase, lexicon: str, shape: str, out: str) -> None:
    parameters = {"lexicon": lexicon, "shape": str(Shape.parse(shape))}
    if not list(kb.sets.list(lexicon, shape, limit=1)):
        raise InputError(
            f"{quoted(lexicon)} has no {parameters['shape']} sets to draw. Try another shape or lexicon."
        )
    with _picture(out, (10, 4.8)) as figure:
        tally = "SELECT item, count(*) FROM (SELECT unnest({}) AS item FROM {}) GROUP BY 1 ORDER BY 2 DESC, 1"
        left_over = {
            row[0]: row[1] for row in kb.sql(tally.format("string_split(unused, '')", _IN_SHAPE), parameters)
        }
        carriers = kb.sql(tally.format("words", _IN_SHAPE) + " LIMIT 15", parameters)[::-1]
        alphabet = list(kb.words.lexicon(lexicon).alphabet)
        letters, words = figure.subplots(1, 2, width_ratios=[3, 2])
        letters.bar(alphabet, [left_over.get(letter, 0) for letter in alphabet], color=_BLUE)
        letters.set(title="Letters left over", ylabel="sets", xlim=(-0.8, len(alphabet) - 0.2))
        letters.yaxis.set_major_locator(MaxNLocator(integer=True))
        words.bar_label(
            words.barh([row[0] for row in carriers], [row[1] for row in carriers], color=_ORANGE),
            fmt="{:,.0f}",
            padding=3,
        )
        words.set(title="Words in the most sets", xticks=[])
        words.spines["bottom"].set_visible(False)
        total = counted(kb.sets.count(lexicon, shape).sets, f"{parameters['shape']} set")
        figure.suptitle(
            f"The {total} of {quoted(lexicon)}".replace("The 1 ", "The one "),
            x=0.01,
            ha="left",
            weight="bold",
        )


def plot_run(kb: KnowledgeBase, run: int, out: str) -> None:
    generations = kb.sets.generations(run)
    [result] = [row for row in kb.sets.runs() if row.run == run]
    with _picture(out, (8, 4.2)) as figure:
        axes = figure.subplots()
        marker = "o" if len(generations) < 30 else ""
        axes.plot(
            [row.best_fitness for row in generations],
            drawstyle="steps-post",
            color=_BLUE,
            marker=marker,
            label="best",
        )
        axes.plot([row.mean_fitness for row in generations], color=_ORANGE, marker=marker, label="mean")
        axes.axhline(sum(Shape.parse(result.shape).lengths), color="grey", linestyle=":", label="a set")
        axes.set(
            title=f"Run {run} on {quoted(result.lexicon)}: {' '.join(result.words)}",
            xlabel="generation",
            ylabel="different letters",
        )
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
        axes.legend(frameon=False, loc="lower right")


@contextmanager
def _picture(out: str, inches: tuple[float, float]) -> Iterator[Figure]:
    kind = Path(out).suffix.lower()[1:]
    if kind not in ("png", "svg"):
        raise InputError(f"{quoted(out)} must end in .png or .svg.")
    image = BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure(inches, layout="constrained")
        yield figure
        figure.savefig(image, format=kind, dpi=130)
    try:
        Path(out).write_bytes(image.getvalue())
    except OSError as error:
        raise WriteError(f"Could not write {printable(out)}: {error.strerror}.") from error
    notice(f"Wrote {out}.")
