"""Warm questions about words, each asked once, beside SQLite and beside the same question in SQL."""

import random
import sys
from functools import partial
from typing import Any

from benchmarks.harness import Bench, beside_sqlite, compare, duration, report, run, seconds
from letterbase.query import KnowledgeBase
from letterbase.query.lexicons.questions import Words

_LOOKUPS = 50_000
_SCANS = 300
_LOADING = """
import sys, time, psutil
from letterbase.query import KnowledgeBase
kb = KnowledgeBase(sys.argv[1])
for what in sys.argv[2:]:
    before, started = psutil.Process().memory_info().rss, time.perf_counter()
    kb.preload(**dict([what.split("=")]))
    print(time.perf_counter() - started, (psutil.Process().memory_info().rss - before) / 1e6)
"""


def measure(bench: Bench) -> None:
    for parts in (["lexicons=english"], ["games=letters"], ["games=letters", "lexicons=english"]):
        figures = list(map(float, run(sys.executable, "-c", _LOADING, bench.db, *parts).split()))
        report(
            f"preload({', '.join(parts)}), in a new process",
            f"{duration(sum(figures[::2]))}; {sum(figures[1::2]):.0f} MB more",
        )
    with KnowledgeBase(bench.db) as kb, KnowledgeBase(bench.db, memory=False) as by_sql:
        chance = random.Random(1)
        words = [row.word for row in by_sql.words.search()]
        asked = chance.sample(words, _LOOKUPS)
        kb.preload(lexicons=["english"])
        _lookups(kb.words, asked, ["".join(chance.sample(word, len(word))) for word in asked])
        racks = [word for word in asked if len(word) == 7][:_SCANS]
        for what, name, texts in (
            ("a rack of 7 with a blank", "subanagram", [rack[:6] + "?" for rack in racks]),
            ("a rack of 7 with two blanks", "subanagram", [rack[:5] + "??" for rack in racks]),
            ("anagrams with a blank", "anagram", [rack[:6] + "?" for rack in racks]),
            ("a wildcard like f???d??", "wildcard", [f"{rack[0]}???{rack[4]}??" for rack in racks]),
            ("a wildcard like f*ing", "wildcard", [f"{rack[0]}*{rack[4:]}" for rack in racks]),
            ("a wildcard like *qu*z*", "wildcard", [f"*{rack[1:3]}*{rack[4]}*" for rack in racks]),
        ):
            # A new copy each time, so that no row has been made yet.
            with KnowledgeBase(bench.db) as fresh:
                fresh.preload(lexicons=["english"])
                ours, theirs = (seconds(partial(_scan, each.words, name, texts)) for each in (fresh, by_sql))
            compare(what, ours / _SCANS, "by SQL", theirs / _SCANS)


def _lookups(words: Words, asked: list[str], racks: list[str]) -> None:
    def check() -> None:
        for word in asked:
            words.has(word)

    def find_anagrams() -> None:
        for rack in racks:
            words.search(anagram=rack)

    first_time = seconds(find_anagrams) / len(racks)
    sqlite, has, anagram = beside_sqlite(asked, check, find_anagrams)
    compare("kb.words.has", has, "SQLite", sqlite)
    compare("kb.words.search(anagram=…), rows not yet made", first_time, "SQLite", sqlite)
    compare("kb.words.search(anagram=…)", anagram, "SQLite", sqlite)


def _scan(words: Words, name: str, texts: list[str]) -> None:
    for text in texts:
        filters: dict[str, Any] = {name: text}
        words.search(**filters)
