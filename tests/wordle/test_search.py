"""The solver, beside a plain recursion and the published totals."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from plain_wordle import LOST, allowed_in_hard_mode, least_total, plain_clue, reference_lists

from letterbase.solvers.wordle import clues, search
from letterbase.solvers.wordle.positions import Game
from letterbase.solvers.wordle.search import Search

PLENTY = 10**9


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


def number(clue):
    return int(clue.translate(str.maketrans("_yg", "012")), 3)


def random_words(rng, count, letters, length):
    return rng.sample(["".join(word) for word in itertools.product(letters, repeat=length)], count)


def small_game(seed):
    """Half of the answers are one family, such as `_ab`, which makes the limit and hard mode matter."""
    rng = random.Random(seed)
    family = [letter + "ab" for letter in rng.sample("abcdefgh", rng.randint(0, 7))]
    words = list(dict.fromkeys(family + random_words(rng, 22, "abcdefgh"[: rng.randint(3, 8)], 3)))
    answers = rng.randint(1, 16)
    return words[:answers], words[answers:]


def guesses_taken(plan, answer, hard):
    history = []
    while True:
        assert not hard or allowed_in_hard_mode(plan.guess, history)
        history.append((plan.guess, plain_clue(plan.guess, answer)))
        if plan.guess == answer:
            return len(history)
        plan = plan.after[number(history[-1][1])]


def check_by_playing(plan, answers, hard, limit):
    taken = [guesses_taken(plan, answer, hard) for answer in answers]
    assert (sum(taken), max(taken), len(taken)) == (plan.total, plan.worst, plan.answers)
    assert plan.worst <= limit


@pytest.mark.parametrize("length", range(3, 9))
def test_the_table_has_the_plain_clues(length):
    rng = random.Random(length)
    words = ["".join(rng.choices("aбγ𝔡", k=length)) for _ in range(40)]
    expected = [[number(plain_clue(guess, answer)) for guess in words] for answer in words[:25]]
    assert clues.clue_table(words, words[:25]).tolist() == expected


@pytest.mark.parametrize("answers", [1, 7, clues.MOST_TO_COMPARE, clues.MOST_TO_COMPARE + 1, 255, 256, 700])
def test_splits_count_the_parts(answers):
    table = np.random.default_rng(answers).integers(0, [1, 2, 9, 243, 6561], (answers, 5)).astype(np.uint16)
    sizes = [list(Counter(column).values()) for column in table.T.tolist()]
    split = clues.splits(table)
    assert split.parts.tolist() == list(map(len, sizes))
    assert split.worst.tolist() == list(map(max, sizes))
    assert clues.most_parts(table) == max(map(len, sizes))
    found = clues.qualities(table)
    assert found["worst"].tolist() == list(map(max, sizes))
    assert found["answers_left"] == pytest.approx([sum(n * n for n in each) / answers for each in sizes])
    bits = [sum(n / answers * math.log2(answers / n) for n in each) for each in sizes]
    assert found["bits"] == pytest.approx(bits, abs=1e-6)


@pytest.mark.parametrize("guesses", [1, 2, 5, 30])
def test_guesses_together_leave_the_answers_that_share_all_their_clues(guesses):
    rng = random.Random(guesses)
    words = random_words(rng, 200, "abcdefghijklmnopqrstuvwxyz", 3)
    sets = [rng.sample(words, guesses) for _ in range(4)]
    sizes = [Counter(tuple(plain_clue(guess, word) for guess in each) for word in words) for each in sets]
    found = clues.qualities_together(np.array(sets, dtype=object), words)
    assert found["answers_left"] == pytest.approx([sum(n * n for n in each.values()) / 200 for each in sizes])


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("few", [2, search._FEW])
@pytest.mark.parametrize("seeds", [range(8), slow(range(8, 40))], ids=["some", "more"])
def test_small_games_agree_with_a_plain_recursion(seeds, hard, few, monkeypatch):
    # With a low `_FEW`, small games go through the floors that are meant for large parts.
    monkeypatch.setattr(search, "_FEW", few)
    outcomes = Counter()
    for seed in seeds:
        answers, others = small_game(seed)
        game = Game(answers, others, hard)
        solver = Search(game)
        for limit in (1, 2, 3, 4, 6):
            expected = least_total(tuple(answers), tuple(game.words), limit, hard)
            # What a search that was cut short leaves behind must not mislead the next.
            rough, proved = solver.best(game.start(limit), steps=seed * 20)
            assert (rough.total if rough else LOST) >= expected
            assert not proved or (rough.total if rough else LOST) == expected
            plan, proved = solver.best(game.start(limit), PLENTY)
            assert proved and (plan.total if plan else LOST) == expected
            for each in filter(None, [rough, plan]):
                check_by_playing(each, answers, hard, limit)
            outcomes[plan is None] += 1
    assert min(outcomes[True], outcomes[False]) > len(seeds)


def test_forgetting_changes_no_total(monkeypatch):
    words = random_words(random.Random(1), 120, "abcdefghij", 3)
    game = Game(words[:70], words[70:])
    plan, _ = Search(game).best(game.start(6), PLENTY)
    monkeypatch.setattr(search, "_MOST_REMEMBERED", 40)
    forgetful, proved = Search(game).best(game.start(6), PLENTY)
    assert proved and forgetful.total == plan.total


def test_a_budget_stops_at_the_same_point_on_every_run():
    words = random_words(random.Random(2), 900, "abcdefghijkl", 4)
    game = Game(words[:400], words[400:])
    first, second = Search(game), Search(game)
    plan, proved = first.best(game.start(8), steps=150_000)
    assert not proved and not plan.exact
    assert second.best(game.start(8), steps=150_000) == (plan, False)
    assert first.steps == second.steps <= 150_000
    check_by_playing(plan, words[:400], False, 8)


@pytest.mark.parametrize(
    ("clue", "answers", "total"), [("_yg__", 24, 57), ("__y_y", 46, 111), ("_____", 263, 735)]
)
def test_published_positions(clue, answers, total):
    guesses, all_answers = reference_lists()
    left = [answer for answer in all_answers if plain_clue("crane", answer) == clue]
    game = Game(left, sorted(set(guesses) - set(left)))
    plan, proved = Search(game).best(game.start(5), PLENTY)
    assert (plan.answers, plan.total, proved) == (answers, total, True)
    if total == 111:
        assert Search(game).best_with(game.start(5), "slate", PLENTY).plan.total == 130


@pytest.mark.parametrize(
    ("opener", "hard", "limit", "total"),
    [
        ("salet", False, 6, 7920),
        ("slate", True, 6, None),
        slow("trace", False, 6, 7926),
        slow("slate", False, 6, 7928),
        slow("crane", False, 6, 7930),
        slow("adieu", False, 6, 8370),
        slow("salet", True, 6, 8122),
        slow("crane", True, 6, 8155),
        slow("salet", True, 9, 8116),
    ],
)
def test_published_totals(opener, hard, limit, total):
    guesses, answers = reference_lists()
    game = Game(answers, sorted(set(guesses) - set(answers)), hard)
    plan, proved = Search(game).best_with(game.start(limit), opener, PLENTY)
    assert proved and (plan and plan.total) == total
    if plan:
        check_by_playing(plan, answers, hard, limit)
