"""The graph and its questions, against trying every combination."""

from collections import Counter
from functools import reduce
from itertools import combinations
from operator import or_
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letterbase.solvers.sets.goal import Budget, Goal, SearchTooLarge, Words
from letterbase.solvers.sets.graph import SetGraph
from letterbase.solvers.sets.listing import familiar_sets
from letterbase.solvers.sets.search import SetSearch


def every_set(words, goal):
    """Each set as its indices, descending, in ascending order."""
    sizes = range(1, goal.letters + 1) if goal.lengths is None else [len(goal.lengths)]
    found = []
    for size in sizes:
        for chosen in combinations(range(len(words)), size):
            lengths = tuple(sorted(words[word][1] for word in chosen))
            fits = lengths == goal.lengths if goal.lengths else sum(lengths) == goal.letters
            if fits and reduce(or_, (words[word][0] for word in chosen)).bit_count() >= goal.letters:
                found.append(list(chosen[::-1]))
    return sorted(found)


def as_arrays(words):
    return Words(np.array([mask for mask, _ in words], np.uint64), np.array([size for _, size in words], int))


def unpadded(sets):
    return [[word for word in row if word >= 0] for row in sets.tolist()]


@st.composite
def searches(draw):
    kind = draw(st.sampled_from(["sets", "near misses", "pangrams"]))
    most = 6 if kind == "pangrams" else draw(st.sampled_from([6, 10, 50]))
    letters = draw(st.lists(st.integers(0, 63), min_size=most // 2, max_size=most, unique=True))
    word = st.lists(st.sampled_from(letters), min_size=1, max_size=3).map(
        lambda bits: (sum(1 << bit for bit in set(bits)), len(bits))
    )
    words = draw(st.lists(word, min_size=draw(st.sampled_from([0, 11])), max_size=12 if most == 6 else 20))
    if kind == "pangrams":
        return words, Goal(None, len(letters))
    lengths = tuple(sorted(draw(st.lists(st.integers(1, 3), min_size=1, max_size=4))))
    return words, Goal(lengths, sum(lengths) if kind == "sets" else draw(st.integers(1, sum(lengths))))


@settings(max_examples=150)
@given(searches(), st.sampled_from([5, 30, 10**6]), st.randoms())
def test_the_search_agrees_with_trying_every_combination(search, batch, random):
    words, goal = search
    expected, found = every_set(words, goal), SetSearch(as_arrays(words), goal, Budget())
    letter_sets, sets = found.count()
    assert sets == len(expected)
    assert unpadded(found.sets()[0]) == expected
    batches = list(familiar_sets(as_arrays(words), goal, Budget(), batch))
    assert [row for sets in batches for row in unpadded(sets)] == expected
    assert all(len(sets) <= batch for sets in batches)
    offset = random.randint(0, len(expected) + 1)
    with patch("letterbase.solvers.sets.listing._FIRST_PREFIX", 3):
        batches = familiar_sets(as_arrays(words), goal, Budget(), batch, offset)
        assert [row for sets in batches for row in unpadded(sets)] == expected[offset:]

    uses = Counter(word for chosen in expected for word in chosen)
    assert found.sets_with_each_word().tolist() == [uses[word] for word in range(len(words))]
    masks = [reduce(or_, (words[word][0] for word in chosen)) for chosen in expected]
    assert found.sets_without_each_letter(8) == [sum(~mask >> bit & 1 for mask in masks) for bit in range(8)]
    if not goal.slack:
        assert letter_sets == len({frozenset(words[word] for word in chosen) for chosen in expected})
        scores = np.arange(len(words)) * 7 % 5
        assert unpadded(found.best(scores, 3)) == sorted(expected, key=lambda row: -scores[row].sum())[:3]


def test_counts_stay_exact_past_doubles_and_stop_before_overflow():
    letters = [(1 << bit, 1) for bit in range(64)]
    assert (
        SetSearch(as_arrays(letters), Goal((1,) * 31, 31), Budget()).count()[1] == 1_777_090_076_065_542_336
    )
    with pytest.raises(SearchTooLarge):
        SetSearch(as_arrays(letters * 2), Goal((1,) * 31, 31), Budget()).count()


@patch("letterbase.solvers.sets.listing._FIRST_PREFIX", 12)
def test_a_listing_goes_on_a_word_at_a_time_where_the_whole_graph_is_too_large():
    pairs = [(1 << low | 1 << high, 2) for high in range(10) for low in range(high)]
    goal, budget = Goal((2, 2), 4), Budget(edges=400)
    with pytest.raises(SearchTooLarge):
        SetSearch(as_arrays(pairs), goal, budget).sets()
    batches = familiar_sets(as_arrays(pairs), goal, budget, batch=50)
    assert [row for sets in batches for row in unpadded(sets)] == every_set(pairs, goal)


@pytest.mark.parametrize("budget", [Budget(steps=6_000_000), Budget(edges=1_500_000)])
def test_a_search_far_past_its_budget_stops_before_it_is_spent(budget):
    words = [(sum(1 << bit for bit in bits), n) for n in (2, 3, 4) for bits in combinations(range(20), n)]

    def edges_until_it_stops():
        edges = 0
        with pytest.raises(SearchTooLarge):
            for layer in SetGraph(as_arrays(words), Goal((2, 3, 4, 4), 13), budget):
                edges += len(layer.words)
        return edges

    with patch("letterbase.solvers.sets.graph._LARGE_STAGE", 10**9):
        unforeseen = edges_until_it_stops()
    with patch("letterbase.solvers.sets.graph._LARGE_STAGE", 100):
        assert edges_until_it_stops() < unforeseen / 2


@pytest.mark.parametrize("budget", [Budget(edges=50), Budget(steps=50_000)])
def test_a_search_stops_at_its_budget(budget):
    pairs = as_arrays([(1 << low | 1 << high, 2) for low, high in combinations(range(10), 2)])
    assert SetSearch(pairs, Goal(None, 10), Budget()).count() == [945, 945]
    with pytest.raises(SearchTooLarge):
        SetSearch(pairs, Goal(None, 10), budget).count()
