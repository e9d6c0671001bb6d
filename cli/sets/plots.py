"""Pictures of word sets and of the genetic search."""

from dataclasses import astuple

from letterbase.builders import count_sets, notes_on_sets, set_stats
from letterbase.cli.pictures import picture, ticker
from letterbase.db.errors import InputError
from letterbase.db.messages import Message
from letterbase.db.text import counted, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.shapes import Shape

_BLUE, _ORANGE = "#2a6fb0", "#d9772b"
_WORDS_TO_DRAW = 15


def plot_sets(kb: KnowledgeBase, lexicon: str, shape: str, narrow: SetFilter, out: str) -> None:
    shape = str(Shape.parse(shape))
    if not (count := count_sets(kb, lexicon, shape, narrow=narrow).sets):
        why = (Message(note).template for note in notes_on_sets(kb, lexicon, shape, narrow=narrow))
        raise InputError(" ".join([f"There are no {shape} sets to draw.", *why]))
    with picture(out, (10, 4.8)) as figure:
        left_over = dict(map(astuple, set_stats(kb, lexicon, shape, by="unused", narrow=narrow)))
        carriers = list(map(astuple, set_stats(kb, lexicon, shape, narrow=narrow)[:_WORDS_TO_DRAW]))[::-1]
        alphabet = list(kb.words.lexicon(lexicon).alphabet)
        if left_over:
            letters, words = figure.subplots(1, 2, width_ratios=[3, 2])
            letters.bar(alphabet, [left_over.get(letter, 0) for letter in alphabet], color=_BLUE)
            letters.set(title="Letters left over", ylabel="sets", xlim=(-0.8, len(alphabet) - 0.2))
            letters.yaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        else:
            words = figure.subplots()
        words.bar_label(
            words.barh([row[0] for row in carriers], [row[1] for row in carriers], color=_ORANGE),
            fmt="{:,.0f}",
            padding=3,
        )
        words.set(title="Words in the most sets", xticks=[])
        words.spines["bottom"].set_visible(False)
        total = counted(count, f"{shape} set")
        figure.suptitle(
            f"The {total} of {quoted(lexicon)}".replace("The 1 ", "The one "),
            x=0.01,
            ha="left",
            weight="bold",
        )


def plot_run(kb: KnowledgeBase, run: int, out: str) -> None:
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
            axis.set_major_locator(ticker.MaxNLocator(integer=True))
        axes.legend(frameon=False, loc="lower right")
