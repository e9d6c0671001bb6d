"""Seeded deals, which no release may change."""

import hashlib
import re
from collections import Counter
from dataclasses import astuple

import pytest

from letterbase.builders import add_game
from letterbase.query import InputError, KnowledgeBase


def ticket(seed, position, total):
    return (int.from_bytes(hashlib.sha256(f"{seed}:{position}".encode()).digest()) >> 196) % total


def draws(kb, seed, game="letters"):
    return [row.draw for row in kb.blind.deal(seed, game)]


def test_a_deal_is_defined_by_sha_256(kb, cli):
    assert draws(kb, "x") == list("gyhrx")
    assert draws(kb, "x", "twenty")[:4] == ["103", "961", "173", "996"]
    for seed in ("2027-01-01", "", "É ", 7):
        letters = dict.fromkeys(chr(ord("a") + ticket(seed, position, 26)) for position in range(1, 30))
        assert draws(kb, seed) == list(letters)[:5]
        assert draws(kb, seed, "twenty-repeats") == [str(1 + ticket(seed, at, 1000)) for at in range(1, 21)]
    assert cli("blind", "deal", "--seed", "x", "--format", "json").rows[1] == {
        "move": 2,
        "draw": "y",
        "tile": 25,
    }


def test_sql_deals_every_game_alike(house):
    with KnowledgeBase(house) as kb:
        rows = kb.sql("SELECT game, d.* FROM blind_games, blind_deal('é', game) d ORDER BY game, move")
        games = [game.game for game in kb.blind.games()]
        assert rows == [(game, *astuple(row)) for game in games for row in kb.blind.deal("é", game)]


def test_draws_follow_the_weights_and_a_bag_runs_out(house):
    with KnowledgeBase(house) as kb:
        deals = [draws(kb, seed, "allow bag 0 win") for seed in range(2100)]
    assert Counter(deal[0] for deal in deals) == pytest.approx(
        {"1": 600, "2": 300, "3": 900, "4": 300}, abs=60
    )
    assert {draw: max(deal.count(draw) for deal in deals) for draw in "1234"} == {
        "1": 2,
        "2": 1,
        "3": 3,
        "4": 1,
    }


def test_a_bag_with_skips_deals_the_chances_of_its_game(small):
    add_game("bag", "a-b", 2, repeats="allow", weights=[2, 2], bag=True, skips=1, path=small)
    with KnowledgeBase(small) as kb:
        deals = [kb.blind.deal(seed, "bag") for seed in range(3000)]
    # Place the first draw and skip the second. One of the three tiles that are left has the placed value.
    repeats = Counter()
    for placed, *rest in deals:
        second, third, *_ = (row.draw for row in rest if row.tile != placed.tile)
        repeats[second == placed.draw, third == placed.draw] += 1 / len(deals)
    chances = {(True, True): 1 / 9, (True, False): 2 / 9, (False, True): 2 / 9, (False, False): 4 / 9}
    assert repeats == pytest.approx(chances, abs=0.025)


def test_play_passes_over_a_tile_that_is_on_the_board(small, cli):
    add_game("bag", "a-b", 2, repeats="allow", weights=[2, 2], bag=True, skips=1, path=small)
    with KnowledgeBase(small) as kb:
        seed = next(
            s for s in range(999) if [row.tile for row in kb.blind.deal(s, "bag")][:4] == [0, 0, 3, 3]
        )
    out = cli("blind", "play", "--game", "bag", "--seed", str(seed), stdin="1\n0\n2\n", db=small).out
    assert re.findall(r"The draw is (.)", out) == list("abb")


def test_a_seed_must_be_text(kb):
    with pytest.raises(InputError, match="not valid Unicode"):
        kb.blind.deal("\udcff")


def test_weights_too_uneven_to_deal_are_refused(small, monkeypatch):
    add_game("uneven", "1-2", 2, weights=[1, 10**11], path=small)
    monkeypatch.setattr("letterbase.query.blind.deals._LAST_POSITION", 100)
    with KnowledgeBase(small) as kb, pytest.raises(InputError, match="too uneven"):
        kb.blind.deal("x", "uneven")
