"""Solving Wordle exactly, beside Alex Selby's C++ solver, and answering from it."""

import re
import shutil
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    LETTERBASE,
    Bench,
    compare,
    duration,
    medians,
    report,
    run,
    seconds,
    skip,
    time_and_memory,
)
from letterbase.builders import add_lexicon
from letterbase.query import KnowledgeBase

OPENERS = ("salet", "slate", "crane", "trace", "adieu")
LISTS = {"guesses": "wordle_12972.txt", "answers": "wordle_answers_2315.txt"}


def measure(bench: Bench) -> None:
    with KnowledgeBase(bench.db) as kb:
        kb.preload()
        [lookups] = medians(5, lambda: [kb.wordle.next("slate:_y__g") for _ in range(10_000)])
        report("next, on the tree and in memory", duration(lookups / 10_000))
        for history in ("crane:_yg__", "crane:_____", "fuzzy:_____"):
            report(f"next {history}, off the tree", duration(*medians(3, partial(kb.wordle.next, history))))
    if bench.reference is None:
        return skip("the original lists", "--reference")

    db = Path(shutil.copy(bench.db, bench.folder / "wordle.duckdb"))
    for name, file in LISTS.items():
        add_lexicon(bench.reference / "wordlists" / file, name, path=db)
    options = [f"--{name}={name}" for name in LISTS] + [f"--opener={opener}" for opener in OPENERS]
    ours, memory = time_and_memory(LETTERBASE, "wordle", "add", "real", *options, "--db", db)
    report(f"wordle add, {len(OPENERS)} openers", f"{duration(ours)}, {memory:.0f} MB")
    rank = partial(run, LETTERBASE, "wordle", "rank", "--game", "real", "--db", db)
    report("wordle rank, all 12,972 guesses", duration(*medians(3, rank)))
    if bench.selby is None:
        return skip("the same openers", "--selby")
    return compare("wordle add, in all", ours, "Selby's, one run for each", _selbys_seconds(bench, db))


def _selbys_seconds(bench: Bench, db: Path) -> float:
    with KnowledgeBase(db) as kb:
        totals = {row.opener: row.total_guesses for row in kb.wordle.openers("real")}
        # It reads nothing but words, and the reference lists have comments.
        for name in LISTS:
            words = kb.sql("SELECT word FROM words WHERE lexicon = ? ORDER BY word", [name])
            (bench.folder / name).write_text("".join(f"{word}\n" for (word,) in words))

    def solve(opener: str) -> None:
        printed = run(bench.selby, "-a", "guesses", "-h", "answers", "-w", opener, cwd=bench.folder)
        assert re.search(rf"Best first guess score = {totals[opener]}\b", printed), printed

    return sum(seconds(partial(solve, opener)) for opener in OPENERS)
