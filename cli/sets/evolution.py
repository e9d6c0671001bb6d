"""Commands about the genetic search."""

from typing import Annotated

import typer

from letterbase import builders
from letterbase.cli.options import (
    Database,
    Format,
    LexiconName,
    Limit,
    Seed,
    open_file,
)
from letterbase.cli.output import Output
from letterbase.cli.sets.options import ShapeText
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


def runs(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the stored runs of the genetic search.

    Example: letterbase sets runs
    """
    from letterbase.query.sets.rows import EvolutionRun

    Output(format, limit).records(EvolutionRun, open_file(db).sets.runs())
