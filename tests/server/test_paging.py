"""Pages that are asked for one by one make up the whole answer, however many rows tie."""

import pytest


def rows_of(server, route, limit, offset):
    answer = server.get(f"/api/{route}{'&' if '?' in route else '?'}limit={limit}&offset={offset}")
    return answer.json()["rows"]


@pytest.mark.parametrize(
    "route",
    [
        *(f"words?length=3&sort={sort}" for sort in ("common", "length", "alphabet", "score")),
        *(f"words?regex=^qu&sort={sort}" for sort in ("common", "length", "alphabet", "score")),
        "sets?lexicon=english-huge",
        "sets?shape=2x4&min_zipf=5.3",
        "sets?shape=2x4&min_zipf=5.6&min_letters=7",
        "sets/best?shape=2x3&min_zipf=5.3",
        "sets/stats?shape=2x4&min_zipf=5",
        "sets/stats?by=unused&shape=2x4&min_zipf=5",
        "sets/shapes",
        "blind/openings",
        "blind/rank?board=_____&draw=a",
        "blind/compare",
        "blind/games",
        "cipher/show?puzzle=slot-machine",
        "cipher/rows?puzzle=slot-machine",
        "lexicons",
        "info",
        "schema",
        "schema/columns",
    ],
)
def test_pages_make_up_the_whole(server, route):
    whole = rows_of(server, route, limit=3000, offset=0)
    size = len(whole) // 4 + 1
    pages = [
        rows_of(server, route, limit=size, offset=offset) for offset in range(0, len(whole) + size, size)
    ]
    assert 1 < len(whole) < 3000
    assert [row for page in pages for row in page] == whole


def test_the_whole_of_a_query_is_one_answer(server):
    query = {"q": "SELECT range AS n FROM range($most) ORDER BY random()", "parameters": {"most": 25_000}}
    answer = server.post("/api/sql/whole", json=query).json()
    assert (sorted(row["n"] for row in answer["rows"]), answer["truncated"]) == (list(range(25_000)), False)


def test_the_whole_of_a_query_is_cut_at_its_bytes(server):
    answer = server.post(
        "/api/sql/whole", json={"q": "SELECT repeat('x', 999000) AS x FROM range(120)"}
    ).json()
    assert (len(answer["rows"]), answer["truncated"]) == (100, True)
