"""The letter game against published figures, and the two methods against each other."""

import math

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow_solvers import blind_chance

from letterbase.solvers.blind.boards import solve_boards

PUBLISHED_OPENINGS = {
    "a": (1, 0.3737285902503294), "b": (1, 0.3150065876152833), "c": (1, 0.2635144927536231),
    "d": (1, 0.21910408432147563), "e": (2, 0.2295652173913043), "f": (2, 0.24611330698287223),
    "g": (2, 0.2523320158102766), "h": (2, 0.2488274044795784), "i": (2, 0.2375757575757575),
    "j": (2, 0.22079051383399215), "k": (3, 0.22272727272727266), "l": (3, 0.2351778656126483),
    "m": (3, 0.24189723320158113), "n": (3, 0.24189723320158107), "o": (3, 0.23517786561264828),
    "p": (3, 0.22272727272727275), "q": (4, 0.220790513833992), "r": (4, 0.23757575757575755),
    "s": (4, 0.24882740447957846), "t": (4, 0.25233201581027653), "u": (4, 0.2461133069828721),
    "v": (4, 0.22956521739130434), "w": (5, 0.21910408432147563), "x": (5, 0.2635144927536231),
    "y": (5, 0.3150065876152833), "z": (5, 0.373728590250329),
}  # fmt: skip


def test_openings_equal_the_published_table(kb):
    expected = [
        (draw, slot, pytest.approx(chance, abs=1e-14)) for draw, (slot, chance) in PUBLISHED_OPENINGS.items()
    ]
    assert kb.sql("SELECT draw, best_slot, win_probability FROM blind_openings") == expected
    assert [(move.draw, move.best_slot, move.win_probability) for move in kb.blind.openings()] == expected


@pytest.mark.parametrize(
    ("board", "chance"),
    [
        ("_____", 0.2543354109658457),
        ("abcdz", 1),
        ("abcd_", 1),
        ("zbcde", 0),
        ("abcz_", 0),
        ("abco_", 0.5),
        ("afktz", 1),
        ("zfkta", 0),
    ],
)
def test_published_unit_cases(kb, board, chance):
    assert kb.blind.odds(board).win_probability == chance


@pytest.mark.parametrize(
    ("table", "totals"),
    [("blind_states", (169_911, 151_911, 10_403_384)), ("blind_moves", (2_323_776, 581_178, 10_337_604))],
)
def test_reference_totals(kb, table, totals):
    assert kb.sql(f"SELECT count(*), count_if(wins > 0), sum(wins) FROM {table}") == [totals]


@pytest.mark.thorough
def test_gap_formula_agrees_with_the_board_table_on_every_row(kb):
    for first_letters in ("_", "abcd", "efghijklmnopqrstuvwxyz"):
        [(rows, agreeing)] = kb.sql(
            """
            SELECT (SELECT count(*) FROM blind_moves WHERE contains($1, board[1])), count_if(
                (m.best_slot, m.best_slots, m.wins, m.outcomes, m.win_probability)
                IS NOT DISTINCT FROM (g.best_slot, g.best_slots, g.wins, g.outcomes, g.win_probability))
            FROM (FROM blind_moves WHERE contains($1, board[1])) m, blind_best(m.board, m.draw) g
            """,
            [first_letters],
        )
        assert agreeing == rows > 0


@settings(max_examples=15)
@given(st.integers(1, 4).flatmap(lambda slots: st.tuples(st.integers(slots, 7), st.just(slots))))
def test_board_solver_agrees_with_plain_recursion(size):
    values, slots = size
    table = solve_boards(values, slots)
    for cells, placed, wins in zip(table.cells.tolist(), table.placed, table.wins, strict=True):
        chance = blind_chance(tuple(cell - 1 if cell else None for cell in cells), values)
        assert wins == chance * math.perm(values - placed, slots - placed)


def test_best_play_reaches_full_boards_as_often_as_it_wins(kb):
    survival = kb.sql("FROM blind_survival")
    assert [row.draws for row in survival] == [0, 1, 2, 3, 4, 5]
    assert survival[5].survival_probability == pytest.approx(2_007_622 / 7_893_600, rel=1e-12)
    assert sum(row.end_probability for row in survival) == pytest.approx(1)
    reach = dict(
        kb.sql("SELECT board, reach_probability FROM blind_states WHERE board IN ('_e___', 'e____', 'a_m__')")
    )
    assert reach == {"_e___": 1 / 26, "e____": 0, "a_m__": pytest.approx(2 / 650)}


def test_views_need_no_use_in_another_client(built):
    with duckdb.connect() as client:
        client.execute(f"ATTACH '{built}' AS other (READ_ONLY)")
        for (view,) in client.execute("SELECT view_name FROM duckdb_views() WHERE NOT internal").fetchall():
            client.execute(f"SELECT count(COLUMNS(*)) FROM other.{view}").fetchall()
        assert client.execute("SELECT count(*) FROM other.blind_openings").fetchall() == [(26,)]
