"""The search for word sets, on words_alpha."""

import re
import statistics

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
from letterbase.builders.sets.graph import SetGraph
from letterbase.query import KnowledgeBase
from letterbase.query.knowledge_base import snapshot_of


def measure(bench: Bench) -> None:
    if bench.reference is None:
        return skip("words_alpha", "--reference")
    words, path = bench.reference / "wordlists" / "words_alpha.txt", bench.folder / "alpha.duckdb"
    add_lexicon(words, "alpha", path=path)
    count = (LETTERBASE, "sets", "count", "--lexicon", "alpha", "--shape", "4x5", "--db", path)
    elapsed, peak = map(statistics.median, zip(*(time_and_memory(*count) for _ in range(5)), strict=True))
    report("sets count --shape 4x5, whole process", f"{duration(elapsed)}; {peak:.0f} MB peak")
    if bench.v25 is None:
        return skip("5x5", "--v25")

    with KnowledgeBase(path) as kb:
        [masks] = snapshot_of(kb).arrays(
            "SELECT DISTINCT mask FROM words WHERE length = 5 AND distinct_letters = 5"
        )
    reports: list[str] = []
    ours, whole = medians(
        300,
        lambda: SetGraph(masks, [5] * 5).sets(),
        lambda: reports.append(run(bench.v25, "-v", "-f", words, cwd=bench.folder)),
    )
    assert f"NUM SOLUTIONS = {len(SetGraph(masks, [5] * 5).sets())}\n" in reports[0]
    search = statistics.median(map(float, re.findall(r"Main Algorithm *= ([0-9.]+)", "".join(reports))))
    compare("5x5, masks in and letter sets out", ours, "v25's whole run", whole)
    return compare("the same", ours, "v25's search alone", search)
