"""The server on Windows."""

import subprocess
import sys

import pytest
from support import serving

from letterbase.builders import add_lexicon

ENDLESS = "SELECT count(*) FROM range(10000000000000) WHERE hash(range) = 1"
HUGE = "SELECT length(repeat('x', 1500000000 + range)) FROM range(2)"
CONFINED = """
import ctypes, sys, time
from letterbase.server.worker import confine
confine(100 << 20, int(sys.argv[1]))
held = b"x" * (50 << 20)
print(ctypes.windll.kernel32.GetPriorityClass(ctypes.c_void_p(-1)), flush=True)
held = b"x" * int(input())
time.sleep(120)
"""


@pytest.mark.parametrize(
    ("workers", "seconds", "query", "limit"),
    [("1", "60", HUGE, "more memory"), ("2", "5", ENDLESS, "time limit")],
    ids=["one", "two"],
)
def test_the_server_keeps_its_limits_and_follows_writes(small, seven_words, workers, seconds, query, limit):
    def sql(statement):
        return client.post("/api/sql", json={"q": statement})

    def counts():
        listed = client.get("/api/lexicons", headers={"Connection": "close"}).json()["rows"]
        return len(listed), sql("SELECT count(*) AS n FROM lexicons").json()["rows"][0]["n"]

    with serving(small, "--workers", workers, "--sql-seconds", seconds) as client:
        assert counts() == (1, 1)
        for count, name in enumerate("ab", 2):
            add_lexicon(seven_words, name, path=small)
            assert {counts() for _ in range(4)} == {(count, count)}
        refused = sql(query)
        assert (refused.status_code, limit in refused.text) == (400, True), refused.text
        assert "other files" in sql(f"FROM read_text('{seven_words}')").text
        assert counts() == (3, 3)
        types = [
            client.get(path).headers["content-type"]
            for path in ("/", "/static/page.js", "/static/common/frame.css")
        ]
        assert [kind.partition(";")[0] for kind in types] == ["text/html", "text/javascript", "text/css"]


@pytest.mark.parametrize("cause", ["memory", "parent"])
def test_a_worker_yields_and_ends_past_its_memory_or_with_its_parent(cause):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], **pipes) as parent,
        subprocess.Popen([sys.executable, "-c", CONFINED, str(parent.pid)], **pipes) as worker,
    ):
        assert int(worker.stdout.readline()) == subprocess.BELOW_NORMAL_PRIORITY_CLASS
        with pytest.raises(subprocess.TimeoutExpired):
            worker.wait(0.2)
        if cause == "parent":
            parent.kill()
        worker.communicate(b"%d\n" % (200 << 20 if cause == "memory" else 1), timeout=60)
        parent.kill()
    assert worker.returncode == 1
