"""The hot routes under wrk, with 50 connections on loopback and thousands of different URLs."""

import random
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks.harness import LETTERBASE, Bench, report, run, skip
from benchmarks.servers import serving
from letterbase.query import KnowledgeBase

_URLS = 20_000
_ROUNDS = 3
_SECONDS = 3
_SECONDS_WITH_A_REBUILD = 20
_BARE = (sys.executable, "-m", "uvicorn", "benchmarks.minimal_server:app", "--no-access-log")
_IN_TURN = """
local requests, place = {}, 0
function init(arguments)
    for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
    place = place % #requests + 1
    return requests[place]
end
"""


class _Load(NamedTuple):
    rate: float
    details: str


def measure(bench: Bench) -> None:
    if not shutil.which("wrk"):
        return skip("load", "wrk")
    paths = paths_by_route(bench)
    rebuild = partial(run, LETTERBASE, "build", "--force", "--db", bench.db)
    with serving(bench, *_BARE) as (bare, _), serving(bench, LETTERBASE, "serve") as (ours, _):
        for name, asked in paths.items():
            rounds = [
                (under_load(bench, ours, asked), under_load(bench, bare, paths["blind/best"]))
                for _ in range(_ROUNDS)
            ]
            (rate, details), (baseline, _) = (
                statistics.median_low(side) for side in zip(*rounds, strict=True)
            )
            report(
                name,
                f"{rate:.0f} a second; {details}; bare route {baseline:.0f}; ratio {rate / baseline:.2f}",
            )
        mixed = [path for each in zip(*paths.values(), strict=True) for path in each]
        for name, url, asked in (("all five", ours, mixed), ("the bare route", bare, paths["blind/best"])):
            rate, details = under_load(bench, url, asked, _SECONDS_WITH_A_REBUILD, rebuild)
            report(f"{name}, across build --force", f"{rate:.0f} a second; {details}")
    return None


def paths_by_route(bench: Bench) -> dict[str, list[str]]:
    with KnowledgeBase(bench.db) as kb:
        moves = kb.sql(f"SELECT board, draw FROM blind_moves ORDER BY hash(board, draw) LIMIT {_URLS}")
        words = kb.sql(f"SELECT word FROM words WHERE lexicon = 'english' ORDER BY hash(word) LIMIT {_URLS}")
    chance = random.Random(1)
    return {
        "blind/best": [f"/api/blind/best?board={board}&draw={draw}" for board, draw in moves],
        "blind/rank": [f"/api/blind/rank?board={board}&draw={draw}" for board, draw in moves],
        "blind/best, twenty": [f"/api/blind/best?game=twenty&{_twenty(chance)}" for _ in range(_URLS)],
        "words/check": [f"/api/words/check?word={word}" for (word,) in words],
        "words?anagram=": [f"/api/words?anagram={word[::-1]}" for (word,) in words],
    }


def _twenty(chance: random.Random) -> str:
    draw, *values = chance.sample(range(1, 1001), chance.randint(1, 20))
    placed = dict(zip(sorted(chance.sample(range(20), len(values))), sorted(values), strict=True))
    return f"board={','.join(str(placed.get(slot, '_')) for slot in range(20))}&draw={draw}"


def under_load(
    bench: Bench, url: str, paths: list[str], seconds: int = _SECONDS, meanwhile: Callable[[], object] = tuple
) -> _Load:
    (script := bench.folder / "in_turn.lua").write_text(_IN_TURN)
    (listed := bench.folder / "paths.txt").write_text("\n".join(paths))
    command = ["wrk", "-t1", "-c50", f"-d{seconds}s", "--latency", "-s", str(script), url, "--", str(listed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
        meanwhile()
        assert wrk.poll() is None, "the rebuild outlasted the load"
        printed = wrk.communicate()[0]
    figures = dict(re.findall(r"(50%|99%|Requests/sec:) +(\S+)", printed))
    errors = "; ".join(re.findall(r"(?:Socket errors|Non-2xx).*", printed)) or "no errors"
    return _Load(float(figures["Requests/sec:"]), f"p50 {figures['50%']}; p99 {figures['99%']}; {errors}")
