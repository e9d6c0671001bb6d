"""Building the file, and adding to it."""

import shutil
import statistics
from functools import partial
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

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
from letterbase.builders.blind.storing import BUILT_IN_GAMES, load_game
from letterbase.builders.draft import drafting
from letterbase.db.messages import log_notices
from letterbase.formats.lexicons.languages import scowl


def measure(bench: Bench) -> None:
    _default_build(bench)
    _blind_tables(bench)
    _word_lists(bench)
    _longest_list(bench)


def _default_build(bench: Bench) -> None:
    runs = [
        time_and_memory(LETTERBASE, "build", "--db", bench.folder / f"{number}.duckdb") for number in range(5)
    ]
    elapsed, peak = map(statistics.median, zip(*runs, strict=True))
    report(
        "default build, whole process",
        f"{duration(elapsed)}; {peak:.0f} MB peak; file {bench.db.stat().st_size / 1e6:.0f} MB",
    )
    for values, slots in (("1-10000", 20), ("1-1000", 50)):
        add = (
            "blind",
            "add",
            "g",
            "--values",
            values,
            "--slots",
            slots,
            "--replace",
            "--db",
            bench.folder / "0.duckdb",
        )
        report(
            f"blind add {values}, {slots} slots, whole process",
            duration(time_and_memory(LETTERBASE, *add)[0]),
        )


def _blind_tables(bench: Bench) -> None:
    def build_letters() -> None:
        (path := bench.folder / "letters.duckdb").unlink(missing_ok=True)
        with drafting(path, log_notices) as draft:
            load_game(draft, "letters", BUILT_IN_GAMES["letters"])

    what = "letter game: solved, loaded and synced to a new file"
    if bench.rust is None:
        return skip(what, "--rust")
    ours, theirs = medians(5, build_letters, partial(run, bench.rust))
    return compare(what, ours, "Rust, for the one number,", theirs)


def _word_lists(bench: Bench) -> None:
    if bench.reference is None:
        return skip("lexicon add", "--reference")
    short, long = bench.reference / "wordlists" / "words_alpha.txt", bench.folder / "long.txt"
    long.write_text(
        "".join(f"{word}{ending}q\n" for word in short.read_text().split() for ending in "abcdefghij")
    )

    once = statistics.median(_add(bench, short)[0] for _ in range(5))
    report("lexicon add words_alpha, whole process", duration(once))
    tenfold, peak = _add(bench, long)
    return compare(
        f"lexicon add of ten times as many words ({peak:.0f} MB peak)", tenfold, "words_alpha", once
    )


def _longest_list(bench: Bench) -> None:
    """Each of SCOWL's words with each letter after it, which is neither sorted nor short."""
    words = (f"{word}{letter}\n" for letter in ascii_lowercase for word in scowl()[0])
    with (file := bench.folder / "longest.txt").open("w", encoding="utf-8") as lines:
        lines.writelines(islice(words, 9_900_000))
    elapsed, peak = _add(bench, file)
    report("lexicon add of 9.9 million words, whole process", f"{duration(elapsed)}; {peak:.0f} MB peak")


def _add(bench: Bench, file: Path) -> tuple[float, float]:
    target = shutil.copy(bench.db, bench.folder / "added.duckdb")
    return time_and_memory(LETTERBASE, "lexicon", "add", file, "--name", "added", "--db", target)
