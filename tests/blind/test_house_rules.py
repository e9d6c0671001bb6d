"""House rules, against plain recursion and published figures."""

import sqlite3
from contextlib import closing
from itertools import product

import numpy as np
import pytest
from blind_games import COMBINED, SLOTS, VALUES
from clients import CLIENTS, answers_of, our_answers
from support import change_directly, unpacked_fixture

from letterbase.builders import add_game, build, export, plan, simulate
from letterbase.query import InputError, KnowledgeBase, LimitError
from letterbase.query.blind.rules import Rules
from letterbase.query.blind.solving import house_game
from letterbase.solvers.blind import gaps
from letterbase.solvers.blind.states import solve_states

SCRABBLE = "9,2,2,4,12,2,3,2,9,1,1,4,2,6,8,2,1,6,4,6,4,2,2,1,2,1"


@pytest.fixture(scope="module")
def games(house):
    with KnowledgeBase(house) as opened:
        yield opened


def near(number):
    return pytest.approx(float(number), rel=1e-13, abs=0)


def best_from_the_start(rules):
    """By states, whichever method the rules would get."""
    game = rules.as_game("")
    return solve_states(house_game(game))[1]["best"][-1] / (game.outcomes(0) or 1)


def in_order_states(rules):
    for board, skips in product(product([None, *range(VALUES)], repeat=SLOTS), range(rules.skips + 1)):
        drawn = [value for value in board if value is not None]
        can_arise = all(rules.weight_left(tuple(drawn[:at]), value) for at, value in enumerate(drawn))
        if None in board and rules.in_order(board) and can_arise:
            yield ",".join("_" if value is None else str(value + 1) for value in board), board, skips


def slow_ranking(rules, board, draw, skips):
    moves = rules.moves(board, draw, skips)
    scores = {slot: rules.score(result) for slot, result in moves.items()}
    ended = {slot: (0, SLOTS - board.count(None)) for slot, cell in enumerate(board, 1) if cell is None}
    return [
        (
            slot,
            near(won),
            0 < scores.get(slot, 0) == max(scores.values()),
            near(placed) if rules.goal == "placed" else None,
        )
        for slot, (won, placed) in sorted(
            (ended | moves).items(), key=lambda move: (-scores.get(move[0], 0), move[0])
        )
    ]


def test_every_move_under_every_combination_agrees_with_plain_recursion(games):
    expected = {
        (name, text, draw + 1, skips): slow_ranking(rules, board, draw, skips)
        for name, rules in COMBINED.items()
        for (text, board, skips), draw in product(in_order_states(rules), range(VALUES))
        if rules.weight_left(board, draw)
    }
    rows = games.sql(
        "SELECT g, b, d, s, list((slot, win_probability, best, expected_placed) ORDER BY rank) "
        "FROM (SELECT unnest(?) AS g, unnest(?) AS b, unnest(?) AS d, unnest(?) AS s), "
        "blind_rank(b, d, g, s) GROUP BY ALL",
        list(map(list, zip(*expected, strict=True))),
    )
    found = {row[:4]: row[4] for row in rows}
    assert found.keys() == expected.keys()
    for position, ranking in expected.items():
        # Of two slots that are not best, either may be ahead by a rounding error.
        assert sorted(found[position]) == sorted(ranking, key=lambda row: row[0]), position
        assert found[position][0] == ranking[0], position


def test_every_strategy_under_every_combination_agrees_with_plain_recursion(games):
    for name, rules in COMBINED.items():
        for row in games.blind.compare(name):
            won, placed = rules.result((None,) * SLOTS, rules.skips, row.strategy)
            assert row.win_probability == near(won), (name, row)
            assert row.expected_placed == (near(placed) if rules.goal == "placed" else None)
            assert (row.outcomes is None) == (rules.skips > 0 or max(rules.weights) > 1)


def test_the_view_has_the_best_move_of_every_state(games):
    columns = ["best_slot", "best_slots", "wins", "outcomes", "win_probability", "expected_placed"]
    same = " AND ".join(f"v.{name} IS NOT DISTINCT FROM b.{name}" for name in columns)
    [(rows, agreeing)] = games.sql(
        f"SELECT count(*), count_if({same}) FROM (FROM blind_game_moves WHERE contains(game, ' ')) v, "
        "blind_best(board, draw, game, skips_left) b"
    )
    stored = [rules for name, rules in COMBINED.items() if games.blind.game(name).solved_by == "states"]
    draws = [
        rules.weight_left(board, draw)
        for rules in stored
        for _, board, _ in in_order_states(rules)
        for draw in range(VALUES)
    ]
    assert agreeing == rows == np.count_nonzero(draws)


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (Rules("a-z", 5, "lose"), 0.16897217965326577),
        (Rules("a-z", 5, "allow"), 0.2657754455376213),
        (Rules("a-z", 5, skips=1), 0.4854367520566352),
        (Rules("a-z", 5, "allow", SCRABBLE, bag=True), 0.2911570987130032),
        (Rules("2-12", 5, "allow", [n / 36 for n in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)]), 0.35958142945900856),
        (Rules("1-6", 5, "allow"), 0.4421296296296296),
    ],
)
def test_reference_odds(rules, value):
    assert best_from_the_start(rules) == near(value)


def test_reference_odds_of_stored_games(kb, games):
    assert games.blind.odds(game="cards").win_probability == near(0.30893403515252255)
    assert kb.blind.odds(game="longest").expected_placed == near(3.8057697375088675)
    odds = kb.blind.odds(game="twenty-repeats")
    assert (odds.exact, round(1 / odds.win_probability, 4), round(1 / odds.upper_bound, 4)) == (
        False,
        7644.6352,
        7029.8387,
    )


@pytest.mark.parametrize(("values", "slots"), [(2, 2), (3, 6), (6, 5), (9, 3), (12, 4)])
def test_the_exact_odds_lie_between_the_bounds(values, slots):
    low, high = (
        gaps.best_play_wins(values, slots, shares)[-1, -1]
        for shares in (gaps.TO_EITHER_GAP, gaps.TO_BOTH_GAPS)
    )
    assert low <= round(best_from_the_start(Rules(f"1-{values}", slots, "allow")) * values**slots) <= high


def test_each_board_of_a_bounded_game_lies_between_its_bounds(small, monkeypatch):
    add_game("exact", "1-5", 4, repeats="allow", path=small)
    monkeypatch.setattr("letterbase.query.blind.rules.MAX_STATES", 0)
    add_game("bounded", "1-5", 4, repeats="allow", path=small)
    with KnowledgeBase(small) as kb:
        boards = [",".join(cells) for cells in product("_12345", repeat=4)]
        rows = kb.sql(
            "SELECT low.win_probability, e.win_probability, low.upper_bound FROM (SELECT unnest(?) AS b), "
            "blind_odds(b, 'bounded') low, blind_odds(b, 'exact') e",
            [boards],
        )
        played = simulate(kb, 30_000, game="bounded", openings=["1,_,2-4,5"], seed=1)
    assert len(rows) == len(boards)
    assert all(low <= exact <= high and (exact > 0) == (high > 0) for low, exact, high in rows)
    assert any(low < exact < high for low, exact, high in rows)
    assert all(abs(row.simulated - row.win_probability) < row.high - row.low for row in played)


@pytest.mark.parametrize(
    "game", ["allow bag 2 placed", "redraw weights 2 win", "lose bag 0 placed", "cards", "cold"]
)
def test_play_confirms_the_odds(games, game):
    openings = {"cards": ["a-3,4-5,6-8,9-10,j-k"], "cold": ["-5--3,-2-0,1,2-5"]}.get(game, ["1-2,_,3-4"])
    played = simulate(games, 20_000, game=game, openings=openings, seed=2)
    assert len(played) == 4
    for row in played:
        assert abs(row.simulated - row.win_probability) < row.high - row.low
        assert row.simulated_placed == (row.expected_placed and pytest.approx(row.expected_placed, abs=0.02))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"bag": True}, "bag needs `weights=`"),
        ({"weights": "1,2"}, "6 values but 2 weights"),
        ({"weights": "1,1,1,1,1,0"}, "above 0, not '0'"),
        ({"weights": [1, 1, 1, 1, 1, -2]}, "above 0, not '-2'"),
        ({"weights": "1,1,1,1,1,0.5", "bag": True}, "counts tiles"),
        ({"weights": "1,1,1,1,1,1", "bag": True, "repeats": "allow", "slots": 7}, "6 tiles cannot fill 7"),
        ({"weights": "1,1,1,1,1," + "9" * 13}, "Round them"),
        ({"slots": 7}, "unless you add `repeats='allow'`"),
        ({"skips": -1}, "`skips=` takes a whole number from 0"),
        ({"skips": 1.5}, "whole number"),
        ({"skips": 21}, "limit of 20"),
        ({"goal": "most"}, "win or placed"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(tmp_path, rules, cause):
    with pytest.raises(InputError, match=cause):
        add_game("g", **{"values": "1-6", "slots": 3} | rules, path=tmp_path / "never.duckdb")
    assert list(tmp_path.iterdir()) == []


def test_too_many_states_are_refused_with_the_nearest_game():
    with pytest.raises(
        LimitError, match=r"42,546,252 states.*100 values and 4 slots with 1 skip, or 82 values and 5"
    ):
        Rules("1-100", 5, skips=1).as_game("g")
    assert Rules("1-82", 5, skips=1).as_game("g").exact
    assert Rules("1-1000", 60, "lose", "2," * 1000).as_game("g").solved_by == "gaps"


def test_the_commands_take_house_rules_negative_numbers_and_skips(cli, small):
    def ask(*arguments):
        return cli("blind", *arguments, "--format", "json", db=small).rows

    rules = ["--values", "-2-1", "--slots", 3, "--weights", "2,1,3,1", "--bag", "--repeats", "allow"]
    [added] = ask("add", "g", *rules, "--skips", 2, "--goal", "placed")
    solved = COMBINED["allow bag 2 placed"]
    assert added["expected_placed"] == near(solved.result((None,) * 3, 2)[1])
    assert [row["slot"] for row in ask("rank", "-1,_,_", "-2", "--game", "g")] == [0, 2, 3]
    assert ask("best", "-1,_,_", "-2", "--game", "g", "--skips-left", 0)[0]["best_slot"] is None
    review = ask("review", "-1:1", "-2:0", "-2:0", "-2:2", "--game", "g")
    assert [(row["out_of_order"], row["kept"]) for row in review[1:]] == [
        (False, 1),
        (False, 1),
        (True, None),
    ]
    assert review[-1]["expected_placed"] == 1
    assert "none is left" in cli("blind", "review", "0:0", "0:0", "0:0", "--game", "g", db=small).err
    assert "cannot come again" in cli("blind", "best", "-1,_,_", "-1", "--game", "g", db=small).err
    assert "a bag of 7 tiles, 2 skips" in cli("info", db=small).out


@pytest.mark.parametrize("command", ["odds", "compare", "review 7:1", "play"])
def test_each_command_says_what_not_exact_means(cli, command):
    result = cli("blind", *command.split(), "--game", "twenty-repeats")
    assert "too large to solve exactly" in " ".join((result.out + result.err).split())


def test_any_game_is_verified_plotted_and_exported(cli, house, tmp_path):
    assert cli("verify", db=house).code == 0
    assert (
        cli("blind", "plot", "--game", "allow bag 2 placed", "--out", tmp_path / "a.svg", db=house).code == 0
    )
    assert "skip" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "blind_state_values" in [row.table for row in export(tmp_path / "all", files="csv", path=house)]


def test_a_stored_game_exports_its_moves_and_is_checked(small, tmp_path):
    add_game("die", "1-6", 3, repeats="allow", goal="placed", path=small)
    export(f"sqlite:///{tmp_path}/moves.db", tables=["blind_game_moves"], path=small)
    with closing(sqlite3.connect(tmp_path / "moves.db")) as sqlite:
        lookup = "SELECT best_slots, wins FROM blind_game_moves WHERE board = '_,3,_' AND draw = '3'"
        assert sqlite.execute(lookup).fetchall() == [("[1]", 4)]
    change_directly(small, "UPDATE blind_state_values SET wins = [wins[1] + 1] WHERE code = 7 * 2 + 5")
    with KnowledgeBase(small) as kb:
        assert "Each stored state's" in " ".join(check.check for check in kb.verify() if check.failures)


def test_a_users_game_with_a_new_built_in_name_stays_theirs(tmp_path, monkeypatch):
    path = unpacked_fixture(1, tmp_path)
    renames = [f"UPDATE blind_{table} SET game = 'longest'" for table in ("games", "gaps", "strategies")]
    change_directly(path, "; ".join([*renames, "UPDATE builds SET target = 'longest' WHERE target = 'nine'"]))
    parts = [part for part in plan._parts() if part.target == "longest"]
    monkeypatch.setattr(plan, "_parts", lambda: parts)
    for force in (False, True):
        build(path, force=force)
        with KnowledgeBase(path) as kb:
            assert kb.blind.best("_,_,_", 5, "longest").wins == 32
    assert add_game("longest", "1-4", 2, replace=True, path=path).slots == 2


@pytest.mark.parametrize("client", CLIENTS)
def test_other_clients_answer_every_kind_of_game_alike(games, client):
    queries = [
        "SELECT game, r.* FROM blind_games, blind_rank(empty_board, coalesce(alphabet[2], '2'), game) r",
        "SELECT g.game, r.* FROM blind_games g, blind_odds(empty_board, g.game, 0) r",
        "SELECT game, d.* FROM blind_games, blind_deal('a', game) d",
        "FROM blind_review('0:0 -3:1 2:3', 'cold')",
        "FROM blind_opening_odds('-5--3,-2-0,1,2-5', 'cold')",
    ]
    queries = [f"{query} ORDER BY ALL" for query in queries]
    assert answers_of(client, games.path, queries) == our_answers(games, queries)


def test_the_goal_placed_claims_no_bound_on_wins(kb):
    assert kb.sql("SELECT upper_bound FROM blind_odds('_____', game := 'longest')") == [(None,)]


def test_python_may_list_the_values(small):
    add_game("listed", ["low", "mid", "high"], 2, path=small)
    with KnowledgeBase(small) as kb:
        assert kb.blind.best("_,_", "high", "listed").best_slot == 2
