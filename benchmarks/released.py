"""Beside the last release, whose interpreter is given: warm answers, one-shot commands, and the server."""

import json
import shutil
import statistics
import sys
from functools import partial
from pathlib import Path

from benchmarks import load
from benchmarks.harness import Bench, compare, medians, report, run, skip
from benchmarks.servers import serving

_ROUNDS = 5
# It runs under both releases, and prints the seconds of one call of each question.
_WARM = """
import json, random, sys, time
from letterbase.query import KnowledgeBase
kb = KnowledgeBase(sys.argv[1])
kb.preload()
some = lambda source: list(kb.stream(f"FROM ({source}) row ORDER BY hash(row) LIMIT 30000")[1])
moves = some("SELECT board, draw FROM blind_moves")
words = [word for (word,) in some("SELECT word FROM words WHERE lexicon = 'english'")]
racks = words[:200]
twenty = [(",".join(["_"] * 9 + [str(n)] + ["_"] * 10), str(1001 - n)) for n in range(1, 1001)] * 5
loops = {
    "kb.blind.best": lambda: [kb.blind.best(board, draw) is None for board, draw in moves],
    "kb.blind.rank": lambda: [kb.blind.rank(board, draw) is None for board, draw in moves],
    "kb.blind.odds": lambda: [kb.blind.odds(board) is None for board, _ in moves],
    "kb.blind.best, twenty": lambda: [kb.blind.best(*each, game="twenty") is None for each in twenty],
    "kb.words.has": lambda: [kb.words.has(word) for word in words],
    "kb.words.search(anagram=…)": lambda: [kb.words.search(anagram=word) is None for word in words],
    "kb.words.search(subanagram=…)": lambda: [kb.words.search(subanagram=rack) is None for rack in racks],
}
def seconds(loop):
    started = time.perf_counter()
    calls = len(loop())
    return (time.perf_counter() - started) / calls
print(json.dumps({name: min(seconds(loop) for _ in range(4)) for name, loop in loops.items()}))
"""


def measure(bench: Bench) -> None:
    if bench.released is None:
        return skip("the last release", "--released")
    theirs = bench.folder / "released.duckdb"
    run(bench.released, "-m", "letterbase.cli", "build", "--db", theirs)
    sides: list[tuple[Path, Path]] = [(Path(sys.executable), bench.db), (bench.released, theirs)]

    rounds = [
        [json.loads(run(python, "-P", "-c", _WARM, db)) for python, db in sides] for _ in range(_ROUNDS)
    ]
    for name in rounds[0][0]:
        now, before = (statistics.median(each[name] for each in side) for side in zip(*rounds, strict=True))
        compare(name, now, "last release", before)

    for command in ("--help", "blind rank ___ux e"):
        calls = (
            partial(run, python, "-P", "-m", "letterbase.cli", "--db", db, *command.split())
            for python, db in sides
        )
        now, before = medians(20, *calls)
        compare(f"{command}, whole process", now, "last release", before)

    if not shutil.which("wrk"):
        return skip("the server", "wrk")
    ours, old = ((python, "-P", "-m", "letterbase.cli", "serve", "--db", db) for python, db in sides)
    with serving(bench, *ours) as (our_url, _), serving(bench, *old) as (old_url, _):
        for name, paths in load.paths_by_route(bench).items():
            rates = [
                [load.under_load(bench, url, paths).rate for url in (our_url, old_url)] for _ in range(3)
            ]
            now, before = map(statistics.median, zip(*rates, strict=True))
            report(name, f"{now:.0f} a second; last release {before:.0f}; ratio of times {before / now:.2f}")
    return None
