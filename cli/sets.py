"""The command that draws word sets, or a run of the genetic search."""

from dataclasses import astuple
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.cli.commands import Call, command
from letterbase.cli.pictures import PictureFile, picture, whole_ticks
from letterbase.db.errors import InputError
from letterbase.db.messages import Message
from letterbase.db.text import counted, quoted
from letterbase.query.options import Option
from letterbase.query.sets.filters import Shape, search_for
from letterbase.query.sets.questions import count_sets

if TYPE_CHECKING:
    from letterbase.query import KnowledgeBase

_BLUE, _ORANGE = "#2a6fb0", "#d9772b"
_WORDS_TO_DRAW = 15


@command("sets plot", example="--lexicon english-huge --out sets.png", prints_rows=False)
def plot(
    call: Call,
    out: PictureFile,
    run: Annotated[int | None, Option("Draw the fitness of this genetic run instead.", "N")] = None,
    **options: Annotated[Any, count_sets],
) -> None:
    """Draw which letters the sets leave over, and which words carry the most of them."""
    if run is None:
        _plot_sets(call.kb, options, out)
    else:
        _plot_run(call.kb, run, out)


def _plot_sets(kb: "KnowledgeBase", options: dict[str, Any], out: str) -> None:
    count = kb.sets.count(**options)
    lexicon, shape, *_ = search_for(
        kb._snapshot(), options.get("lexicon"), options.get("shape"), {}, options.get("name")
    )
    if not count.sets:
        why = (Message(note).template for note in count.notes)
        raise InputError(" ".join([f"There are no {shape} sets to draw.", *why]))
    with picture(out, (10, 4.8)) as figure:
        left_over = dict(map(astuple, kb.sets.stats(by="unused", **options)))
        carriers = list(map(astuple, kb.sets.stats(**options)[:_WORDS_TO_DRAW]))[::-1]
        alphabet = list(lexicon.alphabet)
        if left_over:
            letters, words = figure.subplots(1, 2, width_ratios=[3, 2])
            letters.bar(alphabet, [left_over.get(letter, 0) for letter in alphabet], color=_BLUE)
            letters.set(title="Letters left over", ylabel="sets", xlim=(-0.8, len(alphabet) - 0.2))
            letters.yaxis.set_major_locator(whole_ticks())
        else:
            words = figure.subplots()
        words.bar_label(
            words.barh([row[0] for row in carriers], [row[1] for row in carriers], color=_ORANGE),
            fmt="{:,.0f}",
            padding=3,
        )
        words.set(title="Words in the most sets", xticks=[])
        words.spines["bottom"].set_visible(False)
        total = counted(count.sets, f"{shape} set")
        figure.suptitle(
            f"The {total} of {quoted(lexicon.lexicon)}".replace("The 1 ", "The one "),
            x=0.01,
            ha="left",
            weight="bold",
        )


def _plot_run(kb: "KnowledgeBase", run: int, out: str) -> None:
    generations = kb.sets.generations(run)
    [result] = [row for row in kb.sets.runs() if row.run == run]
    with picture(out, (8, 4.2)) as figure:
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
            axis.set_major_locator(whole_ticks())
        axes.legend(frameon=False, loc="lower right")
