"""Questions about word sets, on words_alpha, the Wordle lists and english."""

import re
import shutil
import statistics
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import (
    LETTERBASE,
    Bench,
    compare,
    duration,
    medians,
    report,
    run,
    skip,
    time_and_memory,
)
from letterbase.builders import add_lexicon
from letterbase.query import KnowledgeBase
from letterbase.solvers.sets.goal import Budget, Goal, Words
from letterbase.solvers.sets.graph import SetGraph
from letterbase.solvers.sets.paths import all_paths

LISTS = {"alpha": "words_alpha", "wordle": "wordle_12972", "answers": "wordle_answers_2315", "twl": "twl06"}
# Each command, and how often it runs.
COMMANDS = {
    "count --lexicon alpha --shape 4x5": 5,
    "stats --lexicon alpha --shape 4x5": 3,
    "list --lexicon answers --min-letters 24 --limit 0": 3,
    "list --lexicon answers --min-letters 23 --limit 0": 3,
    "count --lexicon twl --shape 3x11 --min-letters 21": 1,
    "count --shape pangram": 3,
    "list --shape pangram": 3,
    "count --lexicon alpha --shape pangram --min-length 3": 1,
    "best --lexicon wordle --shape 3x5 --against answers": 3,
}


def measure(bench: Bench) -> None:
    if bench.reference is None:
        return skip("the word lists", "--reference")
    path = Path(shutil.copy(bench.db, bench.folder / "sets.duckdb"))
    for name, file in LISTS.items():
        add_lexicon(bench.reference / "wordlists" / f"{file}.txt", name, path=path)
    for command, runs in COMMANDS.items():
        measured = (time_and_memory(LETTERBASE, "sets", *command.split(), "--db", path) for _ in range(runs))
        elapsed, peak = map(statistics.median, zip(*measured, strict=True))
        report(f"sets {command}", f"{duration(elapsed)}; {peak:.0f} MB peak")
    with KnowledgeBase(path) as kb:
        for shape in ("5x5", "4x5"):
            query = f"FROM count_sets('{shape}', lexicon := 'alpha')"
            report(query, duration(*medians(5, partial(kb.sql, query))))
        return _beside_v25(bench, kb, bench.reference / "wordlists" / "words_alpha.txt")


def _beside_v25(bench: Bench, kb: KnowledgeBase, alpha: Path) -> None:
    if bench.v25 is None:
        return skip("5x5", "--v25")
    [masks] = kb._snapshot().arrays(
        "SELECT DISTINCT mask FROM words WHERE lexicon = 'alpha' AND length = 5 AND distinct_letters = 5"
    )

    def search() -> int:
        words = Words(masks, np.bitwise_count(masks))
        return len(all_paths(list(SetGraph(words, Goal((5,) * 5, 25), Budget()))))

    reports: list[str] = []
    ours, whole = medians(
        300, search, lambda: reports.append(run(bench.v25, "-v", "-f", alpha, cwd=bench.folder))
    )
    assert f"NUM SOLUTIONS = {search()}\n" in reports[0]
    alone = statistics.median(map(float, re.findall(r"Main Algorithm *= ([0-9.]+)", "".join(reports))))
    compare("5x5, masks in and letter sets out", ours, "v25's whole run", whole)
    return compare("the same", ours, "v25's search alone", alone)
