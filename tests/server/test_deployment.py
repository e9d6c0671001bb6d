"""The docs' examples for gunicorn and nginx, and ordinary clients, under the real programs."""

import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from string import ascii_lowercase

import httpx
import pytest
from pages import blocks
from support import ROOT, require, run_process, serving, wait_until

PAGE = ROOT / "docs" / "backend.md"
POST_IN_JAVA = """
import java.net.URI;
import java.net.http.*;

class Post {
    public static void main(String[] given) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(given[0])).header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(given[1])).build();
        var client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        System.out.println(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }
}
"""


@pytest.fixture
def address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()


@contextmanager
def running(command, address, **options):
    def listens():
        assert process.poll() is None, process.stderr.read()
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            wait_until(listens)
            with httpx.Client(
                base_url="http://{}:{}".format(*address), timeout=60, trust_env=False
            ) as client:
                yield client
        finally:
            process.terminate()
            log = process.communicate(timeout=60)[1]
    assert (process.returncode, "ERROR" in log, "SIGSEGV" in log) == (0, False, False), log


def test_gunicorn_forks_a_preloaded_knowledge_base(kb, tmp_path, address):
    [program] = [block for block in blocks(PAGE, "python") if block.startswith("# app.py")]
    [command] = [block.split() for block in blocks(PAGE, "sh") if block.startswith("gunicorn")]
    (tmp_path / "app.py").write_text(program)
    # Workers come and go, and a bad board sends each to SQL.
    command = [sys.executable, "-m", *command, "--bind", "{}:{}".format(*address), "--max-requests", "20"]
    environment = os.environ | {"LETTERBASE_DB": str(kb.path), "HOME": str(tmp_path)}
    with running(command, address, cwd=tmp_path, env=environment) as client, ThreadPoolExecutor(4) as threads:

        def ask(draw):
            good, bad = (retried(client, f"/?board={board}&draw={draw}") for board in ("_____", "__"))
            return good.json()["best_slot"], bad.status_code

        assert list(threads.map(ask, ascii_lowercase)) == [
            (move.best_slot, 400) for move in kb.blind.openings()
        ]


def retried(client, url):
    """A worker that has served its share drops the connections that it had accepted."""
    try:
        return client.get(url, headers={"connection": "close"})
    except httpx.TransportError:
        return client.get(url, headers={"connection": "close"})


def test_nginx_passes_on_all_and_sql_only_with_the_token(small, tmp_path, address):
    nginx = require(shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"), "nginx")
    with serving(small) as direct:
        [site] = blocks(PAGE, "nginx")
        site = site.replace("listen 80", "listen {}:{}".format(*address)).replace(
            ":8000", f":{direct.base_url.port}"
        )
        folders = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {folders} {site} }}"
        )
        with running([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], address) as client:
            client.headers["host"] = "puzzles.example"
            assert client.get("/api/words/check?lexicon=seven&word=fjord").json()["rows"][0]["found"]
            urls = ("/", "/api/words/?lexicon=seven&limit=1", "/api/sql?q=SELECT 1")
            assert [client.get(url).status_code for url in urls] == [200, 200, 401]
            client.headers["authorization"] = f"Bearer {direct.token}"
            assert [client.get(url).status_code for url in urls] == [200, 200, 200]


def test_curl_offering_http2_posts_its_body(server):
    command = [require(shutil.which("curl"), "curl"), "--http2", "--noproxy", "*", "-s"]
    url, body = server.base_url.join("/api/words/check"), json.dumps({"words": ["cat"] * 10_000})
    assert len(run_process(url, "--json", body, command=command).rows["rows"]) == 10_000


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
def test_javas_default_client_posts_its_body(server, tmp_path):
    (source := tmp_path / "Post.java").write_text(POST_IN_JAVA)
    answer = run_process(
        source, server.base_url.join("/api/words/check"), '{"words": ["cat"]}', command=["java"]
    )
    assert answer.rows["rows"] == [{"word": "cat", "found": True}]
