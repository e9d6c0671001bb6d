"""Many clients posting the largest batches, while another looks up moves."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx
import psutil

from benchmarks.harness import LETTERBASE, Bench, duration, report, seconds
from benchmarks.servers import serving
from letterbase.server.settings import MAX_ROWS

_SECONDS = 15


def measure(bench: Bench) -> None:
    chance, board = random.Random(1), ",".join(["_"] * 9 + ["{}"] + ["_"] * 10)
    positions = [
        {"board": board.format(chance.randint(1, 500)), "draw": chance.randint(501, 1000)}
        for _ in range(MAX_ROWS)
    ]
    body = json.dumps({"game": "twenty", "positions": positions}).encode()
    for clients in (20, 44):
        with (
            serving(bench, LETTERBASE, "serve") as (url, server),
            httpx.Client(base_url=url, timeout=60, trust_env=False) as client,
            ThreadPoolExecutor(clients) as threads,
        ):
            posting = [threads.submit(_post_for_a_while, client, body) for _ in range(clients)]
            lookups, megabytes = [], []
            while not all(each.done() for each in posting):
                for route in ("blind/best?board=___ux&draw=e", "health"):
                    lookups.append(seconds(partial(client.get, f"/api/{route}")))
                megabytes.append(_megabytes(psutil.Process(server.pid)))
                time.sleep(0.1)
            answers = [answer for each in posting for answer in each.result()]
            report(
                f"{clients} clients, 10,000 moves of twenty a request",
                f"statuses {dict(Counter(status for status, _ in answers))}; "
                f"slowest answer {duration(max(elapsed for _, elapsed in answers))}; "
                f"slowest lookup {duration(max(lookups))}; {max(megabytes):.0f} MB with its workers",
            )


def _post_for_a_while(client: httpx.Client, body: bytes) -> list[tuple[int, float]]:
    answers, end = [], time.perf_counter() + _SECONDS
    while (started := time.perf_counter()) < end:
        response = client.post("/api/blind/batch", content=body, headers={"content-type": "application/json"})
        answers.append((response.status_code, time.perf_counter() - started))
        time.sleep(int(response.headers.get("retry-after", 0)))
    return answers


def _megabytes(server: psutil.Process) -> float:
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6
