"""A game's copy in memory gives what SQL gives, to the bit, and its errors too."""

import random
from dataclasses import astuple

import pytest
from blind_games import COMBINED, OTHERS, random_draws, random_position
from hypothesis import given, settings
from hypothesis import strategies as st
from support import unpacked_fixture

from letterbase.query import InputError, KnowledgeBase
from letterbase.query.memory import ONLY_LOOKUPS

BUILT_IN = ["letters", "twenty", "twenty-repeats", "longest"]
REVIEWED = [*BUILT_IN, "allow bag 2 placed", "lose weights 2 win", "cards", "greek"]


@pytest.fixture(scope="module")
def pair(built, house):
    """For a game's name: a knowledge base with it in memory, and one that has only SQL."""
    with (
        KnowledgeBase(built) as loaded,
        KnowledgeBase(built, memory=False) as by_sql,
        KnowledgeBase(house) as loaded_house,
        KnowledgeBase(house, memory=False) as house_by_sql,
    ):
        loaded.preload(games=BUILT_IN)
        loaded_house.preload()
        yield lambda game: (loaded, by_sql) if game in BUILT_IN else (loaded_house, house_by_sql)


def assert_same(pair, game, question, *arguments, **options):
    """Inside `ONLY_LOOKUPS` any SQL would raise, so a valid question must run none."""
    loaded, by_sql = (getattr(kb.blind, question) for kb in pair(game))
    try:
        expected = by_sql(*arguments, game, **options)
    except InputError as error:
        with pytest.raises(type(error)) as caught:
            loaded(*arguments, game, **options)
        assert str(caught.value) == str(error)
    else:
        with ONLY_LOOKUPS:
            assert repr(loaded(*arguments, game, **options)) == repr(expected)


@pytest.mark.parametrize(
    ("names", "count"),
    [(BUILT_IN, 400), (list(OTHERS), 100), (list(COMBINED), 30)],
    ids=["built in", "others", "combined"],
)
def test_seeded_positions(pair, names, count):
    (loaded, by_sql), chance = pair(names[0]), random.Random(1)
    asked = [
        (*random_position(game, chance), game.game, chance.randint(0, game.skips))
        for game in map(loaded.blind.game, names)
        for _ in range(count)
    ]
    calls = {
        "rank": "blind_rank(b, d, g, s)",
        "best": "blind_best(b, d, g, s)",
        "odds": "blind_odds(b, g, s)",
    }
    for question, call in calls.items():
        expected = by_sql.sql(
            "SELECT m.* FROM (SELECT unnest(?) AS b, unnest(?) AS d, unnest(?) AS g, unnest(?) AS s, "
            f"unnest(range({len(asked)})) AS n), {call} m ORDER BY n, 1",
            list(map(list, zip(*asked, strict=True))),
        )
        found = []
        with ONLY_LOOKUPS:
            for board, draw, game, skips in asked:
                arguments = (board, game) if question == "odds" else (board, draw, game)
                answer = getattr(loaded.blind, question)(
                    *arguments, skips_left=skips or None if game == "letters" else skips
                )
                found += answer if question == "rank" else [answer]
        assert list(map(repr, map(astuple, found))) == [repr(tuple(row)) for row in expected]


@pytest.mark.parametrize("name", REVIEWED)
def test_seeded_reviews(pair, name):
    game, chance = pair(name)[0].blind.game(name), random.Random(name)
    for _ in range(3):
        draws = random_draws(game, chance, game.slots)
        slots = [sorted(draws).index(draw) + 1 + draws[:at].count(draw) for at, draw in enumerate(draws)]
        first, second = chance.choices(range(game.slots), k=2)
        slots[first], slots[second] = slots[second], slots[first]
        moves = [(game.value(draw).upper(), slot) for draw, slot in zip(draws, slots, strict=True)]
        skipped = [(moves[1][0], 0)] * chance.randint(0, game.skips)
        assert_same(pair, name, "review", [moves[0], *skipped, *moves[1:]])


@pytest.mark.parametrize(
    ("game", "board", "draw"),
    [
        ("letters", " _, E,_ ,\xa0t,_\u3000", " M"),
        ("letters", "abcde", "z"),
        ("letters", "a____", "a"),
        ("letters", "aa___", "b"),
        ("letters", "_____", "_"),
        ("letters", "_____", ""),
        ("letters", "_____\t", "a"),
        ("greek", "Α__", "Α"),
        ("cold", "-05, _,-0,_", "003"),
        ("cold", "_,_,_,_", "+3"),
        ("cards", "K,k,K,k,_", "k"),
        ("cards", "k,k,k,k,k", "a"),
        ("cards", "_,_,_,_,10", "010"),
    ],
)
def test_untidy_and_bad_positions(pair, game, board, draw):
    assert_same(pair, game, "rank", board, draw)
    assert_same(pair, game, "best", board, draw)
    assert_same(pair, game, "odds", board)


@pytest.mark.parametrize("skips_left", [2, -1, "1"])
def test_bad_skips(pair, skips_left):
    assert_same(pair, "cold", "best", "_,_,_,_", 0, skips_left=skips_left)


@pytest.mark.parametrize(
    "moves", ["", "['-1:1', '007:2']", "1:0 2:0", "1:1 1:2", "1:1 2:1", "1", "1:1 2:2 3:3 4:4 5:0"]
)
def test_untidy_and_bad_reviews(pair, moves):
    assert_same(pair, "cold", "review", moves)


def test_batches(pair):
    assert_same(pair, "letters", "best_many", [("___UX", "e"), ("z_a__", "m"), ("_____", "z")])
    assert_same(pair, "cold", "best_many", [("_,_,_,_", -5), ("_,0,_,_", 3)], skips_left=0)
    assert_same(pair, "cold", "best_many", [("_,_,_,_", -5), ("_,0,_,_", 0), ("", "")])


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(["_", "_", " _", "-1", "03", "5", "2 ", "x"]), min_size=4, max_size=4),
    st.text("-012 ", max_size=2),
)
def test_any_position(pair, cells, draw):
    assert_same(pair, "cold", "rank", ",".join(cells), draw)


def test_a_format_1_file_answers_alike_from_memory(tmp_path):
    path = unpacked_fixture(1, tmp_path)
    with KnowledgeBase(path) as loaded, KnowledgeBase(path, memory=False) as by_sql:
        loaded.preload()
        for question, *arguments in [
            ("best", "_,4,_", 7),
            ("best", "_,4,_", 4),
            ("rank", "_,_,_", 5),
            ("odds", "9,_,1"),
            ("review", "5:2 4:3 1:1"),
            ("best_many", [("_,_,_", 1), ("_,2,_", 9)]),
            ("deal", "x"),
        ]:
            assert_same(lambda _: (loaded, by_sql), "nine", question, *arguments)
