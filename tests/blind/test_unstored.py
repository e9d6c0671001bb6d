"""Rules in place of a stored game, and sweeps over sizes."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from blind_games import COMBINED, OTHERS, SLOTS, VALUES
from support import serving

from letterbase.query import InputError, KnowledgeBase, LimitError, QueryError, Rules
from letterbase.query.blind import solving
from letterbase.query.memory import ONLY_LOOKUPS, NotInMemory
from letterbase.server.routes import Asked, all_routes

DIE = Rules("1-6", 5, repeats="allow")
DIE_FLAGS = ["--values", "1-6", "--slots", "5", "--repeats", "allow"]


@pytest.fixture
def solved(monkeypatch):
    """The games that are solved, in order."""
    games, solution = [], solving.solution
    monkeypatch.setattr(solving, "solution", lambda game: games.append(game.value_count) or solution(game))
    return games


@pytest.mark.parametrize("name", ["allow bag 2 placed", "greek", "bounded"])
def test_rules_answer_as_the_stored_game_does(house, name):
    rules = OTHERS.get(name) or Rules(f"1-{VALUES}", SLOTS, **COMBINED[name]._asdict())
    with KnowledgeBase(house) as kb:
        game = kb.blind.game(name)
        board, draw = game.empty_board, game.value(1)
        assert replace(kb.blind.game(rules), game=name) == game
        for question, *arguments in [
            ("odds",),
            ("best", board, draw),
            ("rank", board, draw),
            ("best_many", [(board, draw)]),
            ("review", f"{draw}:2"),
            ("openings",),
            ("deal", "x"),
            ("compare",),
        ]:
            stored, unstored = (getattr(kb.blind, question)(*arguments, game=each) for each in (name, rules))
            assert (unstored, unstored.notes) == (stored, stored.notes), question
        assert kb.blind.simulate(50, game=rules, seed=1) == kb.blind.simulate(50, game=name, seed=1)


def test_nothing_is_written_or_left_to_see(small):
    before = small.read_bytes(), sorted(small.parent.iterdir())
    with KnowledgeBase(small) as kb:
        tables = kb.sql("SHOW ALL TABLES")
        assert kb.blind.odds(game=DIE).win_probability == 3438 / 6**5
        assert kb.blind.odds(None, None, values="1-6", slots=5, repeats="allow") == kb.blind.odds(game=DIE)
        assert (kb.blind.games(), kb.sql("SHOW ALL TABLES")) == ([], tables)
    assert (small.read_bytes(), sorted(small.parent.iterdir())) == before
    with pytest.raises(QueryError, match="closed"):
        kb.blind.odds(game=DIE)


def test_the_last_few_games_are_remembered_and_others_freed(small, solved, monkeypatch):
    with KnowledgeBase(small) as kb:

        def ask(*counts):
            return [kb.blind.odds(values=f"1-{count}", slots=2) for count in counts]

        ask(3, 4, 5, 6)
        held = [weakref.ref(overlay) for overlay, _ in kb._snapshot().solved._kept.values()]
        ask(3, 7, 3, 4)
        gc.collect()
        assert (solved, [each() is None for each in held]) == ([3, 4, 5, 6, 7, 4], [False, True, True, False])
        monkeypatch.setattr("letterbase.query.memory.MOST_ROWS_IN_ALL", 20)
        ask(9, 9, 4)
        assert solved[6:] == [9, 4]


def test_threads_share_a_game_and_it_moves_into_memory(kb):
    rules = Rules("1-9", 3)
    with pytest.raises(NotInMemory), ONLY_LOOKUPS:
        kb.blind.odds(game=rules)
    with ThreadPoolExecutor(4) as pool:
        slots = list(pool.map(lambda draw: kb.blind.best("_,_,_", draw, rules).best_slot, [1, 5, 9] * 6))
    assert slots == [1, 2, 3] * 6
    for _ in range(9):
        wanted = kb.blind.odds(game=rules)
    with ONLY_LOOKUPS:
        assert kb.blind.odds(game=rules) == wanted


def test_bad_rules_are_refused_unsolved(kb, solved):
    for arguments, keywords, message in [
        ((None, "twenty"), {"values": "1-6", "slots": 2}, "but not both"),
        ((None, DIE), {"skips": 1}, "but not both"),
        ((), {"bag": True}, "`bag=` describes a game only together with `values=` and `slots=`"),
        ((), {"values": range(10**12), "slots": 2}, "more than 1,000 names"),
        ((), {"values": "1-50000", "slots": 5, "skips": 1}, "nearest game that fits has 50,000 values and 2"),
        ((), {"values": "1-6", "slots": 2, "goal": "lose"}, "`goal=` takes win or placed"),
    ]:
        with pytest.raises(InputError, match=message):
            kb.blind.odds(*arguments, **keywords)
    assert kb.blind.game(Rules("1-5000", 50)).exact and solved == []


def test_a_description_says_whether_values_repeat(kb):
    assert [kb.blind.game(each).description for each in (None, replace(DIE, skips=1))] == [
        "a to z in 5 slots, no value repeats",
        "1 to 6 in 5 slots, values can repeat, equal neighbours, 1 skip",
    ]


def test_commands_that_talk_take_rules(cli):
    out = cli("blind", "play", "--assist", *DIE_FLAGS, stdin="1\n\n1\n\n6\n\n6\n\n3\n\n").out
    assert ("wins 44.2%" in out, "You win!" in out, "Review" in out) == (True, True, True)
    lines = cli("blind", "rank", *DIE_FLAGS, "--format", "json", stdin="_,_,_,_,_ 6\n1,_,_,_,_ 1\n")
    assert [row["slot"] for row in lines.rows] == [5, 2]
    assert "--game, or describe one with --values" in cli("blind", "play", "--game", "x", *DIE_FLAGS).err


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (["plot", *DIE_FLAGS], "equal neighbours"),
        (["sweep", "--value-count", "4-6", "--slots", "2-3", "--skips", "1"], "1 skip"),
        (["sweep", "--value-count", "30", "--slots", "2,25", "--repeats", "allow"], "only bounds"),
    ],
)
def test_pictures(cli, tmp_path, command, text):
    pytest.importorskip("matplotlib")
    assert cli("blind", *command, "--out", tmp_path / "odds.svg").code == 0
    assert text in (tmp_path / "odds.svg").read_text(encoding="utf-8")


def test_only_requests_with_rules_leave_the_lookups():
    queries = [b"", b"game=twenty", b"board=values", b"values=1-6&slots=2", b"%76alues=1-6"]
    queues = [all_routes()["odds"].queue_for(Asked(query, b"", {}, False)) for query in queries]
    assert queues == ["lookup"] * 3 + ["search"] * 2


@pytest.mark.thorough
def test_a_server_solves_in_its_workers(small):
    """It starts a server and two workers."""
    rules = {"values": "1-6", "slots": 5, "repeats": "allow"}
    with serving(small) as client:
        assert client.get("/api/blind/odds", params=rules).json()["rows"][0]["wins"] == 3438
        assert "values can repeat" in client.get("/api/blind/game", params=rules).json()["description"]
        batch = client.post("/api/blind/batch", json={"positions": [["_,_,_,_,_", 6]], **rules})
        assert batch.json()["rows"][0]["best_slot"] == 5
        refused = client.get("/api/blind/odds", params=rules | {"values": "1-9999", "skips": 1})
        assert (refused.status_code, refused.json()["code"]) == (400, "past_limit")


def test_a_sweep_has_the_published_odds_and_names_what_it_leaves_out(kb):
    rows = kb.blind.sweep("5-100", range(2, 9))
    odds = {(row.value_count, row.slots): row.win_probability for row in rows}
    assert (len(rows), odds[26, 5], odds[26, 2]) == (96 * 7 - 6, 2007622 / 7893600, 494 / 650)
    [note] = rows.notes
    assert "6 slots with 5 values; 7 slots with 5-6 values; 8 slots with 5-7 values" in note


@pytest.mark.parametrize(
    "house_rules",
    [{"repeats": "lose"}, {"skips": 1, "goal": "placed"}, {"weights": "2,1,3,1", "bag": True}],
    ids=str,
)
def test_a_sweep_agrees_with_each_game(kb, house_rules):
    rows = kb.blind.sweep([4, 5], "3,5", **house_rules)
    assert (len(rows), len(rows.notes)) == (1 if "bag" in house_rules else 3, 1)
    for row in rows:
        odds = kb.blind.odds(game=Rules(f"1-{row.value_count}", row.slots, **house_rules))
        for column in ("win_probability", "exact", "expected_placed", "upper_bound"):
            assert getattr(row, column) == getattr(odds, column), column


def test_a_sweep_gives_bounds_where_a_game_does(kb):
    rows = kb.blind.sweep("6,1000", "5,20", repeats="allow")
    assert [(row.exact, row.win_probability) for row in rows[:1]] == [(True, 3438 / 6**5)]
    assert not rows[-1].exact and "between win_probability and upper_bound" in rows.notes[0]
    assert (1 / rows[-1].win_probability, 1 / rows[-1].upper_bound) == pytest.approx((7644.6352, 7029.8387))


def test_a_sweep_is_bounded(kb):
    assert "past a limit: 5 slots with 1000 values" in kb.blind.sweep("6,1000", 5, skips=1).notes[0]
    for sizes, house_rules in [
        (("1-999999999999", 2), {}),
        (("1-5000", "1-5"), {}),
        (("100,50000", "5,60"), {}),
        (("10-100", "2-8"), {"skips": 1}),
        ((1000, 20), {"skips": 1}),
    ]:
        with pytest.raises(LimitError):
            kb.blind.sweep(*sizes, **house_rules)
    for bad in ("", "0-3", "5-", "x", [], 2.5, True):
        with pytest.raises(InputError, match="`value_count=` takes sizes"):
            kb.blind.sweep(bad, 2)
