"""Files of every released format stay readable, and come through a migration whole."""

import lzma

import pytest
from support import ROOT

from letterbase.builders import add_lexicon, build
from letterbase.query import KnowledgeBase
from letterbase.query.blind.rows import Move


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
