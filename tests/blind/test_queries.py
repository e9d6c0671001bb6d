"""Ranking, reviewing and batches."""

import dataclasses
import random

import pytest
from blind_games import random_position

from letterbase.builders import remove_game
from letterbase.query import InputError, KnowledgeBase, NotBuiltError, QueryError
from letterbase.query.blind.rows import Move, PositionError

TWENTY = ",".join("_" * 20)


def test_rank_lists_every_empty_slot_best_first(kb):
    ranking = [
        (row.rank, row.slot, row.best, row.wins, row.outcomes) for row in kb.blind.rank(" ___UX ", "E")
    ]
    assert ranking == [(1, 1, True, 161, 506), (2, 2, False, 120, 506), (3, 3, False, 10, 506)]


def test_best_is_a_frozen_row(kb):
    move = kb.blind.best("___Ux", "E")
    assert move == Move("___ux", "e", 1, [1], 161, 506, 161 / 506) == kb.blind.best("_,_,_,u,x", "e")
    with pytest.raises(dataclasses.FrozenInstanceError):
        move.best_slot = 2


def test_a_tie_is_reported(kb):
    assert kb.blind.best("abu__", "x").best_slots == [4, 5]
    assert [row.best for row in kb.blind.rank("abu__", "x")] == [True, True]


@pytest.mark.parametrize("board", ["z_a__", "_a___"])
def test_a_lost_board_gives_zeros(kb, board):
    assert {(row.wins, row.win_probability, row.best) for row in kb.blind.rank(board, "m")} == {(0, 0, False)}
    assert kb.blind.best(board, "m").best_slot is None


def test_a_full_board_or_null_gives_no_rows(kb):
    for arguments in ("'abcde', 'z'", "NULL, 'a'", "'_____', NULL", "'_____', 'a', game := NULL"):
        assert kb.sql(f"FROM blind_rank({arguments})") == []
    with pytest.raises(InputError, match="is full"):
        kb.blind.best("abcde", "z")


@pytest.mark.parametrize(
    ("board", "draw", "game", "cause"),
    [
        ("____", "a", "letters", "has 4 slots"),
        ("", "a", "letters", "slots"),
        ("__1__", "a", "letters", "Slot 3"),
        ("aa___", "b", "letters", "repeats a value"),
        ("a____", "a", "letters", "on the board already"),
        ("_____", "ab", "letters", "'ab' is not a value"),
        ("_____", "", "letters", "not a value"),
        ("_____", "\udcff", "letters", "not valid Unicode"),
        (TWENTY, 1001, "twenty", "1 to 1000"),
        (TWENTY, "3.5", "twenty", "not a value"),
    ],
)
def test_a_bad_position_names_its_cause(kb, board, draw, game, cause):
    for ask in (kb.blind.rank, kb.blind.best):
        with pytest.raises(InputError, match=cause):
            ask(board, draw, game)


def test_an_unknown_game_lists_the_known(kb):
    with pytest.raises(NotBuiltError, match="'letters', 'longest', 'twenty'"):
        kb.blind.rank("_____", "a", "chess")


def test_macros_do_not_capture_a_callers_columns(kb):
    caller = """(VALUES ('___ux', 'e', 'letters', 'e:2', 'a-d,e-j,k-p,q-v,w-z', 7, 7),
        ($1, '1000', 'twenty', '1000:20', '1-1000' || repeat(',_', 19), 7, 7))
        t(board, draw, game, moves, opening, slots, wins)"""

    def column(select, call):
        return [row[0] for row in kb.sql(f"SELECT {select} FROM {caller}, {call} ORDER BY t.game", [TWENTY])]

    assert column("r.slot", "(FROM blind_rank(board, draw, game := game) WHERE rank = 1) r") == [1, 20]
    assert column("r.best_slot", "blind_best(t.board, t.draw, t.game) r") == [1, 20]
    assert column("r.board", "blind_odds(board, game) r") == ["___ux", TWENTY]
    assert column("r.best_slot", "blind_review(moves, game) r") == [2, 20]
    assert column("r.wins", "blind_opening_odds(opening, game) r") == [2_007_622, None]
    assert column("r.n", "(SELECT count(*) AS n FROM blind_first_moves(game)) r") == [26, 1000]


def test_a_number_draw_needs_no_quotes(kb):
    [row] = kb.sql("FROM blind_rank(?, 312, game := 'twenty') LIMIT 1", [TWENTY])
    assert (row.slot, row.wins, row.outcomes) == (7, None, None)


def test_review_splits_luck_from_choice(kb):
    first, second, third = kb.blind.review("E:2 t:5, a:1")
    assert (first.odds_before, first.choice) == (kb.blind.odds().win_probability, 0)
    assert (second.board, second.slot, second.best_slot) == ("_e___", 5, 4)
    assert second.odds_after == third.odds_before == kb.blind.odds("_e__t").win_probability
    assert second.choice == second.odds_after - kb.blind.odds("_e_t_").win_probability < 0
    assert second.luck + second.choice == pytest.approx(second.odds_after - second.odds_before)
    assert kb.blind.review([("e", 2), ("t", 5)]) == [first, second]
    assert len(kb.sql("FROM blind_review(['e:2', 't:5'])")) == 2


def test_review_shows_the_share_that_each_move_kept_and_marks_the_one_out_of_order(kb):
    moves = kb.blind.review("e:2 t:5 a:3 b:1")
    assert [move.kept for move in moves] == [1, pytest.approx(1680 / 2016), 0, None]
    assert [move.out_of_order for move in moves] == [False, False, True, False]
    assert [move.out_of_order for move in kb.blind.review("a:2 m:3")] == [False, False]
    assert 0.5 < kb.blind.review("312:6", "twenty")[0].kept < 1


def test_a_join_to_many_positions_gives_the_same_bits_as_a_call_for_each(kb):
    chance = random.Random(1)
    for game in map(kb.blind.game, ["letters", "twenty"]):
        positions = [random_position(game, chance) for _ in range(8)]
        boards, draws = map(list, zip(*positions, strict=True))
        for macro in ("blind_rank", "blind_best"):
            one_by_one = [
                row
                for position in positions
                for row in kb.sql(f"FROM {macro}(?, ?, ?)", [*position, game.game])
            ]
            joined = kb.sql(
                f"SELECT m.* FROM (SELECT unnest($1) AS b, unnest($2) AS d, unnest(range(8)) AS n), "
                f"{macro}(b, d, $3) m ORDER BY n, 1",
                [boards, draws, game.game],
            )
            assert one_by_one == joined


def test_a_question_about_a_removed_game_names_it(copy):
    remove_game("twenty", path=copy)
    with KnowledgeBase(copy) as kb, pytest.raises(QueryError, match="no game 'twenty'"):
        kb.sql("FROM blind_best(?, 7, 'twenty')", [TWENTY])


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("e:2 t", "Move 2 is 't'"),
        ("e:6", "slots are 1 to 5"),
        ("e:0", "slots are 1 to 5"),
        ("e:2 t:2", "filled already"),
        ("e:2 e:3", "on the board already"),
        ("7:1 a:2", "'7' is not a value"),
        ("a:1 b:2 c:3 d:4 e:5 f:1", "6 moves"),
    ],
)
def test_a_bad_review_names_the_move(kb, moves, cause):
    with pytest.raises(InputError, match=cause):
        kb.blind.review(moves)


def test_a_batch_keeps_its_order(kb):
    positions = [("_____", "z"), ("z_a__", "m"), ("___UX", "E"), ("_____", "z"), ("_,_,_,_,_", "a")]
    assert kb.blind.best_many(positions) == [kb.blind.best(*position) for position in positions]
    assert [move.best_slot for move in kb.blind.best_many([(TWENTY, 1000), (TWENTY, 1)], "twenty")] == [20, 1]
    assert kb.blind.best_many([]) == []


@pytest.mark.parametrize("bad", [("__", "a"), ("abcde", "z")])
def test_a_batch_names_its_first_bad_position(kb, bad):
    with pytest.raises(PositionError, match="Position 6:") as caught:
        kb.blind.best_many([("_____", "a")] * 5 + [bad, ("_____", "b"), ("?", "?")])
    assert caught.value.index == 5


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_rank_reads_lines_as_people_save_them(cli, encoding):
    lines = 'board,draw\r\n# mine\r\n___ux e\r\n\r\n_____,Z\r\n"_____"\t"m"\r\nz_a__  m'
    rows = cli("blind", "rank", "--format", "json", stdin=lines.encode(encoding)).rows
    assert [(row["line"], row["slot"]) for row in rows] == [(3, 1), (5, 5), (6, 3), (7, None)]


@pytest.mark.parametrize("line", ["_____", "_____ 7"])
def test_rank_names_a_bad_line(cli, line):
    result = cli("blind", "rank", "-", stdin=f"_____ a\n\n{line}\n")
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("Error: Line 3:")


def test_a_long_batch_prints_nothing_if_its_last_line_is_bad(cli, monkeypatch):
    monkeypatch.setattr("letterbase.cli.blind.batch._POSITIONS_AT_ONCE", 2)
    lines = "_____ a\n" * 5
    assert [row["line"] for row in cli("blind", "rank", "--format", "json", stdin=lines).rows] == [
        1,
        2,
        3,
        4,
        5,
    ]
    result = cli("blind", "rank", stdin=lines + "a____ a")
    assert (result.code, result.out, result.err[:14]) == (2, "", "Error: Line 6:")
