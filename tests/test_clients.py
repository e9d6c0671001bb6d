"""Every table, view and macro gives the same answers in other DuckDB clients."""

import re

import pytest
from clients import CLIENTS, answers_of, our_answers
from support import ROOT

QUERIES = [
    query.strip()
    for file in sorted(ROOT.glob("tests/*/client_queries.sql"))
    for query in file.read_text(encoding="utf-8").split(";\n")[:-1]
]


def test_every_macro_is_asked(kb):
    macros = {row.name for row in kb.catalog.definitions() if "macro" in row.kind}
    assert macros - set(re.findall(r"(\w+)\(", " ".join(QUERIES))) == set()


@pytest.mark.thorough
def test_other_clients_get_the_same_answers(kb, subtests):
    relations = [row.name for row in kb.catalog.definitions() if row.kind in ("table", "view")]
    queries = [*QUERIES, *(f"SELECT count(*) FROM (FROM {name} LIMIT 1000)" for name in relations)]
    ours = our_answers(kb, queries)
    for client in CLIENTS:
        with subtests.test(client):
            assert answers_of(client, kb.path, queries) == ours
