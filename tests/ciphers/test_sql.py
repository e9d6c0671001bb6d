"""Rows solved in SQL alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SLOT_MACHINE, SLOT_MACHINE_ANSWERS, SLOT_MACHINE_ROWS

from letterbase.builders import solve_cipher
from letterbase.query import LetterbaseError


def solved(kb, rows, lexicon="english"):
    return [text for (text,) in kb.sql("FROM solve_rows(?, lexicon := ?)", [rows, lexicon])]


@pytest.mark.parametrize("rows", [SLOT_MACHINE_ROWS, SLOT_MACHINE.upper(), SLOT_MACHINE.splitlines()])
def test_the_slot_machine_has_its_two_keys(kb, rows):
    assert solved(kb, rows) == SLOT_MACHINE_ANSWERS


@settings(max_examples=10)
@given(st.lists(st.lists(st.integers(0, 2), min_size=2, max_size=4), min_size=1, max_size=3))
def test_sql_agrees_with_the_exact_search(kb, rows):
    expected = solve_cipher(kb, rows, kind="rows", strict=True).solutions
    assert sorted(solved(kb, rows)) == sorted(row.plaintext for row in expected)


def test_a_symbol_may_be_any_text(kb):
    assert solved(kb, [["a, b", "[", "'", "'", "[", "a, b"]]) == solved(kb, ["xyzzyx"]) != []


@pytest.mark.parametrize(
    ("rows", "lexicon", "cause"),
    [([[1, None]], "english", "Row 1 has an empty"), ([[1]], "nope", "no lexicon")],
)
def test_bad_arguments_are_named(kb, rows, lexicon, cause):
    with pytest.raises(LetterbaseError, match=cause):
        solved(kb, rows, lexicon)
