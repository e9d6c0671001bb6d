"""A write says what it replaces or drops."""

import pytest

from letterbase.builders import add_game, add_lexicon, build_sets, remove_lexicon
from letterbase.builders.draft import drafting

ALL_SETS = "the 535 sets of the shape 5x5 in 'english-huge'"
FEWER_SETS = """the 532 sets of the shape 5x5 in 'english-huge', narrowed by {"without_words": ["waltz"]}"""


def test_a_narrowed_build_and_the_next_default_build_say_what_they_replace(cli, copy):
    narrowed = cli("sets", "build", "--lexicon", "english-huge", "--without", "waltz", db=copy)
    assert narrowed.err == f"Replaced {ALL_SETS} with {FEWER_SETS}.\n"
    assert f"Replaced {FEWER_SETS} with {ALL_SETS}.\n" in cli("build", db=copy).err
    assert cli("sets", "build", "--lexicon", "english-huge", db=copy).err == ""


def test_python_callers_get_notices_in_the_log_or_through_progress(small, caplog):
    build_sets("seven", path=small)
    build_sets("seven", count_only=True, path=small)
    sets = "1 set of the shape 5x5 in 'seven'"
    assert caplog.messages == [f"Replaced the {sets} with the bare count of {sets}."]
    reports = []
    for _ in range(2):
        add_game("mine", "a-c", 2, replace=True, path=small, progress=reports.append)
    assert (reports.count("Replaced the game 'mine'."), len(caplog.messages)) == (1, 1)


def test_what_goes_with_a_lexicon_is_named(small, seven_words):
    build_sets("seven", "2x5", path=small)
    sets = "the 13 sets of the shape 2x5 in 'seven'"
    notes = add_lexicon(seven_words, "seven", language="en", replace=True, path=small).notes
    assert notes == ["Replaced the lexicon 'seven'.", f"Rebuilt {sets}."]
    assert remove_lexicon("seven", path=small) == [f"Dropped {sets}."]


def test_a_failed_write_claims_nothing(small):
    reports = []
    with pytest.raises(ZeroDivisionError), drafting(small, reports.append) as draft:
        draft.note("Dropped it.")
        raise ZeroDivisionError
    assert reports == []
