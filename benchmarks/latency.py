"""How long one question takes, and a batch of them."""

import os
import pty
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.harness import LETTERBASE, Bench, compare, duration, medians, report, run
from letterbase.query import KnowledgeBase

_LOOKUP = "FROM blind_moves WHERE board = ? AND draw = ?"


def measure(bench: Bench) -> None:
    rank = (LETTERBASE, "blind", "rank", "___ux", "e", "--db", bench.db)
    minimal, piped, on_terminal, help_text = medians(
        30,
        partial(run, sys.executable, Path(__file__).with_name("minimal_lookup.py"), bench.db, "___ux", "e"),
        partial(run, *rank),
        partial(_run_on_terminal, *rank),
        partial(run, LETTERBASE, "--help"),
    )
    compare("blind rank, whole process, to a pipe", piped, "minimal program", minimal)
    compare("blind rank, whole process, to a terminal", on_terminal, "minimal program", minimal)
    compare("--help", help_text, "minimal program", minimal)

    with KnowledgeBase(bench.db) as kb, duckdb.connect(bench.db, read_only=True) as raw:
        positions = [
            (row[0], row[1]) for row in kb.sql("FROM blind_moves ORDER BY hash(board, draw) LIMIT 100000")
        ]

        def each(lookup: Callable[[str, str], object]) -> list[object]:
            return [lookup(*position) for position in positions[:100]]

        ours, theirs = medians(
            20, partial(each, kb.blind.best), partial(each, lambda *key: raw.execute(_LOOKUP, key).fetchall())
        )
        compare("kb.blind.best, warm", ours / 100, "raw DuckDB", theirs / 100)
        lines = "".join(f"{board} {draw}\n" for board, draw in positions)
        batch = partial(run, LETTERBASE, "blind", "rank", "--db", bench.db, "--format", stdin=lines)
        in_python, as_csv, as_json = medians(
            5, partial(kb.blind.best_many, positions), partial(batch, "csv"), partial(batch, "jsonl")
        )
        compare("kb.blind.best_many, 100,000 positions", in_python, "a loop, extrapolated,", theirs * 1000)
        report(
            "blind rank, 100,000 lines, whole process",
            f"{duration(as_csv)} as CSV; {duration(as_json)} as JSON lines",
        )


def _run_on_terminal(*command: object) -> None:
    ours, theirs = pty.openpty()
    subprocess.run(list(map(str, command)), stdout=theirs, stderr=theirs, check=True)
    os.close(ours)
    os.close(theirs)
