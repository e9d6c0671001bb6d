"""What was released is still there, and means the same."""

import tomllib

import pytest
from record_interface import describe
from records import FIXTURES, breaches, read_record
from support import ROOT

[RECORD] = FIXTURES.glob("interface-*.json")


def test_the_interface_extends_the_last_released_one(built):
    assert list(breaches(read_record(RECORD), describe(built))) == []


def test_this_version_is_recorded_with_the_columns_of_everything():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    record = read_record(FIXTURES / f"interface-{version}.json")
    asked = [f"letterbase {question} " for question in (*record["columns"], *record["answers"])]
    with_rows = [name for name, command in record["commands"].items() if "--format" in command["options"]]
    assert {name for name in with_rows if not any(each.startswith(f"{name} ") for each in asked)} == {
        "letterbase sql"
    }
    assert [name for name, facts in record["sql"].items() if not facts.get("columns")] == []
    assert [name for name, route in record["routes"].items() if not route["answer"]] == []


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
