"""`sets best`, by what the clues tell."""

import pytest

from letterbase.query.sets import openers

COMMON = {"shape": "2x3", "against": "english", "min_zipf": 5.5}


@pytest.mark.parametrize(("by", "sign"), [("bits", -1), ("answers_left", 1), ("worst", 1)])
def test_all_sets_are_ranked_where_they_are_few(kb, by, sign):
    every = kb.sets.best(**COMMON, limit=None)
    ranked = kb.sets.best(**COMMON, by=by, limit=None)
    assert sorted(ranked, key=str) == sorted(every, key=str) and ranked.notes == [
        f"Ranked all {len(every):,} sets."
    ]
    assert ranked == sorted(ranked, key=lambda row: (sign * getattr(row, by), -row.bits))
    assert kb.sets.best(**COMMON, by=by, limit=2, offset=3) == ranked[3:5]
    best = ranked[0]
    assert kb.sql("FROM opener_quality(?)", [best.words]) == [(best.answers_left, best.bits, best.worst)]


def test_a_shortlist_is_called_one(kb, monkeypatch):
    monkeypatch.setattr(openers, "SHORTLIST", 100)
    ranked = kb.sets.best(**COMMON, by="bits", limit=None)
    assert len(ranked) == 100 and ranked.notes[0].startswith("Ranked a shortlist: the 100 sets")
