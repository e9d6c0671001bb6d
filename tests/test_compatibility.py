"""Stored files stay readable: old files by this version, and this version's files by an old DuckDB."""

import json
import lzma
import os
import sys
from pathlib import Path

import pytest
from support import ROOT, require, run_process

from letterbase.builders import add_lexicon, build
from letterbase.query import KnowledgeBase
from letterbase.query.blind.rows import Move

OLD_DUCKDB = Path(sys.prefix) / "duckdb-1.4"
OLD_CLIENT = """
import duckdb, json, sys
assert duckdb.__version__.startswith("1.4.")
client = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([client.execute(query).fetchall() for query in json.load(sys.stdin)], default=str))
"""
MACRO_CALLS = {
    "blind_rank": "FROM blind_rank('___ux', 'e')",
    "blind_best": "SELECT b.* FROM (VALUES ('abu__', 'x')) t(board, draw), blind_best(board, draw) b",
    "blind_odds": "FROM blind_odds('_e___', game := 'letters')",
    "blind_review": "FROM blind_review('e:2 t:5')",
    "blind_first_moves": "SELECT best_slot FROM blind_first_moves('twenty')",
    "blind_opening_slots": "FROM blind_opening_slots('a-e,f-j,k-p,q-u,v-z')",
    "blind_opening_odds": "FROM blind_opening_odds('a-e,f-j,k-p,q-u,v-z')",
    "fold_text": "SELECT fold_text('ΟΔΟΣ')",
    "letter_mask": "SELECT letter_mask('Three')",
    "mask_letters": "SELECT mask_letters(7)",
    "word_pattern": "SELECT word_pattern('Three')",
    "alphagram": "SELECT alphagram('Three')",
    "blanks_needed": "SELECT blanks_needed('three', 'the')",
}


def assert_format_1_is_whole(path):
    with KnowledgeBase(path) as kb:
        assert [row.word for row in kb.words.search("mine", length=5, has="u")] == ["lunch", "chunk"]
        assert [row.word for row in kb.words.search("mine", has="é")] == ["café"]
        assert [row.words for row in kb.sets.list("mine")] == [["chunk", "fjord", "gymps", "vibex", "waltz"]]
        assert kb.blind.best("_,_,_", 5, "nine") == Move("_,_,_", "5", 2, [2], 32, 56, 32 / 56)
        assert [(row.plaintext, row.key["moon"]) for row in kb.ciphers.solutions("riddle")] == [
            ("salad", "a")
        ]
        assert [(run.fitness, run.stored_set) for run in kb.sets.runs()] == [(25, True)]
        assert kb.sql("SELECT shout(note) FROM my_view") == [("KEEP ME",)]
        assert [check for check in kb.verify() if check.failures] == []


@pytest.fixture
def format_1(tmp_path):
    """Written once, by the first release. Never regenerate it."""
    path = tmp_path / "old.duckdb"
    path.write_bytes(lzma.decompress((ROOT / "tests" / "fixtures" / "format-1.duckdb.xz").read_bytes()))
    return path


def test_a_format_1_file_opens_whole_and_stays_whole_through_writes(format_1, seven_words):
    assert_format_1_is_whole(format_1)
    add_lexicon(seven_words, "newer", path=format_1)
    build(format_1)
    assert_format_1_is_whole(format_1)


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_duckdb_1_4_client_gets_the_same_answers(kb, copy, rebuilt):
    require(OLD_DUCKDB.is_dir(), "DuckDB 1.4, which `make test` puts beside the packages,")
    if rebuilt:
        build(copy, force=True)
    definitions = kb.catalog.definitions()
    assert {row.name for row in definitions if "macro" in row.kind} == set(MACRO_CALLS)
    queries = [
        f"SELECT count(*) FROM {row.name}"
        for row in definitions
        if row.kind in ("table", "view") and row.name != "builds"
    ]
    queries += [
        *MACRO_CALLS.values(),
        "FROM blind_moves WHERE board = '___ux'",
        "FROM word_sets",
        "FROM cipher_answers ORDER BY rank",
    ]
    environment = os.environ | {"PYTHONPATH": str(OLD_DUCKDB)}
    old = run_process(
        copy, command=[sys.executable, "-c", OLD_CLIENT], input=json.dumps(queries), env=environment
    )
    assert old.rows == json.loads(json.dumps([kb.sql(query) for query in queries]))
