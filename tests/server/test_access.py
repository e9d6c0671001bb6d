"""What needs the token, and which hosts are answered."""

import shutil

import httpx
import psutil
import pytest
from starlette.testclient import TestClient
from support import change_directly, serving, unpacked_fixture

from letterbase.server.access import digest_of
from letterbase.server.app import create_app
from letterbase.server.settings import ServerOptions

USERS_OBJECTS = """
CREATE TABLE private_players AS SELECT 'private_ann' AS private_name;
CREATE VIEW private_view AS FROM private_players;
CREATE MACRO private_macro(a) AS a;
CREATE MACRO words(private_argument) AS 1;
CREATE TABLE alphagram (private_column INTEGER);
CREATE SCHEMA mine; CREATE MACRO mine.blind_rank(private_elsewhere) AS TABLE SELECT 1;
ALTER TABLE words ADD COLUMN private_mark INTEGER;
ALTER TABLE evolution_runs ADD COLUMN private_note VARCHAR
"""
PLAYERS = "/api/sql?q=FROM private_players"


@pytest.fixture(scope="module")
def path(small_original, tmp_path_factory):
    path = shutil.copy(small_original, tmp_path_factory.mktemp("private_folder") / "a.duckdb")
    change_directly(path, USERS_OBJECTS)
    return path


@pytest.fixture(scope="module")
def owner(path):
    with serving(path, "--workers", "2") as client:
        yield client


@pytest.fixture
def visitor(owner):
    with httpx.Client(base_url=owner.base_url, timeout=60, trust_env=False) as client:
        yield client


def in_process(path, address="127.0.0.1", **options):
    return TestClient(
        create_app(ServerOptions(address, **options).settings(str(path))), "http://localhost:8000"
    )


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer wrong", "Basic {}", "Bearer {}x"])
def test_sql_is_refused_without_the_token(owner, visitor, sent):
    visitor.headers["authorization"] = sent.format(owner.token)
    posted = [
        visitor.post(url, json={"q": "SELECT 1"}) for url in ("/api/sql", "/api/sql/", "/api/sql/whole")
    ]
    for answer in (visitor.get(PLAYERS), *posted):
        assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")
        assert "Authorization: Bearer" in answer.json()["error"]
    assert visitor.get("/api/lexicons").is_success


def test_every_worker_knows_the_token_and_no_process_shows_it(owner):
    assert owner.get(PLAYERS).json()["rows"] == [{"private_name": "private_ann"}]
    for _ in range(20):
        assert owner.get("/api/health", headers={"connection": "close"}).json()["rows"][0]["owner"]
    server = psutil.Process(owner.server.pid)
    for process in (server, *server.children(recursive=True)):
        assert owner.token not in f"{process.cmdline()} {process.environ()}"
        assert digest_of(owner.token.encode()) not in f"{process.cmdline()}"


def test_no_route_tells_a_visitor_of_the_users_objects_or_the_path(owner, visitor):
    paths = visitor.get("/openapi.json").json()["paths"]
    for url in ("/openapi.json", *(url for url, methods in paths.items() if "get" in methods)):
        assert "private_" not in visitor.get(url).text, url
    told = "".join(owner.get(f"/api/{route}").text for route in ("schema", "schema/columns", "info"))
    for name in ("players", "view", "macro", "argument", "column", "elsewhere", "mark", "note", "folder"):
        assert f"private_{name}" in told


def test_a_visitor_is_shown_all_of_our_schema(kb, visitor):
    assert kb.catalog.definitions(own=False) == kb.catalog.definitions()
    assert [(row["relation"], row["name"]) for row in visitor.get("/api/schema/columns").json()["rows"]] == [
        (column.relation, column.name) for column in kb.catalog.columns()
    ]


@pytest.mark.parametrize("format", [1, 2])
def test_an_older_file_keeps_the_users_objects_to_itself_too(format, tmp_path):
    with in_process(unpacked_fixture(format, tmp_path)) as client:
        for route in ("schema", "schema/columns"):
            text = client.get(f"/api/{route}").text
            assert ("five_word_sets" in text, "my_notes" in text) == (True, False)


def test_a_tag_does_not_carry_over_between_owner_and_visitor(owner, visitor):
    for one, other in ((owner, visitor), (visitor, owner)):
        tag = {"if-none-match": one.get("/api/schema").headers["etag"]}
        assert [client.get("/api/schema", headers=tag).status_code for client in (one, other)] == [304, 200]


def test_the_token_is_fresh_unless_the_environment_has_one(owner, server, small, cli, monkeypatch):
    assert owner.token != server.token
    monkeypatch.setenv("LETTERBASE_TOKEN", "a-token-that-outlasts-restarts")
    with serving(small) as client:
        assert client.token == "a-token-that-outlasts-restarts"
        assert client.get("/api/health").json()["rows"][0]["owner"]
    monkeypatch.setenv("LETTERBASE_TOKEN", "short")
    assert "16 or more characters" in cli("serve", "--port", 0, db=small).err


@pytest.mark.parametrize(
    ("address", "options", "hosts"),
    [
        ("127.0.0.1", {}, {"localhost:8000": False, "a.example": False, "a.example:8000": "refused"}),
        ("0.0.0.0", {}, {"localhost:8000": False, "a.example:8000": False}),
        (
            "127.0.0.1",
            {"allow_sql": True},
            {
                "localhost:8000": True,
                "[::1]:80": True,
                "localhost.example": False,
                "a.example:8000": "refused",
            },
        ),
        ("0.0.0.0", {"allow_sql": True}, {"192.0.2.1:8000": True, "a.example:8000": False}),
        ("127.0.0.1", {"allow_host": ["a.example"]}, {"a.example:8000": False, "b.example:8000": "refused"}),
        (
            "127.0.0.1",
            {"allow_sql": True, "allow_host": ["A.example"]},
            {"a.example": True, "a.EXAMPLE.:8000": True, "b.example": False},
        ),
    ],
)
def test_who_is_the_owner_without_a_token(small, address, options, hosts):
    with in_process(small, address, **options) as client:
        answers = {host: client.get("/api/health", headers={"host": host}) for host in hosts}
    assert hosts == {
        host: "refused" if answer.status_code == 400 else answer.json()["rows"][0]["owner"]
        for host, answer in answers.items()
    }


def test_allow_sql_waives_the_token_and_says_where_it_does_not(path, cli):
    with in_process(path, allow_sql=True) as client:
        assert "private_ann" in client.get(PLAYERS).text
        answer = client.get(PLAYERS, headers={"host": "a.example"})
    assert (answer.status_code, "only under the host names" in answer.text) == (401, True)
    assert "no scheme or port" in cli("serve", "--allow-host", "https://a.example", db=path).err


def test_cors_is_off_but_for_the_origins_that_are_named(server, small):
    def allowed(client, origin):
        asking = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}
        answer = client.options("/api/sql", headers={"origin": origin, **asking})
        return answer.is_success and answer.headers["access-control-allow-origin"] == origin

    assert not allowed(server, "https://app.example")
    with in_process(small, cors=["https://app.example/"]) as client:
        assert [allowed(client, f"https://{name}.example") for name in ("app", "other")] == [True, False]
