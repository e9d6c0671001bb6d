"""The genetic search."""

from itertools import islice

import numpy as np
import pytest
from support import REFERENCE, needs_reference

from letterbase.builders import add_lexicon, build_sets, evolve_sets
from letterbase.query import InputError, KnowledgeBase
from letterbase.solvers.sets.genetic import Breeding, Evolution

MASKS = np.array([1 << bit for bit in range(20)] + [3 << bit for bit in range(20)], dtype=np.uint64)


def test_a_run_is_stored_and_checked_against_the_stored_sets(small):
    assert not evolve_sets("seven", population=64, seed=1, path=small).stored_set
    build_sets("seven", path=small)
    run = evolve_sets("seven", population=64, seed=1, path=small)
    assert (run.words, run.fitness, run.solved, run.stored_set) == (
        ["chunk", "fjord", "gymps", "vibex", "waltz"],
        25,
        True,
        True,
    )
    with KnowledgeBase(small) as kb:
        assert [row.generation for row in kb.sets.generations(run.run)] == list(range(run.generations + 1))


@pytest.mark.parametrize("options", [{}, {"scheme": "classic"}, {"crossover": 0.5}])
def test_a_seed_repeats_a_run(copy, options):
    first, second, other = (
        evolve_sets("english", "4,5,6", seed=seed, population=800, path=copy, **options) for seed in (5, 5, 6)
    )
    assert (first.words, first.generations) == (second.words, second.generations)
    assert first.words != other.words
    assert sorted(map(len, first.words)) == [4, 5, 6]
    assert first.fitness == len(set("".join(first.words))) == 15


def test_the_caps_end_a_run_that_cannot_succeed(small):
    capped = evolve_sets("seven", "6x5", population=64, max_generations=7, path=small)
    assert (capped.solved, capped.generations, capped.fitness) == (False, 7, 25)
    assert evolve_sets("seven", "6x5", population=64, max_seconds=0, path=small).generations == 0


def test_the_classic_scheme_grows_and_never_loses_its_best():
    history = list(islice(Evolution(MASKS, [2] * 9, Breeding("classic", 1600, 100, 100, 100, 0), 1), 20))
    assert [census.population for census in history] == list(range(1600, 3600, 100))
    best = [census.best_fitness for census in history]
    assert best == sorted(best)


def test_babies_have_distinct_words_and_a_mutation_changes_one():
    evolution = Evolution(MASKS, [1, 1, 1, 2], Breeding("diverse", 1600, 100, 100, 100, 0), 1)
    babies = evolution.babies(500)
    mutants = evolution.mutated(babies)
    assert {len(set(candidate)) for candidate in babies.T.tolist()} == {4}
    assert (babies != mutants).sum(axis=0).max() == 1
    assert {tuple(sizes) for sizes in np.bitwise_count(MASKS[mutants]).T.tolist()} == {(1, 1, 1, 2)}


@pytest.mark.parametrize(
    "options",
    [{"shape": "7x5"}, {"population": 10, "elites": 9}, {"crossover": 2}, {"scheme": "x"}, {"growth": -1}],
)
def test_bad_settings_are_refused(small, options):
    with pytest.raises(InputError):
        evolve_sets("seven", path=small, **options)


@needs_reference
def test_the_default_reaches_25_letters_on_the_wordle_list(small):
    add_lexicon(REFERENCE / "wordlists" / "wordle_12972.txt", "wordle", path=small)
    run = evolve_sets("wordle", seed=3, max_seconds=600, path=small)
    assert " ".join(run.words) in (REFERENCE / "wordlists" / "wordle_12972.5x5.txt").read_text().splitlines()
