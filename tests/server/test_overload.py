"""Too much work, clients that leave, and servers that are stopped."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPResponse
from urllib.parse import quote

import psutil
import pytest
from starlette.testclient import TestClient
from support import ENDLESS, serving, wait_until

from letterbase.query import KnowledgeBase
from letterbase.query.blind.questions import Blind
from letterbase.server.app import create_app
from letterbase.server.settings import Settings

QUEUES = Settings("").queues


def sent(client, request):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


def endless_query(client):
    headers = f"Host: localhost\nAuthorization: Bearer {client.token}"
    return sent(client, f"GET /api/sql?q={quote(ENDLESS)} HTTP/1.1\n{headers}\n\n")


def response_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def descendants(client):
    return psutil.Process(client.server.pid).children(recursive=True)


def is_working(process):
    """Whether it is past starting up, at which a worker lowers its priority."""
    with suppress(psutil.NoSuchProcess):
        return process.nice() > psutil.Process().nice() and process.status() != psutil.STATUS_ZOMBIE
    return False


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_busy_sql_turns_callers_away_and_blocks_no_other_route(small):
    callers = QUEUES["sql"].running + QUEUES["sql"].waiting + 1
    with ThreadPoolExecutor(callers) as threads, serving(small, "--sql-seconds", "8") as client:
        queries = [threads.submit(client.get, "/api/sql", params={"q": ENDLESS}) for _ in range(callers)]
        assert next(as_completed(queries)).result().status_code == 503
        assert client.get("/api/lexicons").is_success
        assert sum(query.done() for query in queries) == 1
        # Two ran to their limit. The rest did not wait for a turn that would have come too late.
        answers = sorted(
            (query.result().status_code, query.result().headers.get("retry-after")) for query in queries
        )
        assert answers == [(400, None)] * 2 + [(503, "2")] * (callers - 2)


def test_a_refusal_reaches_a_client_that_is_still_sending(small):
    start = "POST /api/words/check HTTP/1.1\nHost: localhost\nConnection: close\nContent-Length: 900000\n\n{"
    with serving(small) as client, ExitStack() as open_connections:
        for _ in range(QUEUES["batch"].running + QUEUES["batch"].waiting):
            open_connections.enter_context(sent(client, start))
        wait_until(lambda: client.post("/api/words/check", json={"words": []}).status_code == 503)
        for rest in (b"", b" " * 899_999):
            connection = open_connections.enter_context(sent(client, start))
            connection.sendall(rest)
            response = response_on(connection)
            assert (response.status, response.getheader("retry-after")) == (503, "2")
            assert "busy" in json.load(response)["error"]


def test_the_queries_of_clients_that_hung_up_are_dropped(small):
    with serving(small, "--sql-seconds", "3600") as client:
        with ExitStack() as open_connections:
            for _ in range(10):
                open_connections.enter_context(endless_query(client))
            wait_until(lambda: sum(map(is_working, descendants(client))) == 2)
        assert client.get("/api/sql?q=SELECT 1 AS n").json()["rows"] == [{"n": 1}]


@pytest.mark.parametrize(("ending", "workers"), [("terminate", 1), ("kill", 1), ("kill", 2)])
def test_nothing_outlives_the_server(small, ending, workers):
    with (
        serving(small, "--sql-seconds", "3600", "--workers", str(workers)) as client,
        endless_query(client) as query,
    ):
        wait_until(lambda: any(map(is_working, descendants(client))))
        processes = [psutil.Process(client.server.pid), *descendants(client)]
        getattr(client.server, ending)()
        wait_until(lambda: all(map(has_ended, processes)))
        if ending == "terminate":
            assert response_on(query).status == 503


def test_health_fails_while_the_file_is_gone_or_unreadable(small, tmp_path):
    with TestClient(create_app(Settings(str(small))), "http://localhost") as client:

        def statuses():
            return [client.get(f"/api/{route}").status_code for route in ("health", "lexicons")]

        kept = small.rename(tmp_path / "kept")
        assert statuses() == [503, 200]
        small.write_text("junk")
        assert statuses() == [503, 200]
        kept.replace(small)
        assert statuses() == [200, 200]


def test_running_out_of_memory_is_not_the_callers_fault(small, monkeypatch):
    def exhausting(kb):
        kb._snapshot().fetch("SELECT list(range) FROM range(100000000)")

    monkeypatch.setattr(Blind.games.declaration, "checked", exhausting)
    monkeypatch.setattr(
        "letterbase.server.backend.KnowledgeBase", partial(KnowledgeBase, settings={"memory_limit": "20MB"})
    )
    with TestClient(create_app(Settings(str(small))), "http://localhost") as client:
        answer = client.get("/api/blind/games")
    assert (answer.status_code, answer.headers["retry-after"]) == (503, "2")
    assert "out of memory" in answer.text


def test_no_sql_holds_on_loopback(small, cli):
    with serving(small, "--no-sql") as client:
        assert client.get("/api/sql?q=SELECT 1").status_code == 403
        assert client.post("/api/sql", json={"q": "SELECT 1"}).status_code == 403
        assert client.get("/api/health").json()["rows"][0]["sql"] is False
    assert "--allow-sql and --no-sql" in cli("serve", "--no-sql", "--allow-sql", db=small).err
