"""Games of any size, and strategies."""

import math
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow_solvers import blind_chance, place

from letterbase.builders import add_game, remove_game, simulate
from letterbase.query import InputError, KnowledgeBase
from letterbase.query.blind.values import GameValues, read_game_values
from letterbase.solvers.blind import gaps


def test_reference_wins_for_other_numbers_of_slots():
    assert gaps.best_play_wins(26, 6)[2:, 26].tolist() == [494, 8432, 133_812, 2_007_622, 28_774_644]
    assert gaps.best_play_wins(1000, 5)[5, 1000] / math.perm(1000, 5) == pytest.approx(
        0.22213891760, abs=1e-11
    )


def test_reference_strategies(kb):
    assert [(row.strategy, row.wins) for row in kb.blind.compare()] == [
        ("best", 2_007_622), ("quintiles", 1_977_574), ("even", 1_905_608), ("random", None),
    ]  # fmt: skip


def test_reference_odds_of_the_twenty_number_challenge(copy):
    add_game("harsh", "1-1000", 20, repeats="lose", path=copy)
    with KnowledgeBase(copy) as kb:
        for game, best, even in (("twenty", 7490.2614, 9060.0279), ("harsh", 9068.8991, 10969.5075)):
            assert round(1 / kb.blind.odds(game=game).win_probability, 4) == best
            assert [round(1 / row.win_probability, 4) for row in kb.blind.compare(game)[:2]] == [best, even]


@settings(max_examples=20)
@given(st.integers(1, 4).flatmap(lambda slots: st.tuples(st.integers(slots, 8), st.just(slots))))
def test_each_strategy_agrees_with_plain_recursion(size):
    values, slots = size
    chance = {
        name: blind_chance((None,) * slots, values, "redraw", name) for name in ("best", "even", "random")
    }
    assert gaps.best_play_wins(*size)[-1, -1] == chance["best"] * math.perm(*size)
    assert gaps.even_spacing_wins(*size)[-1, -1] == chance["even"] * math.perm(*size)
    assert gaps.random_slot_probability(slots) == chance["random"]


@pytest.mark.parametrize("repeats", ["redraw", "lose"])
def test_every_position_of_a_small_game_agrees_with_plain_recursion(small, repeats):
    add_game("tiny", "10-15", 3, repeats=repeats, path=small)
    expected = {}
    for board, draw in product(product([None, *range(6)], repeat=3), range(6)):
        drawn = [value for value in (*board, draw) if value is not None]
        if repeats == "lose" or len(set(drawn)) == len(drawn):
            text = ",".join("_" if value is None else str(value + 10) for value in board)
            for slot in (slot for slot in range(3) if board[slot] is None):
                expected[text, draw + 10, slot + 1] = float(
                    blind_chance(place(board, slot, draw), 6, repeats)
                )
    boards, draws = map(list, zip(*{position[:2] for position in expected}, strict=True))
    with KnowledgeBase(small) as kb:
        rows = kb.sql(
            "SELECT b, d, slot, win_probability "
            "FROM (SELECT unnest(?) AS b, unnest(?) AS d), blind_rank(b, d, 'tiny')",
            [boards, draws],
        )
    assert {row[:3]: row[3] for row in rows} == expected


def test_doubles_stay_accurate_far_past_2_to_the_53():
    exact = {(n, 0): 1 for n in range(121)}
    for k, n in product(range(1, 41), range(121)):
        exact[n, k] = sum(
            max(math.comb(k - 1, j) * exact[i, j] * exact[n - 1 - i, k - 1 - j] for j in range(k))
            for i in range(n)
        )
    wins = gaps.best_play_wins(120, 40)
    assert max(abs(wins[k, n] / count - 1) for (n, k), count in exact.items() if count) < 1e-14


def test_ties_survive_rounding_in_a_large_game(small):
    add_game("large", "1-999", 50, path=small)
    with KnowledgeBase(small) as kb:
        openings = kb.blind.openings("large")
        middle = kb.blind.rank(",".join("_" * 50), 500, "large")
    assert openings[499].best_slots == [25, 26]
    assert middle[0].win_probability == middle[1].win_probability > middle[2].win_probability
    mirrored = [sorted(51 - slot for slot in move.best_slots) for move in reversed(openings)]
    assert [move.best_slots for move in openings] == mirrored


def test_a_spelled_out_alphabet_keeps_its_order(small):
    add_game("greek", "ΩΣΑ", 2, path=small)
    with KnowledgeBase(small) as kb:
        assert [(move.draw, move.best_slots) for move in kb.blind.openings("greek")] == [
            ("ω", [1]),
            ("σ", [1, 2]),
            ("α", [2]),
        ]
        assert kb.blind.best("Ω_", "ς", "greek").win_probability == 1
    remove_game("greek", path=small)
    with KnowledgeBase(small) as kb:
        assert kb.sql("SELECT count(*) FROM blind_gaps") == [(0,)]


def test_values_are_read_in_each_form():
    assert read_game_values(" 0 - 99 ") == GameValues(None, 0, 100)
    assert read_game_values("A-Cäß") == read_game_values("a, b, c, ä, ß") == GameValues("abcäß", None, 5)
    assert read_game_values("abc,def") == read_game_values("a-c,def") == GameValues("abcdef", None, 6)
    assert read_game_values("-5--1") == read_game_values("−5 – −1") == GameValues(None, -5, 5)
    assert read_game_values("A, 2-4,10,J").names == ["a", "2", "3", "4", "10", "j"]
    assert read_game_values("cat,dog").names == ["cat", "dog"]


@pytest.mark.parametrize(
    ("name", "values", "slots", "cause"),
    [
        ("g", "9-1", 2, "backwards"),
        ("g", "100", 2, "not an alphabet"),
        ("g", "abca", 2, "twice"),
        ("g", "a-c", 4, "1 to 3 slots"),
        ("g", "a-z", 0, "slots"),
        ("g", "1,2,1", 2, "'1' twice"),
        ("g", "1,two words", 2, "cannot be a value"),
        ("g", "1,,3", 2, "cannot be a value"),
        ("letters", "a-z", 4, "built-in"),
        ("longest", "a-z", 4, "built-in"),
    ],
)
def test_a_bad_game_is_refused(small, name, values, slots, cause):
    with pytest.raises(InputError, match=cause):
        add_game(name, values, slots, path=small)


def test_an_opening_rule_is_scored_exactly(kb):
    rules = {"A-E, f-j,k-p,q-u,v-z": 1_977_574, "a-d,e-j,k-p,q-v,w-z": 2_007_622}
    assert rules.items() <= {row.strategy: row.wins for row in kb.blind.compare(openings=list(rules))}.items()


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("a-m,n-z", "2 ranges"),
        ("z-a,_,_,_,_", "backwards"),
        ("a-d,f-j,k-p,q-u,v-z", "'e' 0"),
        ("a-f,f-j,k-p,q-u,v-z", "'f' 2"),
        ("a-9,_,_,_,_", "'9'"),
    ],
)
def test_a_bad_opening_rule_names_its_cause(kb, rule, cause):
    with pytest.raises(InputError, match=cause):
        kb.blind.compare(openings=[rule])


@pytest.mark.parametrize("game", ["letters", "harsh"])
def test_play_confirms_the_exact_odds(copy, game):
    add_game("harsh", "a-z", 5, repeats="lose", path=copy)
    with KnowledgeBase(copy) as kb:
        played = simulate(kb, 50_000, game=game, openings=["a-m,_,_,_,n-z"], seed=3)
        assert played == simulate(kb, 50_000, game=game, openings=["a-m,_,_,_,n-z"], seed=3)
    for row in played:
        assert row.low < row.simulated < row.high < row.low + 0.01
        assert abs(row.simulated - row.win_probability) < row.high - row.low
