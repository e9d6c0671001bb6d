"""Pictures of word sets and of the genetic search."""

from letterbase.cli.pictures import picture, ticker
from letterbase.db.errors import InputError
from letterbase.db.text import counted, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.sets.shapes import Shape

_BLUE, _ORANGE = "#2a6fb0", "#d9772b"
_IN_SHAPE = "word_sets WHERE lexicon = $lexicon AND shape = $shape"


def plot_sets(kb: KnowledgeBase, lexicon: str, shape: str, out: str) -> None:
    parameters = {"lexicon": lexicon, "shape": str(Shape.parse(shape))}
    if not list(kb.sets.list(lexicon, shape, limit=1)):
        raise InputError(
            f"{quoted(lexicon)} has no {parameters['shape']} sets to draw. Try another shape or lexicon."
        )
    with picture(out, (10, 4.8)) as figure:
        tally = "SELECT item, count(*) FROM (SELECT unnest({}) AS item FROM {}) GROUP BY 1 ORDER BY 2 DESC, 1"
        left_over = {
            row[0]: row[1] for row in kb.sql(tally.format("string_split(unused, '')", _IN_SHAPE), parameters)
        }
        carriers = kb.sql(tally.format("words", _IN_SHAPE) + " LIMIT 15", parameters)[::-1]
        alphabet = list(kb.words.lexicon(lexicon).alphabet)
        letters, words = figure.subplots(1, 2, width_ratios=[3, 2])
        letters.bar(alphabet, [left_over.get(letter, 0) for letter in alphabet], color=_BLUE)
        letters.set(title="Letters left over", ylabel="sets", xlim=(-0.8, len(alphabet) - 0.2))
        letters.yaxis.set_major_locator(ticker.MaxNLocator(integer=True))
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
