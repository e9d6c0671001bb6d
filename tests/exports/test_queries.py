"""Exports of a query's result, and files that are split by a column."""

import json
import re
import sqlite3
from contextlib import closing

import duckdb
import pytest

from letterbase.builders import export
from letterbase.builders.exports import folders, partitions
from letterbase.db.text import sql_literal
from letterbase.query import InputError, LimitError, QueryError, WriteError

VALUES = [
    "",
    "a",
    "A",
    "con",
    "..",
    "a/b",
    "a%2fb",
    "a~2fb",
    "é",
    "e\u0301",
    "~null",
    "x ",
    "?#&+",
    "y" * 300,
]
BY_LETTER = {"query": "SELECT word[1] AS first, word FROM words", "name": "words", "partition_by": "first"}


def read(file):
    return json.loads(file.read_text(encoding="utf-8"))


def contents(folder):
    return {str(each.relative_to(folder)): each.is_file() and each.read_bytes() for each in folder.rglob("*")}


def test_a_query_goes_with_the_sources_alone(small, tmp_path):
    asked = {"query": "SELECT word, word FROM words ORDER BY 1 DESC LIMIT 1; -- last", "name": "last"}
    export(tmp_path / "out", files="json", path=small, **asked)
    assert sorted(contents(tmp_path / "out")) == ["last.json", "sources.json"]
    assert [list(row.values()) for row in read(tmp_path / "out" / "last.json")] == [["waltz", "waltz"]]
    export(f"sqlite:///{tmp_path}/out.db", path=small, **asked)
    with closing(sqlite3.connect(tmp_path / "out.db")) as database:
        assert database.execute("SELECT word FROM last").fetchall() == [("waltz",)]


@pytest.mark.parametrize(
    ("query", "has_notice"),
    [
        ("SELECT word FROM words", False),
        ("SELECT word, zipf * 2 AS fame FROM words", True),
        ("PIVOT (FROM words) ON length USING max(zipf) GROUP BY word", True),
    ],
)
def test_the_notice_goes_with_frequencies_under_any_name(kb, tmp_path, query, has_notice):
    query = query.replace("FROM words", "FROM words WHERE word = 'fjord'")
    export(tmp_path, query=query, name="out", partition_by="word", files="csv", path=kb.path)
    assert (tmp_path / folders.NOTICE_FILE).exists() == has_notice
    assert (tmp_path / "sources.csv").exists()


def test_every_value_gets_a_file_of_its_own_that_is_safe_anywhere(small, tmp_path):
    listed = ", ".join([*map(sql_literal, VALUES), "NULL"])
    query = f"SELECT value, n FROM unnest([{listed}]) t(value), range(3) r(n) ORDER BY n DESC"
    [done, _] = export(tmp_path, query=query, name="out", partition_by="VALUE", files="json", path=small)
    files = {file.name: read(file) for file in (tmp_path / "out").iterdir()}
    assert all(re.fullmatch(r"value-[a-z0-9_~-]{0,234}\.json", name) for name in files)
    assert sorted(files.values(), key=str) == sorted(
        ([{"value": value, "n": n} for n in (2, 1, 0)] for value in [*VALUES, None]), key=str
    )
    assert [files[f"value-{name}.json"][0]["value"] for name in ("", "~null", "~41")] == ["", None, "A"]
    assert done.rows == 3 * len(files)


def test_a_table_is_split_too_and_its_mask_is_signed_where_it_fits(small, tmp_path):
    export(tmp_path, tables="words", partition_by="pattern", path=small)
    export(tmp_path, query="SELECT (1::UBIGINT << 63) + 1 AS mask", name="wide", path=small)
    asked = "SELECT DISTINCT typeof(mask), count(*) OVER () FROM '{}'"
    assert duckdb.sql(asked.format(tmp_path / "words" / "*.parquet")).fetchall() == [("BIGINT", 7)]
    assert duckdb.sql(f"FROM '{tmp_path}/wide.parquet'").fetchall() == [(2**63 + 1,)]


def test_replacing_leaves_no_stale_file_and_takes_none_of_the_users(small, tmp_path):
    out = tmp_path / "out"
    fewer = BY_LETTER | {"query": BY_LETTER["query"] + " WHERE word < 'd'", "files": "json", "path": small}
    export(out, files="json", path=small, **BY_LETTER)
    with pytest.raises(InputError, match="already"):
        export(out, **fewer)
    export(out, replace=True, **fewer)
    assert sorted(contents(out / "words")) == ["first-c.json"]
    (out / "words" / "index.html").write_text("mine")
    before = contents(out)
    with pytest.raises(WriteError, match=r"index\.html"):
        export(out, replace=True, **fewer)
    assert contents(out) == before


@pytest.mark.parametrize("is_there", [False, True])
def test_a_failed_move_puts_a_split_folder_back(small, tmp_path, monkeypatch, is_there):
    def failing(file, name):
        if name == out / "sources.csv" and not failed:
            failed.append(name)
            raise OSError("no room")
        rename(file, name)

    (out := tmp_path / "out").mkdir()
    asked = BY_LETTER | {"name": "all", "files": "csv", "replace": True, "path": small}
    if is_there:
        export(out, **asked | {"query": "SELECT 'x' AS first"})
    before, rename, failed = contents(out), folders.rename, []
    monkeypatch.setattr(folders, "rename", failing)
    with pytest.raises(WriteError, match="no room"):
        export(out, **asked)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("changed", "error", "field"),
    [
        ({"name": None}, InputError, "name"),
        ({"query": None}, InputError, "query"),
        ({"name": "../up"}, InputError, "name"),
        ({"name": "Sources"}, InputError, "name"),
        ({"partition_by": "nope"}, InputError, "partition_by"),
        ({"query": None, "name": None}, InputError, "partition_by"),
        (
            {"query": f"SELECT range AS first FROM range({partitions.MAX_FILES + 1})"},
            LimitError,
            "partition_by",
        ),
        ({"query": "DELETE FROM words"}, QueryError, None),
    ],
)
def test_bad_input_writes_nothing(small, tmp_path, changed, error, field):
    with pytest.raises(error) as refusal:
        export(tmp_path / "out", path=small, **BY_LETTER | changed)
    assert (refusal.value.field, contents(tmp_path / "out")) == (field, {})
