"""Exporting a table to SQLite, against a plain script that does the same."""

import sqlite3
from contextlib import closing

import duckdb

from benchmarks.harness import Bench, compare, medians
from letterbase.builders import export


def measure(bench: Bench) -> None:
    target = bench.folder / "exported.db"

    def ours() -> None:
        target.unlink(missing_ok=True)
        export(f"sqlite:///{target}", tables=["word_pairs"], path=bench.db)

    def plain() -> None:
        target.unlink(missing_ok=True)
        with duckdb.connect(bench.db, read_only=True) as source, closing(sqlite3.connect(target)) as copy:
            copy.execute("CREATE TABLE pairs (source TEXT, first TEXT, second TEXT, count BIGINT)")
            rows = source.execute("SELECT source, first_word, second_word, count FROM word_pairs").fetchall()
            copy.executemany("INSERT INTO pairs VALUES (?, ?, ?, ?)", rows)
            copy.execute("CREATE INDEX by_key ON pairs (source, first, second)")
            copy.commit()

    exported, scripted = medians(3, ours, plain)
    compare("word_pairs to SQLite, with its index", exported, "fetchall and executemany", scripted)
