"""A KnowledgeBase inside other people's programs: their threads, their forks, and its use of memory."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import sqlalchemy as sa
from support import change_directly, run_process

from letterbase.builders import add_lexicon, remove_lexicon
from letterbase.query import KnowledgeBase, NotBuiltError, QueryError, memory
from letterbase.query.memory import ONLY_LOOKUPS, NotInMemory

FORKING = """
import multiprocessing, os, sys, threading
import sqlalchemy as sa
from letterbase.query import KnowledgeBase, QueryError

kb = KnowledgeBase(sys.argv[1])
kb.preload()

def ask(_=None):
    with kb.engine.connect() as connection:
        stored = connection.scalar(sa.text("SELECT count(*) FROM words"))
    return kb.words.has("fjord", "seven"), stored, kb.sql("SELECT sum(range) FROM range(500000)")[0][0]

expected = ask()
_, under_way = kb.stream("FROM range(10000000)")
threading.Thread(target=lambda: any(ask() != expected for _ in iter(int, 1)), daemon=True).start()
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(ask, range(4)) == [expected] * 4
for uses_it in (True, False):
    if (child := os.fork()) == 0:
        if uses_it:
            assert ask() == expected
            try:
                next(under_way)
            except QueryError:
                kb.close()
            else:
                sys.exit(1)
        sys.exit(0)
    assert os.waitpid(child, 0)[1] == 0
assert (ask(), next(under_way)) == (expected, (0,))
os._exit(0)
"""


def is_in_memory(kb, lexicon="seven"):
    with suppress(NotInMemory), ONLY_LOOKUPS:
        kb.words.has("fjord", lexicon)
        return True
    return False


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_child_can_ask_and_end_and_leaves_its_parent_working(small):
    result = run_process(small, command=[sys.executable, "-c", FORKING])
    assert (result.code, result.err) == (0, "")


@pytest.mark.parametrize("attempt", range(3))
def test_closing_under_other_threads_gives_them_answers_or_our_error(small, attempt):
    kb, started = KnowledgeBase(small), threading.Barrier(5)

    def through_the_engine():
        with kb.engine.connect() as connection:
            return connection.scalar(sa.text("SELECT count(*) FROM range(100000)"))

    def ask_until_closed(question):
        first = question()
        started.wait()
        with pytest.raises(QueryError, match="closed"):
            while True:
                assert question() == first

    questions = [
        lambda: kb.words.search("seven", regex="a"),
        lambda: kb.sql("SELECT count(*) FROM range(1000000) WHERE hash(range) % 3 = 0"),
        lambda: sum(1 for _ in kb.stream("FROM range(20000)")[1]),
        through_the_engine,
    ]
    with ThreadPoolExecutor(4) as threads:
        askers = [threads.submit(ask_until_closed, question) for question in questions]
        started.wait(60)
        threading.Event().wait(attempt * 0.007)
        kb.close()
    assert [asker.result() for asker in askers] == [None] * 4
    change_directly(small, "CREATE TABLE the_file_is_free (n INTEGER)")


def test_a_lexicon_loads_after_a_few_calls_or_when_asked_to(small):
    with (
        KnowledgeBase(small) as kb,
        KnowledgeBase(small) as eager,
        KnowledgeBase(small, memory=False) as never,
    ):
        kb.words.has("fjord", "seven")
        eager.preload()
        never.preload()
        assert list(map(is_in_memory, (kb, eager, never))) == [False, True, False]
        for _ in range(memory.CALLS_BEFORE_LOADING):
            assert kb.words.has("fjord", "seven") and never.words.has("fjord", "seven")
        assert list(map(is_in_memory, (kb, never))) == [True, False]
        with pytest.raises(NotBuiltError):
            kb.preload(lexicons=["nope"])


@pytest.mark.parametrize("limits", [["MOST_ROWS_TO_PRELOAD", "MOST_ROWS_UNASKED"], ["MOST_ROWS_IN_ALL"]])
def test_a_huge_lexicon_loads_only_by_name(small, monkeypatch, limits):
    for limit in limits:
        monkeypatch.setattr(memory, limit, 6)
    with KnowledgeBase(small) as kb:
        kb.preload()
        assert all(kb.words.has("fjord", "seven") for _ in range(20))
        assert not is_in_memory(kb)
        kb.preload(lexicons=["seven"])
        assert is_in_memory(kb)


def test_a_refresh_swaps_what_is_in_memory_with_the_file(small, tmp_path):
    (tmp_path / "other.txt").write_text("cat\ndog")
    with KnowledgeBase(small) as kb:
        kb.preload()
        add_lexicon(tmp_path / "other.txt", "seven", replace=True, path=small)
        assert kb.words.has("fjord", "seven")
        assert kb.refresh() and is_in_memory(kb)
        assert [row.found for row in kb.words.check(["fjord", "cat"], "seven")] == [False, True]
        remove_lexicon("seven", path=small)
        kb.refresh()
        with pytest.raises(NotBuiltError):
            kb.words.has("cat", "seven")
