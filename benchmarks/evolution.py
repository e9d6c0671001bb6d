"""The genetic search on the Wordle list, with ten seeds and a cap of 20 s each."""

import statistics

from benchmarks.harness import Bench, duration, report, skip
from letterbase.builders import add_lexicon, evolve_sets


def measure(bench: Bench) -> None:
    if bench.reference is None:
        return skip("the Wordle list", "--reference")
    path = bench.folder / "wordle.duckdb"
    add_lexicon(bench.reference / "wordlists" / "wordle_12972.txt", "wordle", path=path)
    for scheme in ("diverse", "classic"):
        runs = [
            evolve_sets("wordle", seed=seed, scheme=scheme, max_seconds=20, path=path)
            for seed in range(1, 11)
        ]
        generations = [run.generations for run in runs]
        report(
            scheme,
            f"{sum(run.solved for run in runs)} of 10 solved; "
            f"{min(generations)} to {max(generations)} generations; "
            f"median {duration(statistics.median(run.seconds for run in runs))}; "
            f"{duration(sum(run.seconds for run in runs) / sum(generations))} a generation",
        )
    return None
