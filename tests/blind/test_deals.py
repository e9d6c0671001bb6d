"""Seeded deals, which no release may change."""

import hashlib
from collections import Counter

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
    assert cli("blind", "deal", "--seed", "x", "--format", "json").rows[1] == {"move": 2, "draw": "y"}


def test_sql_deals_every_game_alike(house):
    with KnowledgeBase(house) as kb:
        rows = kb.sql("SELECT game, move, draw FROM blind_games, blind_deal('é', game) ORDER BY game, move")
        games = [game.game for game in kb.blind.games()]
        assert rows == [(game, row.move, row.draw) for game in games for row in kb.blind.deal("é", game)]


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


def test_a_seed_must_be_text(kb):
    with pytest.raises(InputError, match="not valid Unicode"):
        kb.blind.deal("\udcff")


def test_weights_too_uneven_to_deal_are_refused(small, monkeypatch):
    add_game("uneven", "1-2", 2, weights=[1, 10**11], path=small)
    monkeypatch.setattr("letterbase.query.blind.deals._LAST_POSITION", 100)
    with KnowledgeBase(small) as kb, pytest.raises(InputError, match="too uneven"):
        kb.blind.deal("x", "uneven")
