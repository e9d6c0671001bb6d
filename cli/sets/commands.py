"""Commands about sets of words that share no letter."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from letterbase.cli.options import (
    Database,
    Format,
    LexiconName,
    Limit,
    PictureFile,
    Seed,
    command_group,
    open_file,
)
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress
from letterbase.db.errors import NotBuiltError

if TYPE_CHECKING:
    from letterbase.query.sets.filters import SetFilter

app = command_group("Sets of words that share no letter, of any shape.")

ShapeText = Annotated[
    str, typer.Option("--shape", metavar="SHAPE", help="4x6 is four words of six letters; or 5,6,6,7.")
]
With = Annotated[
    list[str] | None, typer.Option("--with", metavar="WORD", help="Only sets with this word; repeatable.")
]
Without = Annotated[
    list[str] | None, typer.Option("--without", metavar="WORD", help="No set with this word; repeatable.")
]
WithoutLetters = Annotated[
    list[str] | None, typer.Option(metavar="LETTERS", help="No set with any of these letters.")
]
MinZipf = Annotated[float, typer.Option(metavar="Z", help="Only words at least this common.")]
MergeAnagrams = Annotated[
    bool, typer.Option("--merge-anagrams", help="Let the commonest anagram stand for the rest.")
]


def _filter(
    with_words: With, without_words: Without, letters: WithoutLetters, min_zipf: float, merge: bool
) -> "SetFilter":
    from letterbase.query.sets.filters import SetFilter

    return SetFilter(
        with_words=with_words or (),
        without_words=without_words or (),
        without_letters="".join(letters or ()),
        min_zipf=min_zipf,
        merge_anagrams=merge,
    )


@app.command()
def build(
    lexicon: LexiconName = "english",
    shape: ShapeText = "5x5",
    with_words: With = None,
    without_words: Without = None,
    without_letters: WithoutLetters = None,
    min_zipf: MinZipf = 0,
    merge_anagrams: MergeAnagrams = False,
    count_only: Annotated[
        bool, typer.Option("--count-only", help="Store the count, and not the sets.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Search and store the sets for SQL, in place of those stored for that lexicon and shape.

    Example: letterbase sets build --shape 3x7
    """
    with progress() as report:
        from letterbase.builders import build_sets

        narrow = _filter(with_words, without_words, without_letters, min_zipf, merge_anagrams)
        built = build_sets(lexicon, shape, narrow=narrow, count_only=count_only, path=db, progress=report)
    Output(format, limit).records(type(built), [built])


@app.command()
def count(
    lexicon: LexiconName = "english",
    shape: ShapeText = "5x5",
    with_words: With = None,
    without_words: Without = None,
    without_letters: WithoutLetters = None,
    min_zipf: MinZipf = 0,
    merge_anagrams: MergeAnagrams = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Count the sets exactly, without listing them.

    Example: letterbase sets count --shape 4x5
    """
    kb, narrow = open_file(db), _filter(with_words, without_words, without_letters, min_zipf, merge_anagrams)
    try:
        counted = kb.sets.count(lexicon, shape, narrow=narrow)
    except NotBuiltError:
        with progress("Counting"):
            from letterbase.builders import count_sets

            counted = count_sets(kb, lexicon, shape, narrow=narrow)
    Output(format, limit).records(type(counted), [counted])


@app.command("list")
def list_sets(
    lexicon: LexiconName = "english",
    shape: ShapeText = "5x5",
    with_words: With = None,
    without_words: Without = None,
    without_letters: WithoutLetters = None,
    min_zipf: MinZipf = 0,
    merge_anagrams: MergeAnagrams = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """List the sets, the most familiar first.

    Example: letterbase sets list --shape 4x5 --with crane --limit 5
    """
    from letterbase.query.sets.rows import WordSet

    kb, output = open_file(db), Output(format, limit)
    narrow = _filter(with_words, without_words, without_letters, min_zipf, merge_anagrams)
    try:
        found = kb.sets.list(lexicon, shape, narrow=narrow, limit=output.wanted)
    except NotBuiltError:
        from letterbase import builders

        found = builders.list_sets(kb, lexicon, shape, narrow=narrow, limit=output.wanted)
    output.records(WordSet, found)


@app.command()
def evolve(
    lexicon: LexiconName = "english",
    shape: ShapeText = "5x5",
    seed: Seed = None,
    scheme: Annotated[
        Literal["diverse", "classic"],
        typer.Option(help="classic is the plain four tribes; diverse keeps its elites unlike."),
    ] = "diverse",
    population: Annotated[int, typer.Option(metavar="N", help="Candidates at the start.")] = 400_000,
    elites: Annotated[
        int | None, typer.Option(metavar="N", help="The fittest, kept. Default: population / 16.")
    ] = None,
    babies: Annotated[
        int | None, typer.Option(metavar="N", help="New random candidates. Default: population / 16.")
    ] = None,
    growth: Annotated[
        int, typer.Option(metavar="N", help="How many more candidates each generation has.")
    ] = 100,
    crossover: Annotated[
        float, typer.Option(metavar="SHARE", help="The share of the legacy that has two parents.")
    ] = 0.0,
    max_generations: Annotated[int, typer.Option(metavar="N", help="Stop after N generations.")] = 2000,
    max_seconds: Annotated[float, typer.Option(metavar="S", help="Stop after S seconds.")] = 60,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Breed one set by a genetic search, and store the run.

    Example: letterbase sets evolve --shape 4x5 --seed 1
    """
    with progress() as report:
        from letterbase.builders import evolve_sets

        run = evolve_sets(
            lexicon,
            shape,
            seed=seed,
            scheme=scheme,
            population=population,
            elites=elites,
            babies=babies,
            growth=growth,
            crossover=crossover,
            max_generations=max_generations,
            max_seconds=max_seconds,
            path=db,
            progress=report,
        )
    Output(format, limit).records(type(run), [run], without=["lexicon", "shape"])
    if not run.solved:
        notice("The run reached a cap: this is its best. `sets count` says whether there is a set.")
    else:
        notice(
            "This is one of the stored sets." if run.stored_set else "This is a set, but not a stored one."
        )


@app.command()
def runs(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the stored runs of the genetic search.

    Example: letterbase sets runs
    """
    from letterbase.query.sets.rows import EvolutionRun

    Output(format, limit).records(EvolutionRun, open_file(db).sets.runs())


@app.command()
def plot(
    out: PictureFile,
    lexicon: LexiconName = "english",
    shape: ShapeText = "5x5",
    run: Annotated[
        int | None, typer.Option(metavar="N", help="Draw the fitness of this genetic run instead.")
    ] = None,
    db: Database = None,
) -> None:
    """Draw which letters the stored sets leave over, and which words carry the most of them.

    Example: letterbase sets plot --lexicon english-huge --out sets.png
    """
    from letterbase.cli.sets import plots

    if run is None:
        plots.plot_sets(open_file(db), lexicon, shape, out)
    else:
        plots.plot_run(open_file(db), run, out)
