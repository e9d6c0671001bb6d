"""A write says what it replaces or drops."""

import pytest
from support import notices_of

from letterbase.builders import add_game, add_lexicon, build_sets, remove_lexicon
from letterbase.builders.draft import drafting


def test_python_callers_get_notices_in_the_log_or_through_progress(small, caplog):
    build_sets("seven", name="mine", path=small)
    build_sets("seven", "2x5", name="mine", replace=True, count_only=True, path=small)
    sets = "of the shape {} in 'seven', named 'mine'"
    assert caplog.messages == [
        f"Replaced the 1 set {sets.format('5x5')} with the bare count of 13 sets {sets.format('2x5')}."
    ]
    reports = []
    for _ in range(2):
        add_game("mine", "a-c", 2, replace=True, path=small, progress=reports.append)
    assert (reports.count("Replaced the game 'mine'."), len(caplog.messages)) == (1, 1)


def test_what_goes_with_a_lexicon_is_named(small, seven_words):
    build_sets("seven", "2x5", path=small)
    sets = "the 13 sets of the shape 2x5 in 'seven'"
    notes = add_lexicon(seven_words, "seven", language="en", replace=True, path=small).notes
    assert notes == ["Replaced the lexicon 'seven'.", f"Rebuilt {sets}."]
    assert notices_of(remove_lexicon, "seven", path=small) == [
        f"Dropped {sets}. The lexicon 'seven' was removed."
    ]


def test_a_failed_write_claims_nothing(small):
    reports = []
    with pytest.raises(ZeroDivisionError), drafting(small, reports.append) as draft:
        draft.note("Dropped it.")
        raise ZeroDivisionError
    assert reports == []
