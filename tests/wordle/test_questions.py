"""The questions, beside plain Wordle and the macros."""

import hashlib
import math
from collections import Counter
from dataclasses import astuple
from datetime import date, timedelta

import pytest
from plain_wordle import allowed_in_hard_mode, least_total, plain_clue, reference_lists, total_with

from letterbase.query import InputError, KnowledgeBase, NotBuiltError
from letterbase.query.memory import ONLY_LOOKUPS
from letterbase.query.wordle.positions import Situation


def words_of(kb, game, where="true"):
    return tuple(
        word for (word,) in kb.sql(f"SELECT word FROM wordle_words WHERE game = ? AND {where}", [game])
    )


def first_turns(kb, game):
    """Each first guess and clue that does not win, with the answers and the guesses that it leaves."""
    words, answers = words_of(kb, game), words_of(kb, game, "is_answer")
    for guess in words[::3]:
        for clue in sorted({plain_clue(guess, answer) for answer in answers} - {"ggg"}):
            left = tuple(answer for answer in answers if plain_clue(guess, answer) == clue)
            allowed = (
                word for word in words if game != "hard" or allowed_in_hard_mode(word, [(guess, clue)])
            )
            yield f"{guess}:{clue}", left, tuple(allowed)


@pytest.mark.parametrize(("game", "guesses_left"), [("toy", 5), ("hard", 5), ("tight", 2)])
def test_the_next_guess_is_the_plain_recursions(toys, game, guesses_left):
    for history, left, allowed in first_turns(toys, game):
        move, least = (
            toys.wordle.next(history, game),
            least_total(left, allowed, guesses_left, game == "hard"),
        )
        assert move.answers == len(left)
        if least == math.inf:
            assert not move.exact and "No play is sure to win with 2 guesses left" in move.notes[0]
        else:
            assert (move.total_guesses, move.mean_guesses, move.exact) == (least, least / len(left), True)
            assert total_with(move.guess, left, allowed, guesses_left, game == "hard") == least


@pytest.mark.parametrize("game", ["toy", "hard"])
def test_what_is_left_and_the_ranking_are_the_plain_ones(toys, game):
    for history, left, allowed in list(first_turns(toys, game))[::3]:
        assert [row.word for row in toys.wordle.answers(history, game)] == sorted(left)
        ranking = toys.wordle.rank(history, game)
        assert list(map(astuple, ranking)) == toys.sql("FROM wordle_rank(?, game := ?)", [history, game])
        assert sorted(row.guess for row in ranking) == sorted(allowed)
        for row in ranking:
            sizes = Counter(plain_clue(row.guess, answer) for answer in left).values()
            assert (row.worst, row.possible) == (max(sizes), row.guess in left)
            assert row.answers_left == pytest.approx(sum(n * n for n in sizes) / len(left))


def test_the_macro_ranks_the_built_in_game_as_python_does(kb):
    assert list(map(astuple, kb.wordle.rank("crane:_y__g"))) == kb.sql("FROM wordle_rank('crane:_y__g')")


@pytest.mark.parametrize("by", ["answers_left", "worst"])
def test_a_ranking_is_in_the_order_asked_for(kb, by):
    ranking = kb.wordle.rank("crane:_y__g", by=by)
    assert ranking == sorted(ranking, key=lambda row: (getattr(row, by), not row.possible))
    assert kb.wordle.rank("crane:_y__g", by=by, limit=3, offset=2) == ranking[2:5]


@pytest.mark.parametrize(
    "history",
    [
        "SLATE:_Y__G",
        "slate:bybbg",
        "slate:xy-.g",
        " slate:01002,\n",
        "slate:⬛🟨⬛⬛🟩",
        "slate:⬜\ufe0f🟨⬜\ufe0f⬜\ufe0f🟩",
        "slate:⬛🟦⬛⬛🟧",
        [("slate", "_y__g")],
    ],
)
def test_a_clue_as_people_type_it_is_looked_up_in_memory(kb, built, history):
    assert kb.wordle.answers(history) == kb.wordle.answers("slate:_y__g") != []
    [stored] = kb.sql("SELECT * EXCLUDE (game, history) FROM wordle_moves WHERE history = 'slate:_y__g'")
    with KnowledgeBase(built) as warm:
        for _ in range(10):
            assert astuple(warm.wordle.next(history)) == stored
        with ONLY_LOOKUPS:
            assert astuple(warm.wordle.next(history)) == stored


@pytest.mark.parametrize(
    ("history", "game", "problem"),
    [
        ("cab:_g", "toy", "needs 3 colours, and has 2"),
        ("cab:", "toy", "needs 3 colours, and has 0"),
        ("cab:_g_:", "toy", "'_g_:' is not a clue"),
        ("cab:_r_", "toy", "'_r_' is not a clue"),
        ("cab", "toy", "'cab' has no clue"),
        ("cabs:_g__", "toy", "'cabs' is not a word of 3 letters"),
        (":___", "toy", "'' is not a word of 3 letters"),
        ("dog:___", "toy", "'dog' is not a guess of the game 'toy'"),
        ("cat:ggg hat:_gg", "toy", "won with 'cat'"),
        ("cab:_g_ him:___", "hard", "Hard mode does not allow 'him' after cab:_g_"),
        ("eye:y_g ace:__g", "hard", "Hard mode does not allow 'ace' after eye:y_g"),
        ("cab:___ " * 4, "tight", "There are 4 guesses, but the game 'tight' allows 3"),
    ],
)
def test_a_mistake_is_named(toys, history, game, problem):
    for question in (toys.wordle.next, toys.wordle.answers, toys.wordle.rank):
        with pytest.raises(InputError, match=problem) as raised:
            question(history, game)
        assert raised.value.field == "history"


def test_a_game_that_is_won_has_no_next_guess(toys):
    assert [row.word for row in toys.wordle.answers("cat:ggg", "toy")] == ["cat"]
    with pytest.raises(InputError, match="won with 'cat'"):
        toys.wordle.next("cat:ggg", "toy")


def test_a_game_that_is_lost_has_no_next_guess(toys):
    history = "eye:___ bat:_gg cat:_gg"
    assert [row.word for row in toys.wordle.answers(history, "tight")] == ["fat", "hat", "mat"]
    for question in (toys.wordle.next, toys.wordle.rank):
        with pytest.raises(InputError, match="The game is lost"):
            question(history, "tight")


def test_where_no_answer_fits_the_guesses_do(toys):
    move, left = toys.wordle.next("fat:g__", "toy"), toys.wordle.answers("fat:g__", "toy")
    assert (move.guess, move.answers, left) == ("fib", 1, [])
    assert (
        move.notes
        == left.notes
        == ["No answer of the game fits these clues. They leave 1 other word: 'fib'."]
    )


def test_the_clues_that_clash_are_named(toys):
    with pytest.raises(InputError, match=r"fits cab:_g_ and ace:__g together\."):
        toys.wordle.next("cab:_g_ him:___ ace:__g", "toy")
    assert toys.wordle.answers("cab:_g_ him:ggy", "toy").notes == [
        "No word of the game fits him:ggy. Check the colours."
    ]


def test_the_last_guess_is_one_that_can_win(toys):
    move = toys.wordle.next("eye:___ eel:___", "tight")
    assert move.guess.endswith("at") and not move.exact


def test_a_short_budget_gives_a_guess_that_is_not_called_exact(kb):
    rough, best = kb.wordle.next("crane:__y_y", steps=1000), kb.wordle.next("crane:__y_y")
    assert (rough.exact, best.exact) == (False, True) and "not proved" in rough.notes[0]
    assert rough.total_guesses >= best.total_guesses


def test_a_review_splits_each_move_into_luck_and_choice(toys):
    words, answers = words_of(toys, "toy"), words_of(toys, "toy", "is_answer")
    rows = toys.wordle.review("eye bat cat mat", "toy", answer="MAT")
    assert rows == toys.wordle.review("eye:___ bat:_gg cat:_gg mat:222", "toy")
    assert [(row.answers_before, row.answers_after) for row in rows] == [(10, 5), (5, 4), (4, 3), (3, 1)]
    assert sum(row.luck + row.choice for row in rows) == pytest.approx(
        toys.wordle.next("", "toy").mean_guesses - 4
    )
    family = tuple(answer for answer in answers if answer.endswith("at"))
    cost = total_with("bat", family, words, 5, False) - least_total(family, words, 5, False)
    assert rows[1].choice == pytest.approx(-cost / 5) and cost and rows[1].exact
    assert toys.wordle.review("eye bat", "toy", answer="mat") == rows[:2]


def test_the_moves_of_a_review_share_its_steps(toys, monkeypatch):
    given, after_guessing = [], Situation.after_guessing

    def noting_steps(situation, guess, steps):
        given.append(steps)
        return after_guessing(situation, guess, steps)

    monkeypatch.setattr(Situation, "after_guessing", noting_steps)
    toys.wordle.review("fib tee elf", "toy", answer="mat", steps=1000)
    assert 1000 >= given[0] > given[-1]


def test_a_clue_that_was_certain_is_no_luck(toys):
    rows = toys.wordle.review("eye eye eye", "tight", answer="mat")
    assert [(row.luck, row.choice) for row in rows[1:]] == [pytest.approx((0, -1))] * 2


@pytest.mark.parametrize("last", ["bat", "fat", "mat"])
def test_any_answer_is_a_best_last_guess(toys, last):
    row = toys.wordle.review(f"eye eel {last}", "tight", answer="mat")[-1]
    assert (row.best_guess, row.choice) == (last, 0)


def test_a_review_notes_a_risk_and_an_answer_that_the_game_lacks(toys):
    lost = toys.wordle.review("eye bat cat", "tight", answer="mat")
    assert all(row.choice <= 0 for row in lost) and not lost[1].exact
    assert "No play was found that is sure to win in time with move 2." in lost.notes
    other = toys.wordle.review("fat fib", "toy", answer="fib")
    assert other[-1].clue == "ggg" and "other words stand in" in other.notes[0]


@pytest.mark.parametrize(
    ("guesses", "answer", "field", "problem"),
    [
        ("cab:ggg", "cat", "guesses", "is gg_, not ggg"),
        ("cat hat", "cat", "guesses", "won with 'cat'"),
        ("", "cat", "guesses", "one guess or more"),
        ("cab:ggy", None, "guesses", "No word of the game fits"),
        ("cab", "cat hat", "answer", "Give one word"),
    ],
)
def test_a_review_of_an_impossible_game_is_refused(toys, guesses, answer, field, problem):
    with pytest.raises(InputError, match=problem) as raised:
        toys.wordle.review(guesses, "toy", answer=answer)
    assert raised.value.field == field


@pytest.mark.parametrize(
    ("seed", "rest", "day"),
    [
        ("2027-01-01", "", 20819),
        ("é 1969-12-31!", "é !", -1),
        (date(2027, 1, 1), "", 20819),
        (7, "7", 0),
        ("", "", 0),
        ("2027-13-01", "2027-13-01", 0),
    ],
)
def test_a_deal_is_defined_by_sha_256(kb, seed, rest, day):
    order = sorted(
        words_of(kb, "wordle", "is_answer"),
        key=lambda word: hashlib.sha256(f"{rest}:{word}".encode()).digest(),
    )
    assert kb.wordle.deal(seed).word == order[day % len(order)]


def test_a_year_of_dates_repeats_no_answer(kb):
    days = [str(date(2027, 7, 1) + timedelta(days)) for days in range(366)]
    query = "SELECT count(DISTINCT word) FROM unnest(?) days(day), wordle_deal(day)"
    assert kb.sql(query, [days]) == [(366,)]


def test_the_built_in_game_suggests_no_offensive_word_but_takes_one(kb):
    offensive = {word for (word,) in kb.sql("SELECT word FROM offensive_words WHERE language = 'en'")}
    typed = min(offensive & set(words_of(kb, "wordle")))
    suggested = {guess for (guess,) in kb.sql("SELECT guess FROM wordle_moves")}
    suggested |= {row.guess for row in kb.wordle.rank("crane:_y__g")}
    assert offensive.isdisjoint(suggested | set(words_of(kb, "wordle", "is_answer")))
    assert kb.wordle.clue(typed, typed).clue == "ggggg"


def test_where_only_an_offensive_word_fits_it_is_not_named(kb):
    history = [(guess, plain_clue(guess, "whore")) for guess in ("chore", "whose")]
    with pytest.raises(InputError, match="words that may offend"):
        kb.wordle.next(history)
    assert "whore" not in str(kb.wordle.answers(history).notes)


def test_the_built_in_answers_hold_most_of_the_original_ones(kb):
    ours, (_, original) = set(words_of(kb, "wordle", "is_answer")), reference_lists()
    assert len(ours) <= 3000 and len(ours & set(original)) >= 0.95 * len(original)


def test_a_file_without_the_game_says_to_build(small):
    with (
        KnowledgeBase(small) as kb,
        pytest.raises(NotBuiltError, match="`letterbase build` says how"),
    ):
        kb.wordle.next()
