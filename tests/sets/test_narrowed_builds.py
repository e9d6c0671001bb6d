"""Formats 1 and 2 let a build with filters stand in `word_sets`. The migration gives it a name."""

import duckdb
import pytest
from support import change_directly, unpacked_fixture

from letterbase.builders import build
from letterbase.db.migrations import name_narrowed_builds
from letterbase.query import KnowledgeBase, SetCount

NARROW = """UPDATE word_set_shapes SET narrowed_by = '{"without_letters": "q"}' WHERE shape = '5x5';"""
TAKE_THE_NAME = "".join(
    f"UPDATE {table} SET name = 'mine-5x5-narrowed' WHERE name = 'near';"
    for table in ("named_searches", "named_sets")
)


@pytest.mark.parametrize(
    ("format", "change", "name"),
    [(1, NARROW, "mine-5x5-narrowed"), (2, NARROW + TAKE_THE_NAME, "mine-5x5-narrowed-2")],
    ids=["free", "taken"],
)
def test_a_narrowed_build_becomes_a_named_search(tmp_path, format, change, name):
    path = unpacked_fixture(format, tmp_path)
    change_directly(path, change)
    with KnowledgeBase(path) as kb:
        assert (kb.sets.shapes(), kb.sql("FROM word_sets")) == ([], [])
        assert kb.sets.count(name=name) == SetCount(1, 1)
        assert [row.words for row in kb.sets.list(name=name)] == [
            ["chunk", "fjord", "gymps", "vibex", "waltz"]
        ]
        assert [check for check in kb.verify() if check.failures] == []


def test_build_then_restores_the_built_in_sets(copy, kb):
    with duckdb.connect(copy) as client:
        client.execute(NARROW)
        name_narrowed_builds(client)
    assert [step.builder for step in build(copy) if step.seconds is not None] == ["sets", "sets"]
    with KnowledgeBase(copy) as built:
        assert built.sets.shapes() == kb.sets.shapes()
        assert [row.name for row in built.sets.searches()] == [
            "english-5x5-narrowed",
            "english-huge-5x5-narrowed",
        ]
