"""Commands about sets of words that share no letter."""

from typing import Annotated

import typer

from letterbase import builders
from letterbase.cli.options import (
    Database,
    Format,
    LexiconName,
    Limit,
    PictureFile,
    Seed,
    command_group,
    open_file,
    spread,
)
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress
from letterbase.query.defaults import (
    CROSSOVER,
    ENGLISH,
    FIVE_BY_FIVE,
    GROWTH,
    MAX_GENERATIONS,
    MAX_SECONDS,
    POPULATION,
    SCHEME,
    Scheme,
)
from letterbase.query.sets.filters import SetFilter

app = command_group("Sets of words that share no letter, of any shape.")

ShapeText = Annotated[
    str, typer.Option("--shape", metavar="SHAPE", help="4x6 is four words of six letters; or 5,6,6,7.")
]


@app.command()
@spread
def build(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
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
        built = builders.build_sets(
            lexicon, shape, narrow=narrow, count_only=count_only, path=db, progress=report
        )
    Output(format, limit).records(type(built), [built])


@app.command()
@spread
def count(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Count the sets exactly, without listing them.

    Example: letterbase sets count --shape 4x5
    """
    with progress(None) as report:
        counted = builders.count_sets(open_file(db), lexicon, shape, narrow=narrow, progress=report)
    Output(format, limit).records(type(counted), [counted])


@app.command("list")
@spread
def list_sets(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """List the sets, the most familiar first.

    Example: letterbase sets list --shape 4x5 --with crane --limit 5
    """
    from letterbase.query.sets.rows import WordSet

    output = Output(format, limit)
    found = builders.list_sets(open_file(db), lexicon, shape, narrow=narrow, limit=output.wanted)
    output.records(WordSet, found)


@app.command()
def evolve(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    seed: Seed = None,
    scheme: Annotated[
        Scheme,
        typer.Option(help="classic is the plain four tribes; diverse keeps its elites unlike."),
    ] = SCHEME,
    population: Annotated[int, typer.Option(metavar="N", help="Candidates at the start.")] = POPULATION,
    elites: Annotated[
        int | None, typer.Option(metavar="N", help="The fittest, kept. Default: population / 16.")
    ] = None,
    babies: Annotated[
        int | None, typer.Option(metavar="N", help="New random candidates. Default: population / 16.")
    ] = None,
    growth: Annotated[
        int, typer.Option(metavar="N", help="How many more candidates each generation has.")
    ] = GROWTH,
    crossover: Annotated[
        float, typer.Option(metavar="SHARE", help="The share of the legacy that has two parents.")
    ] = CROSSOVER,
    max_generations: Annotated[
        int, typer.Option(metavar="N", help="Stop after N generations.")
    ] = MAX_GENERATIONS,
    max_seconds: Annotated[float, typer.Option(metavar="S", help="Stop after S seconds.")] = MAX_SECONDS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Breed one set by a genetic search, and store the run.

    Example: letterbase sets evolve --shape 4x5 --seed 1
    """
    with progress() as report:
        run = builders.evolve_sets(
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
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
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
