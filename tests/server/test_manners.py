"""HEAD, preconditions and the like, as RFC 9110 has them; and CSV."""

import csv
import json
import socket
import time
from http.client import HTTPResponse
from importlib.metadata import version

import pytest

BEST = "/api/blind/best?board=___ux&draw=e"
READABLE = [BEST, "/api/sets", "/api/sql?q=SELECT 1", "/api/health", "/", "/static/page.js", "/openapi.json"]


@pytest.mark.parametrize("url", [*READABLE, "/api/words?lexicon=nope", "/nothing"])
def test_head_is_get_without_the_body(server, url):
    head, get = server.head(url), server.get(url)
    del head.headers["date"], get.headers["date"]
    assert (head.status_code, head.headers, head.content) == (get.status_code, get.headers, b"")
    assert int(head.headers["content-length"]) == len(get.content)


@pytest.mark.parametrize("url", READABLE)
def test_a_star_matches_whatever_is_there(server, url):
    answer = server.get(url, headers={"if-none-match": "*"})
    assert (answer.status_code, answer.content, answer.headers["cache-control"]) == (304, b"", "no-cache")
    assert answer.headers.get("etag") == server.get(url).headers.get("etag")


@pytest.mark.parametrize("url", [BEST, "/"])
@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("if-none-match", "{}", 304),
        ("if-none-match", '"a,b", W/{}', 304),
        ("if-none-match", '"other"', 200),
        ("if-match", "{}", 200),
        ("if-match", "*", 200),
        ("if-match", "W/{}", 412),
    ],
)
def test_tags_are_compared(server, url, header, value, status):
    tag = server.get(url).headers["etag"]
    assert server.get(url, headers={header: value.format(tag)}).status_code == status


def test_an_error_ignores_preconditions_and_a_tag_names_the_release(server):
    tag = server.get(BEST).headers["etag"]
    assert tag.startswith(f'"{version("letterbase")}-')
    for value in ("*", tag):
        assert server.get(BEST + "e", headers={"if-none-match": value}).status_code == 400


@pytest.mark.parametrize(
    ("url", "allowed"),
    [("/api/sql", "GET, HEAD, POST"), ("/api/blind/batch", "POST"), ("/static/page.js", "GET, HEAD")],
)
def test_a_wrong_method_is_told_the_right_ones(server, url, allowed):
    answer = server.put(url)
    assert (answer.status_code, answer.headers["allow"]) == (405, allowed)


@pytest.mark.parametrize("url", ["/api/words/?limit=1", "/api/sets/runs/", "/openapi.json/"])
def test_a_final_slash_is_answered_with_no_redirect(server, url):
    answer = server.get(url)
    assert (answer.status_code, answer.content) == (200, server.get("".join(url.rsplit("/", 1))).content)


@pytest.mark.parametrize("piece", [1000, 7])
@pytest.mark.parametrize(
    "ending",
    ['Content-Length: 17\n\n{"words":["cat"]}', 'Transfer-Encoding: chunked\n\n11\n{"words":["cat"]}\n0\n\n'],
)
def test_an_offer_to_upgrade_is_declined_and_the_body_is_read(server, ending, piece):
    head = "POST /api/words/check HTTP/1.1\nHost: localhost\nContent-Type: application/json\n"
    request = f"{head}Connection: Upgrade\nUpgrade: h2c\n{ending}".replace("\n", "\r\n").encode()
    with socket.create_connection((server.base_url.host, server.base_url.port), timeout=60) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for _ in range(2):
            for start in range(0, len(request), piece):
                connection.sendall(request[start : start + piece])
                time.sleep(0.002)
            (response := HTTPResponse(connection)).begin()
            assert json.load(response)["rows"] == [{"word": "cat", "found": True}]


def test_a_body_must_say_that_it_is_json(server):
    body = b'\xef\xbb\xbf{"words": ["cat"]}'
    statuses = {
        kind: server.post("/api/words/check", content=body, headers={"content-type": kind}).status_code
        for kind in ("application/json; charset=utf-8", "text/plain")
    }
    assert list(statuses.values()) == [200, 422]


@pytest.mark.parametrize("times", [1, 1000])
def test_csv_keeps_text_as_text(server, times):
    answer = server.post("/api/words/check?format=csv", json={"words": ["=1+1", 'a,"b"\n', "Cat"] * times})
    assert list(csv.reader(answer.text.splitlines(keepends=True))) == [
        ["word", "found"],
        *[["'=1+1", "false"], ['a,"b"\n', "false"], ["Cat", "true"]] * times,
    ]


def test_csv_says_in_a_header_that_it_was_cut(server):
    cut, empty = (server.get(f"/api/words?format=csv&limit=2&anagram={rack}") for rack in ("listen", "qqq"))
    assert [answer.headers["letterbase-truncated"] for answer in (cut, empty)] == ["true", "false"]
    assert (cut.text.count("\n"), empty.text) == (3, "word,length,zipf,pattern,alphagram\n")


def test_sql_may_name_a_value_format(server):
    assert server.get("/api/sql?q=SELECT $format AS a&format=csv").json()["rows"] == [{"a": "csv"}]
