"""A genetic search for words with as many different letters as possible.

A population is a matrix with a row for each word of the shape and a column for each candidate.
Each generation has four tribes: the fittest (elites), new random candidates (babies), mutated copies of
the elites (worsen), and mutated copies of sampled parents (legacy), of which there are more each time.

Fitness is the number of different letters. These masks are the words ab, bc, cd, de and ef. Of the shape
`3x2`, ab bc cd is a near miss with four letters, and only ab cd ef is a set, with all six:

>>> masks = np.array([0b000011, 0b000110, 0b001100, 0b011000, 0b110000], dtype=np.uint64)
>>> breeding = Breeding("diverse", population=8, elites=2, babies=1, growth=0, crossover=0.0)
>>> generations = Evolution(masks, [2, 2, 2], breeding, seed=1)
>>> sorted(next(each for each in generations if each.best_fitness == 6).fittest)
[0, 2, 4]
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from letterbase.solvers.arrays import Array, letter_counts, run_starts


@dataclass(frozen=True)
class Breeding:
    """The sizes and rules of a run.

    The scheme `classic` keeps the oldest of equally fit candidates, and samples the legacy from everyone.
    `diverse` keeps one candidate for each set of letters, prefers rare letters, and samples from the elites.
    `crossover` is the share of the legacy that takes each word from either of two parents before mutating.
    """

    scheme: str
    population: int
    elites: int
    babies: int
    growth: int
    crossover: float


@dataclass(frozen=True)
class Census:
    """One generation. `fittest` holds indices into the masks."""

    generation: int
    population: int
    best_fitness: int
    mean_fitness: float
    fittest: list[int]


class Evolution:
    """Iterating breeds one generation after another, without end. `masks` must be sorted by bit count."""

    def __init__(self, masks: Array, lengths: Sequence[int], breeding: Breeding, seed: int) -> None:
        self._masks = masks.astype(np.uint32) if masks.max() < 2**32 else masks
        self._breeding = breeding
        self._random = np.random.default_rng(seed)
        sizes = np.bitwise_count(masks)
        self._firsts = np.searchsorted(sizes, lengths, side="left").astype(np.int32)
        self._choices = np.searchsorted(sizes, lengths, side="right").astype(np.int32) - self._firsts
        self._commonness = np.log1p(letter_counts(masks))

    def __iter__(self) -> Iterator[Census]:
        population = self.babies(self._breeding.population)
        for generation in count():
            letters = np.bitwise_or.reduce(self._masks.take(population), axis=0)
            fitness = np.bitwise_count(letters)
            fittest = population[:, fitness.argmax()].tolist()
            yield Census(generation, len(fitness), int(fitness.max()), float(fitness.mean()), fittest)
            population = self._next(population, letters, fitness, generation + 1)

    def babies(self, size: int) -> Array:
        """Random candidates, none with the same word twice."""
        population = np.empty((len(self._firsts), size), dtype=np.int32)
        for slot, (first, choices) in enumerate(zip(self._firsts, self._choices, strict=True)):
            redo = np.arange(size)
            while len(redo):
                population[slot, redo] = first + self._random.integers(choices, size=len(redo))
                redo = redo[(population[:slot, redo] == population[slot, redo]).any(axis=0)]
        return population

    def mutated(self, population: Array) -> Array:
        """A copy in which each candidate has swapped one word for a random one of its length."""
        size = population.shape[1]
        slots = self._random.integers(len(population), size=size)
        words = self._firsts[slots] + (self._random.random(size) * self._choices[slots]).astype(np.int32)
        mutants = population.copy()
        mutants.put(slots * size + np.arange(size), words)
        return mutants

    def _next(self, population: Array, letters: Array, fitness: Array, generation: int) -> Array:
        breeding = self._breeding
        if breeding.scheme == "classic":
            elites = population.take(np.argsort(~fitness, kind="stable")[: breeding.elites], axis=1)
            parents = population
        else:
            parents = elites = population.take(self._diverse_elites(letters, fitness), axis=1)
        size = breeding.population - 2 * elites.shape[1] - breeding.babies + breeding.growth * generation
        legacy = self._sample(parents, size)
        if crossed := int(breeding.crossover * size):
            from_mate = self._random.random((len(legacy), crossed)) < 0.5
            np.copyto(legacy[:, :crossed], self._sample(parents, crossed), where=from_mate)
        return np.hstack([elites, self.babies(breeding.babies), self.mutated(legacy), self.mutated(elites)])

    def _sample(self, parents: Array, size: int) -> Array:
        return parents.take(self._random.integers(parents.shape[1], size=size), axis=1)

    def _diverse_elites(self, letters: Array, fitness: Array) -> Array:
        # A random one of the candidates with equal letters is kept, so the elites drift and do not get stuck.
        elites = self._breeding.elites
        pool = self._random.permutation(np.argsort(~fitness, kind="stable")[: 4 * elites])
        pool = pool[np.argsort(letters[pool])]
        pool = pool[run_starts(letters[pool])]
        spent = np.zeros(len(pool))
        for letter in np.flatnonzero(self._commonness).tolist():
            spent += self._commonness[letter] * (letters[pool] >> letter & 1)
        chosen: Array = pool[np.lexsort([spent, ~fitness[pool]])[:elites]]
        return chosen
