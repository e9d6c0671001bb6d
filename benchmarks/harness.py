"""What the benchmarks share: their inputs, fair timing, and the report."""

import importlib
import multiprocessing
import os
import shlex
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

LETTERBASE = Path(sys.executable).with_name("letterbase")


@dataclass(frozen=True)
class Bench:
    """`db` is a default build in the scratch `folder`. The other paths are `None` where none was given."""

    folder: Path
    db: Path
    reference: Path | None
    rust: Path | None
    v25: Path | None
    cryptogram_solver: Path | None
    selby: Path | None
    released: Path | None


def failures_of(names: list[str], bench: Bench) -> list[str]:
    """Run each benchmark in a process of its own, so that one's crash does not cost the others' figures."""
    failed = []
    for name in names:
        process = multiprocessing.get_context("fork").Process(target=_measure, args=(name, bench))
        process.start()
        process.join()
        if process.exitcode:
            failed.append(name)
    return failed


def _measure(name: str, bench: Bench) -> None:
    benchmark = importlib.import_module(f"benchmarks.{name}")
    print(f"{name}: {benchmark.__doc__}", flush=True)
    benchmark.measure(bench)


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def medians(rounds: int, *actions: Callable[[], object]) -> list[float]:
    """The median time of each action. They take turns, so that a noisy machine slows them alike."""
    times = [[seconds(action) for action in actions] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def beside_sqlite(keys: list[str], *loops: Callable[[], object]) -> list[float]:
    """The time of one lookup by primary key in an in-memory SQLite table, then of one call of each loop.

    Each loop makes as many calls as there are `keys`.
    """
    with closing(sqlite3.connect(":memory:")) as sqlite:
        sqlite.execute("CREATE TABLE answers (key TEXT PRIMARY KEY, answer) WITHOUT ROWID")
        sqlite.executemany("INSERT OR IGNORE INTO answers VALUES (?, 1)", zip(keys))

        def look_up() -> None:
            for key in keys:
                sqlite.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchall()

        return [elapsed / len(keys) for elapsed in medians(5, look_up, *loops)]


def run(*command: object, stdin: str = "", cwd: Path | None = None) -> str:
    arguments = list(map(str, command))
    done = subprocess.run(arguments, input=stdin, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(arguments)} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def time_and_memory(*command: object) -> tuple[float, float]:
    """The seconds and peak megabytes of one process."""
    # A child inherits its parent's peak, so a small process starts it.
    launcher = (
        "import os, subprocess, sys, time; started = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "import resource; print(time.perf_counter() - started, resource.getrusage(-1).ru_maxrss)"
    )
    elapsed, peak = map(float, run(sys.executable, "-c", launcher, *command).split())
    return elapsed, peak / (1e6 if os.uname().sysname == "Darwin" else 1e6 / 1024)


def duration(value: float) -> str:
    if value < 1e-3:
        return f"{value * 1e6:.3g} µs"
    return f"{value:.2f} s" if value >= 1 else f"{value * 1e3:.3g} ms"


def report(what: str, figure: str) -> None:
    print(f"  {what:<58} {figure}", flush=True)


def compare(what: str, ours: float, baseline: str, theirs: float) -> None:
    report(what, f"{duration(ours)}; {baseline} {duration(theirs)}; ratio {ours / theirs:.3g}")


def skip(what: str, option: str) -> None:
    report(what, f"skipped: needs {option}")
