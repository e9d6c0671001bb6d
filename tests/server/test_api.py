"""The HTTP API, on real servers."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient
from support import ENDLESS, SLOT_MACHINE, run_process, serving

from letterbase.builders import add_lexicon
from letterbase.db.messages import option
from letterbase.query import KnowledgeBase
from letterbase.server.app import create_app
from letterbase.server.queues import Queue
from letterbase.server.routes import all_routes
from letterbase.server.settings import Settings


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("blind/rank?board=___ux&draw=e", "blind rank ___ux e"),
        ("blind/best?board=abu__&draw=x", "blind best abu__ x"),
        ("blind/odds?game=twenty", "blind odds --game twenty"),
        ("blind/openings", "blind openings"),
        ("blind/review?moves=e:2,t:5", "blind review e:2 t:5"),
        ("blind/compare?opening=a-m,_,_,_,n-z", "blind compare --opening a-m,_,_,_,n-z"),
        ("blind/games", "blind list"),
        ("lexicons", "lexicon list"),
        (
            "words?wildcard=f???d&no_repeats=true&disjoint_from=ease",
            "words --wildcard f???d --no-repeats --disjoint-from ease",
        ),
        ("words?subanagram=quiz?&sort=score", "words --subanagram quiz? --sort score"),
        ("words?anagram=listen&sort=alphabet", "words --anagram listen --sort alphabet"),
        ("words/count?length=5", "words --length 5 --count"),
        ("words/check?word=Cat&word=catt", "lexicon check Cat catt"),
        ("sets?lexicon=english-huge&with=waltz", "sets list --lexicon english-huge --with waltz"),
        ("sets?shape=3x7&merge_anagrams=true", "sets list --shape 3x7 --merge-anagrams"),
        ("sets/count?shape=4x5&min_zipf=3", "sets count --shape 4x5 --min-zipf 3"),
        ("sets/runs", "sets runs"),
        ("cipher/list", "cipher list"),
        ("cipher/show?puzzle=slot-machine", "cipher show slot-machine"),
        ("cipher/rows?puzzle=slot-machine", "cipher show slot-machine --rows"),
        ("schema", "schema"),
        ("sql?q=SELECT(2**70)::HUGEINT%2B$n&n=1", "sql SELECT(2**70)::HUGEINT+$n -p n=1"),
    ],
)
def test_rows_equal_the_clis(server, cli, route, command):
    answer = server.get(f"/api/{route}").json()
    assert (answer["rows"], answer["truncated"]) == (cli(*command.split(), "--format", "json").rows, False)
    as_csv = server.get(f"/api/{route}{'&' if '?' in route else '?'}format=csv")
    assert as_csv.text == cli(*command.split(), "--format", "csv").out
    assert as_csv.headers["content-type"].startswith("text/csv")


@pytest.mark.parametrize("route", ["odds", "openings", "compare"])
def test_odds_that_are_not_exact_say_so(server, route):
    exact, bounded = (
        server.get(f"/api/blind/{route}?game={game}").json() for game in ("letters", "twenty-repeats")
    )
    assert (exact["notes"], "too large to solve exactly" in bounded["notes"][0]) == ([], True)


def test_a_batch_and_a_posted_cipher(server, cli):
    positions = [{"board": "_____", "draw": draw} for draw in "zam"]
    assert [
        row["best_slot"]
        for row in server.post("/api/blind/batch", json={"positions": positions}).json()["rows"]
    ] == [5, 1, 3]
    answer = server.post("/api/cipher/solve", json={"text": SLOT_MACHINE}).json()
    assert (answer["kind"], answer["rows"]) == (
        "rows",
        cli("cipher", "show", "slot-machine", "--format", "json").rows,
    )
    assert len(server.get("/api/cipher/list").json()["rows"]) == 1


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("blind/rank?board=__&draw=e", None, 400, "2 slots"),
        ("blind/rank?board=_____", None, 422, "draw"),
        ("blind/best?board=_____&draw=a&game=chess", None, 404, "chess"),
        ("words?lexicon=nope", None, 404, "nope"),
        ("words?lenght=5", None, 422, "lenght"),
        ("blind/odds?gmae=twenty", None, 422, "gmae"),
        ("words?length=3&length=4", None, 422, "more than once"),
        ("sql?q=FROM blind_openings&offset=5", None, 422, "offset"),
        ("words?limit=10001", None, 422, "limit"),
        ("sets?shape=banana", None, 400, "not a shape"),
        ("sets/runs/7", None, 404, "no run"),
        ("cipher/show?puzzle=nope", None, 404, "nope"),
        ("nothing", None, 404, "Not Found"),
        (
            "blind/batch",
            {"positions": [{"board": "_____", "draw": "a"}, {"board": "x", "draw": "a"}]},
            400,
            "Position 2",
        ),
        ("blind/batch", {"positions": [{"board": "_____", "draw": "a"}] * 10_001}, 422, "10,000"),
        ("cipher/solve", {"text": "a " * 250_001}, 422, "500,000"),
        ("cipher/solve", {"text": "a" * 1_000_001}, 413, "limit"),
        ("cipher/solve", {"text": "1 2", "givens": {"3": "a"}}, 400, "no symbol"),
        ("sql", {"q": " " * 20_001}, 422, "20,000"),
        ("sql?q=SELEKT", None, 400, "Error"),
        ("sql", {"q": "SELECT '語',\r\n\t'é', nothing"}, 400, "(line 2, column 7)"),
        ("sql", {"q": f"SELECT {'1 + ' * 100}nothing{' + 1' * 100}"}, 400, "(line 1, column 408)"),
        ("cipher/read", {"file": "AAAA", "name": "a.bin"}, 400, "a.bin"),
        ("cipher/read", {"file": "A"}, 422, "file"),
        ("cipher/read?puzzle=nothing", None, 404, "'nothing'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_has_a_status_and_a_cause(server, route, body, status, cause):
    answer = server.request("POST" if body else "GET", f"/api/{route}", json=body)
    assert (answer.status_code, list(answer.json())) == (status, ["error", "code", "field"])
    assert cause in answer.json()["error"]


LABELS = {"letterbase-wording": "labels"}


@pytest.mark.parametrize(
    ("route", "said"),
    [
        ("sets?min_letters=40", "The shape 5x5 has only 25 letters. Lower “Different letters”."),
        (
            "words?lexicon=a. `letterbase b",
            "The file has no word list 'a. `letterbase b'. It has 'english', 'english-huge'.",
        ),
    ],
)
def test_a_form_is_told_its_labels_and_no_command(server, route, said):
    assert server.get(f"/api/{route}", headers=LABELS).json()["error"] == said


def test_a_form_is_not_advised_to_set_what_it_lacks():
    message = f"It is odd. Name it with {option('encoding')}. Or use {option('min_letters', 3)}."
    assert all_routes()["sets"].labelled(message) == "It is odd. Or use “Different letters: 3”."


def test_each_wording_has_its_own_tag(server):
    plain = server.get("/api/sets?without_letters=w")
    labelled = server.get(plain.url, headers=LABELS | {"if-none-match": plain.headers["etag"]})
    assert "`without_letters`" in plain.json()["notes"][0]
    assert "“Without letters”" in labelled.json()["notes"][0]


def test_every_route_is_described_with_typed_rows(server):
    description = server.get("/openapi.json").json()
    operations = [operation for path in description["paths"].values() for operation in path.values()]
    assert len(operations) > 20
    for operation in operations:
        model = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].rpartition(
            "/"
        )[2]
        assert operation["description"]
        assert {"rows", "truncated"} <= description["components"]["schemas"][model]["properties"].keys()


@pytest.mark.parametrize(
    "statement",
    [
        "FROM read_text('{0}/mine.txt')",
        "FROM glob('{0}/*')",
        "COPY meta TO '{0}/out'",
        "WITH x AS (COPY meta TO '{0}/out') SELECT 1",
        "EXPLAIN ANALYZE COPY meta TO '{0}/out'",
        "ATTACH '{0}/out'",
        "LOAD '{0}/mine.txt'",
        "SET lock_configuration = false",
        "DROP TABLE words",
        "SELECT 1; SELECT 2",
    ],
)
def test_sql_touches_no_file(server, tmp_path, statement):
    (tmp_path / "mine.txt").write_text("private")
    answer = server.get("/api/sql", params={"q": statement.format(tmp_path)})
    assert (answer.status_code, [file.name for file in tmp_path.iterdir()]) == (400, ["mine.txt"])


@pytest.mark.parametrize("statement", [ENDLESS, "SELECT repeat('x', 2000000000)", "SELECT range(300000000)"])
def test_sql_past_time_or_memory_is_stopped_and_the_next_one_runs(server, statement):
    answer = server.get("/api/sql", params={"q": statement})
    assert answer.status_code == 400
    assert "time limit" in answer.text or "memory" in answer.text.lower()
    assert server.post("/api/sql", json={"q": "SELECT len($a) AS n", "parameters": {"a": [1, 2]}}).json()[
        "rows"
    ] == [{"n": 2}]


def test_sql_is_cut_at_rows_and_bytes(server):
    many, wide = (
        server.get("/api/sql", params={"q": q})
        for q in ("FROM blind_moves", "SELECT repeat('x', 1000000) FROM range(9)")
    )
    assert [(len(answer.json()["rows"]), answer.json()["truncated"]) for answer in (many, wide)] == [
        (1000, True),
        (4, True),
    ]


@pytest.mark.parametrize("route", ["words?lexicon=seven&anagram=fdorj", "words/check?lexicon=seven&word=a"])
def test_a_lookup_waits_in_no_queue_also_after_a_write(small, seven_words, route, monkeypatch):
    monkeypatch.delattr(Queue, "place")
    with TestClient(create_app(Settings(str(small))), "http://localhost") as client:
        assert len(client.get(f"/api/{route}").json()["rows"]) == 1
        add_lexicon(seven_words, "newer", path=small)
        assert len(client.get(f"/api/{route}").json()["rows"]) == 1


def test_lookups_go_on_while_a_new_file_is_opened(small, seven_words, monkeypatch):
    opening, may_open, refresh = threading.Event(), threading.Event(), KnowledgeBase.refresh
    monkeypatch.setattr(KnowledgeBase, "refresh", lambda kb: (opening.set(), may_open.wait(60), refresh(kb)))
    with (
        TestClient(create_app(Settings(str(small))), "http://localhost") as client,
        ThreadPoolExecutor() as threads,
    ):
        add_lexicon(seven_words, "newer", path=small)
        waiting = [threads.submit(client.get, "/api/words/check?lexicon=newer&word=fjord") for _ in range(2)]
        assert opening.wait(60)
        assert client.get("/api/words/check?lexicon=seven&word=fjord").is_success
        assert not any(each.done() for each in waiting)
        may_open.set()
        assert [each.result().status_code for each in waiting] == [200, 200]


def test_a_rebuild_is_served_at_once_with_no_failed_request(copy, seven_words, tmp_path):
    done = threading.Event()
    with serving(copy, "--workers", "2") as client, ThreadPoolExecutor(2) as threads:

        def ask_throughout(route):
            return {client.get(route).status_code for _ in iter(lambda: done.wait(0.01), True)}

        tag = {"if-none-match": client.get("/api/lexicons").headers["etag"]}
        assert client.get("/api/lexicons", headers=tag).status_code == 304
        askers = [
            threads.submit(ask_throughout, route)
            for route in ("/api/blind/best?board=_____&draw=a", "/api/sets")
        ]
        written = run_process("lexicon", "add", seven_words, "--name", "seven", "--db", copy)
        done.set()
        assert (written.code, [asker.result() for asker in askers]) == (0, [{200}, {200}])
        for route, rows in (("lexicons", 3), ("words?lexicon=seven", 7), ("sql?q=FROM lexicons", 3)):
            assert len(client.get(f"/api/{route}", headers=tag).json()["rows"]) == rows
        shutil.move(shutil.copy(seven_words, tmp_path / "junk"), copy)
        assert len(client.get("/api/lexicons").json()["rows"]) == 3
