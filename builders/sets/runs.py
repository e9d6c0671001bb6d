"""Running the genetic search on a lexicon, and storing each run."""

import json
import secrets
import time
from collections import Counter
from dataclasses import asdict
from typing import Annotated, Any, Literal

from letterbase.builders.draft import drafting
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.messages import Progress, log_notices
from letterbase.db.text import quoted
from letterbase.query.declarations import write
from letterbase.query.lexicons.filters import LexiconName
from letterbase.query.options import Option, Seed
from letterbase.query.sets.filters import Search, ShapeText, search_for
from letterbase.query.sets.questions import runs
from letterbase.query.sets.rows import EvolutionRun
from letterbase.query.snapshot import Snapshot

MAX_WORDS_IN_POPULATION = 25_000_000
# The classic sizes are 25,000 elites and as many babies in a population of 400,000.
_POPULATION_PER_ELITE = 16

_CANDIDATES = """
SELECT word, mask FROM words
WHERE lexicon = ? AND list_contains(?, length) AND distinct_letters = length ORDER BY length, word
"""


@write("sets evolve", example="--shape 4x5 --seed 1", hidden=("lexicon", "shape"))
def evolve_sets(
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    seed: Seed = None,
    scheme: Annotated[
        Literal["diverse", "classic"],
        Option("classic is the plain four tribes; diverse keeps its elites unlike."),
    ] = "diverse",
    population: Annotated[int, Option("Candidates at the start.", "N", least=1)] = 400_000,
    elites: Annotated[
        int | None, Option("The fittest, kept. Default: population / 16.", "N", least=1)
    ] = None,
    babies: Annotated[
        int | None, Option("New random candidates. Default: population / 16.", "N", least=0)
    ] = None,
    growth: Annotated[int, Option("How many more candidates each generation has.", "N", least=0)] = 100,
    crossover: Annotated[
        float, Option("The share of the legacy that has two parents.", "SHARE", least=0, most=1)
    ] = 0.0,
    max_generations: Annotated[int, Option("Stop after N generations.", "N", least=0)] = 2000,
    max_seconds: Annotated[float, Option("Stop after S seconds.", "S", least=0)] = 60.0,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> EvolutionRun:
    """Breed one set by a genetic search, and store the run. It ends at a set, or at a cap."""
    import numpy as np

    from letterbase.query import KnowledgeBase
    from letterbase.solvers.sets.genetic import Breeding, Census, Evolution

    tribe = max(1, population // _POPULATION_PER_ELITE)
    breeding = Breeding(
        scheme,
        population,
        tribe if elites is None else elites,
        tribe if babies is None else babies,
        growth,
        crossover,
    )
    seed = secrets.randbelow(2**31) if seed is None else int(seed)
    if population < (tribes := 2 * breeding.elites + breeding.babies):
        raise InputError(f"The population must hold the elites, their mutants and the babies: {tribes:,}.")
    with KnowledgeBase(path) as kb:
        search = search_for(kb._snapshot(), lexicon, shape, {})
        words, masks = _candidates(kb._snapshot(), search)
    parsed = search.shape
    if (population + growth) * len(parsed.lengths) > MAX_WORDS_IN_POPULATION:
        raise LimitError(
            f"The population can hold {MAX_WORDS_IN_POPULATION:,} words in all. Make it smaller."
        )

    # The search runs before the write starts, so that other writers need not wait for it.
    started = time.perf_counter()
    history: list[Census] = []
    for census in Evolution(masks, parsed.lengths, breeding, seed):
        history.append(census)
        progress(
            f"Generation {census.generation}: best {census.best_fitness}, mean {census.mean_fitness:.1f}"
        )
        seconds = time.perf_counter() - started
        solved = census.best_fitness == sum(parsed.lengths)
        outgrown = (census.population + growth) * len(parsed.lengths) > MAX_WORDS_IN_POPULATION
        if solved or outgrown or census.generation >= max_generations or seconds >= max_seconds:
            break

    settings = {**asdict(breeding), "max_generations": max_generations, "max_seconds": max_seconds}
    with drafting(kb.path, progress, create=False) as draft:
        [(run,)] = draft.execute("SELECT coalesce(max(run), 0) + 1 FROM evolution_runs")
        draft.insert(
            "evolution_runs",
            run=run,
            lexicon=search.lexicon.lexicon,
            shape=str(parsed),
            seed=seed,
            settings=json.dumps(settings),
            words=sorted(words[census.fittest]),
            fitness=census.best_fitness,
            solved=solved,
            generations=census.generation,
            seconds=seconds,
        )
        columns = ("generation", "population", "best_fitness", "mean_fitness")
        arrays = {name: np.array([getattr(census, name) for census in history]) for name in columns}
        draft.load("evolution_generations", arrays, "? AS run, *", [run])
        stored = runs(draft.snapshot())[-1]
    if not solved:
        return stored.noting(
            ["The run reached a cap: this is its best. `sets count` says whether there is a set."]
        )
    return stored.noting(
        ["This is one of the stored sets." if stored.stored_set else "This is a set, but not a stored one."]
    )


def _candidates(file: Snapshot, search: Search) -> list[Any]:
    """The words and their masks."""
    lexicon, shape = search.lexicon.lexicon, search.shape
    if shape.is_pangram:
        raise InputError("The genetic search needs the words' lengths, such as 5x5, and a pangram has none.")
    found = file.arrays(_CANDIDATES, [lexicon, list(shape.lengths)])
    for length in Counter(shape.lengths) - Counter(map(len, found[0])):
        raise InputError(
            f"{quoted(lexicon)} has too few words of {length} different letters for the shape {shape}."
        )
    return found
