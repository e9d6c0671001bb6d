"""Peak memory on the largest ciphers, beside that of the ten rows of the slot machine. A process each."""

import random
from string import ascii_lowercase

from benchmarks.harness import LETTERBASE, Bench, duration, report, time_and_memory
from letterbase.builders.data import SLOT_MACHINE_FILE, bundled
from letterbase.formats.ciphers.puzzle import MAX_ROWS
from letterbase.query import KnowledgeBase

_SHIFT = str.maketrans(ascii_lowercase, ascii_lowercase[1:] + ascii_lowercase[0])


def measure(bench: Bench) -> None:
    chance = random.Random(1)
    with KnowledgeBase(bench.db) as kb:
        five = chance.sample([row.word for row in kb.words.search(length=5)], MAX_ROWS)
        mixed = chance.sample([row.word for row in kb.words.search(min_length=2)], MAX_ROWS)
    nonsense = ["".join(chance.choices(ascii_lowercase, k=chance.randint(4, 9))) for _ in range(MAX_ROWS)]
    one_bad = [*five[1:], "qqqzx"]
    puzzles: dict[str, tuple[list[str], list[str]]] = {
        "five-letter words": (five, []),
        "words of mixed lengths": (mixed, []),
        "five-letter words, and one row that is none": (one_bad, []),
        "the same, with no letter as itself": (one_bad, ["--no-self"]),
        "random letters": (nonsense, []),
        "one row again and again, with thousands of keys": (["abcde"] * MAX_ROWS, []),
    }
    _, smallest = _solve(bench, bundled(SLOT_MACHINE_FILE).decode(), [])
    report("the slot machine", f"{smallest:.0f} MB")
    for name, (words, flags) in puzzles.items():
        elapsed, peak = _solve(bench, "\n".join(words).translate(_SHIFT), flags)
        report(
            f"{MAX_ROWS:,} rows: {name}", f"{peak:.0f} MB; ratio {peak / smallest:.2f}; {duration(elapsed)}"
        )


def _solve(bench: Bench, text: str, flags: list[str]) -> tuple[float, float]:
    (puzzle := bench.folder / "puzzle.txt").write_text(text, encoding="utf-8")
    options = ["--kind", "rows", "--db", bench.db, "--format", "json", *flags]
    return time_and_memory(LETTERBASE, "cipher", "solve", puzzle, *options)
