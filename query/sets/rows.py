"""The rows that answer questions about word sets."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class WordSet:
    """A row of `word_sets`."""

    words: list[str]
    unused: str
    min_zipf: float


@dataclass(frozen=True, slots=True)
class SetCount:
    """`letter_sets` counts anagrams once, and `sets` spells them out."""

    letter_sets: int
    sets: int


@dataclass(frozen=True, slots=True)
class BuiltShape:
    """A row of `word_set_shapes`."""

    lexicon: str
    shape: str
    letter_sets: int
    sets: int
    stored: bool
    narrowed_by: str | None


@dataclass(frozen=True, slots=True)
class EvolutionRun:
    """A row of `evolution_results`."""

    words: list[str]
    fitness: int
    generations: int
    solved: bool
    stored_set: bool
    run: int
    lexicon: str
    shape: str
    seed: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Generation:
    """A row of `evolution_generations`."""

    generation: int
    population: int
    best_fitness: int
    mean_fitness: float
