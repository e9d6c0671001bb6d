"""Running the genetic search on a lexicon, and storing each run."""

import json
import secrets
import time
from collections import Counter
from dataclasses import asdict
from typing import get_args

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.draft import drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.builders.sets.genetic import Breeding, Census, Evolution
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase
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
from letterbase.query.knowledge_base import snapshot_of
from letterbase.query.sets.questions import Sets
from letterbase.query.sets.rows import EvolutionRun
from letterbase.query.sets.shapes import Shape

MAX_WORDS_IN_POPULATION = 25_000_000
# The classic sizes are 25,000 elites and as many babies in a population of 400,000.
_POPULATION_PER_ELITE = 16

_CANDIDATES = """
SELECT word, mask FROM words
WHERE lexicon = ? AND list_contains(?, length) AND distinct_letters = length ORDER BY length, word
"""


def evolve_sets(
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    seed: int | None = None,
    scheme: str = SCHEME,
    population: int = POPULATION,
    elites: int | None = None,
    babies: int | None = None,
    growth: int = GROWTH,
    crossover: float = CROSSOVER,
    max_generations: int = MAX_GENERATIONS,
    max_seconds: float = MAX_SECONDS,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> EvolutionRun:
    """Breed until a candidate's words share no letter, or a cap is reached, and store the run.

    `scheme` is `diverse` or `classic`. `elites` and `babies` are each a sixteenth of `population` by default.
    """
    parsed = Shape.parse(shape)
    tribe = max(1, population // _POPULATION_PER_ELITE)
    breeding = Breeding(
        scheme,
        population,
        tribe if elites is None else elites,
        tribe if babies is None else babies,
        growth,
        crossover,
    )
    seed = secrets.randbelow(2**31) if seed is None else seed
    _check_settings(breeding, parsed, seed, max_generations, max_seconds)
    with KnowledgeBase(path) as kb:
        words, masks = _candidates(kb, lexicon, parsed)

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
            lexicon=lexicon,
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
        return Sets(draft.snapshot).runs()[-1]


def _candidates(kb: KnowledgeBase, lexicon: str, shape: Shape) -> tuple[Array, Array]:
    kb.words.lexicon(lexicon)
    words, masks = snapshot_of(kb).arrays(_CANDIDATES, [lexicon, list(shape.lengths)])
    for length in Counter(shape.lengths) - Counter(map(len, words)):
        raise InputError(
            f"{quoted(lexicon)} has too few words of {length} different letters for the shape {shape}."
        )
    return words, masks


def _check_settings(
    breeding: Breeding, shape: Shape, seed: int, max_generations: int, max_seconds: float
) -> None:
    if shape.is_pangram:
        raise InputError("The genetic search needs the words' lengths, such as 5x5, and a pangram has none.")
    tribes = 2 * breeding.elites + breeding.babies
    if breeding.scheme not in get_args(Scheme):
        raise InputError(f"The scheme is diverse or classic, not {quoted(breeding.scheme)}.")
    if (
        breeding.elites < 1
        or min(breeding.babies, breeding.growth, max_generations) < 0
        or not max_seconds >= 0
    ):
        raise InputError(
            "There must be at least one elite, and babies, growth and the caps cannot be negative."
        )
    if breeding.population < tribes:
        raise InputError(f"The population must hold the elites, their mutants and the babies: {tribes:,}.")
    if not 0 <= breeding.crossover <= 1:
        raise InputError("Crossover is a share, from 0 to 1.")
    if not 0 <= seed < 2**63:
        raise InputError("The seed must be from 0 to 2^63 - 1.")
    if (breeding.population + breeding.growth) * len(shape.lengths) > MAX_WORDS_IN_POPULATION:
        raise LimitError(
            f"The population can hold {MAX_WORDS_IN_POPULATION:,} words in all. Make it smaller."
        )
