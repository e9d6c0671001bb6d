"""The best-move route under wrk with 50 connections on loopback, each time across a forced rebuild."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.harness import LETTERBASE, Bench, report, run, skip

_SECONDS = 25


def measure(bench: Bench) -> None:
    if not shutil.which("wrk"):
        return skip("load", "wrk")
    bare = (sys.executable, "-m", "uvicorn", "benchmarks.minimal_server:app", "--log-level", "warning")
    theirs, ours = (
        _load(bench, "bare FastAPI route", *bare),
        _load(bench, "letterbase serve", LETTERBASE, "serve"),
    )
    return report("requests a second, as a ratio", f"{ours / theirs:.2f}")


def _load(bench: Bench, name: str, *command: object) -> float:
    with _server(bench, *command) as port:
        url = f"http://127.0.0.1:{port}/api/blind/best?board=___ux&draw=e"
        with subprocess.Popen(
            ["wrk", "-t1", "-c50", f"-d{_SECONDS}s", "--latency", url], stdout=subprocess.PIPE, text=True
        ) as wrk:
            run(LETTERBASE, "build", "--force", "--db", bench.db)
            assert wrk.poll() is None, "the rebuild outlasted the load"
            printed = wrk.communicate()[0]
    figures = dict(re.findall(r"(50%|99%|Requests/sec:) +(\S+)", printed))
    errors = "; ".join(re.findall(r"(?:Socket errors|Non-2xx).*", printed)) or "no errors"
    report(
        name,
        f"{float(figures['Requests/sec:']):.0f} a second; "
        f"p50 {figures['50%']}; p99 {figures['99%']}; {errors}",
    )
    return float(figures["Requests/sec:"])


@contextmanager
def _server(bench: Bench, *command: object) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*map(str, command), "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(
        arguments, env=os.environ | {"LETTERBASE_DB": str(bench.db)}, stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(300):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()
