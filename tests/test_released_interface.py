"""What was released is still there, and means the same."""

import json

import pytest
from record_interface import breaches, describe
from support import ROOT

RECORDS = sorted((ROOT / "tests" / "fixtures").glob("interface-*.json"))


@pytest.fixture(scope="module")
def current(built):
    return describe(built)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_the_interface_extends_the_released_one(record, current):
    assert list(breaches(json.loads(record.read_text(encoding="utf-8")), current)) == []


@pytest.mark.parametrize(
    ("later", "found"),
    [
        ({"f": {"positional": ["a", "b", "c"], "defaults": {"b": 1, "c": 2}}, "g": {}}, []),
        ({}, [" / f is gone"]),
        ({"f": {"positional": ["a"], "defaults": {"b": 1}}}, [" / f / positional / 1 is gone"]),
        (
            {"f": {"positional": ["a", "c"], "defaults": {"b": 1}}},
            [" / f / positional / 1 was 'b', and is 'c'"],
        ),
        ({"f": {"positional": ["a", "b"], "defaults": {"b": 2}}}, [" / f / defaults / b was 1, and is 2"]),
    ],
)
def test_only_additions_pass(later, found):
    assert list(breaches({"f": {"positional": ["a", "b"], "defaults": {"b": 1}}}, later)) == found
