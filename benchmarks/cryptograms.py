"""Accuracy and time on the reference cryptograms. The ranking was tuned on the odd lines only."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, duration, report, skip
from letterbase.builders import solve_cipher
from letterbase.query import KnowledgeBase

_PEER_SECONDS = 5


def measure(bench: Bench) -> None:
    if bench.reference is None:
        return skip("the cryptograms", "--reference")
    puzzles = list(
        map(json.loads, (bench.reference / "ciphers" / "cryptograms.jsonl").read_text().splitlines())
    )
    with KnowledgeBase(bench.db) as kb:
        _score(
            "letterbase", puzzles, lambda text: [row.plaintext for row in solve_cipher(kb, text).solutions]
        )
    if bench.cryptogram_solver is None:
        return skip("cryptogram-solver", "--cryptogram-solver")
    return _score(
        f"cryptogram-solver, a process each, {_PEER_SECONDS} s cap",
        puzzles,
        partial(_peer, bench.cryptogram_solver, bench.folder),
    )


def _score(name: str, puzzles: list[dict[str, str]], solve: Callable[[str], list[str]]) -> None:
    results = []
    for puzzle in puzzles:
        started = time.perf_counter()
        answers = [answer.upper() for answer in solve(puzzle["cipher"])]
        results.append(
            (puzzle["plain"] in answers[:1], puzzle["plain"] in answers[:5], time.perf_counter() - started)
        )
    print(f"  {name}")
    for part, chosen in (
        ("odd lines", results[::2]),
        ("even lines, held out", results[1::2]),
        ("all", results),
    ):
        first, in_five, times = zip(*chosen, strict=True)
        report(
            f"  {part} ({len(chosen)})",
            f"{statistics.mean(first):.1%} at rank 1; {statistics.mean(in_five):.1%} in five; "
            f"median {duration(statistics.median(times))}; slowest {duration(max(times))}",
        )


def _peer(checkout: Path, folder: Path, text: str) -> list[str]:
    (folder / "cipher.txt").write_text(text)
    corpus = checkout / "english_corpus_generator" / "corpus.txt"
    command: list[str | Path] = [
        sys.executable,
        checkout / "sub_solver.py",
        "-c",
        corpus,
        folder / "cipher.txt",
    ]
    try:
        printed = subprocess.run(
            command, capture_output=True, text=True, timeout=_PEER_SECONDS, check=True
        ).stdout
    except subprocess.TimeoutExpired:
        return []
    return [printed.partition("Plaintext:\n")[2].partition("\n")[0].strip()]
