"""Answers as frames and in a notebook, frames in a query, and the tables that a user saves."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest
from support import serving

from letterbase.builders import build, remove_table, save_table
from letterbase.query import (
    InputError,
    KnowledgeBase,
    MissingPackageError,
    NotBuiltError,
    QueryError,
    Rows,
    SavedTable,
    Stream,
    Word,
)
from letterbase.query.declarations import all_questions

# A value in SQL, its types in pandas and polars, and the value in polars.
VALUES = [
    ("1::UTINYINT", "uint8", pl.UInt8, 1),
    ("9007199254740993", "int64", pl.Int64, 2**53 + 1),
    ("18446744073709551615::UBIGINT", "uint64", pl.UInt64, 2**64 - 1),
    ("5::HUGEINT", "int64", pl.Int64, 5),
    ("true", "bool", pl.Boolean, True),
    ("0.5::DOUBLE", "float64", pl.Float64, 0.5),
    ("1.25", "float64", pl.Decimal(3, 2), Decimal("1.25")),
    ("'007'", "str", pl.String, "007"),
    ("'b'::ENUM('a', 'b')", "category", pl.Enum(["a", "b"]), "b"),
    ("DATE '2020-01-02'", "datetime64[us]", pl.Date, date(2020, 1, 2)),
    ("[1, NULL]", "object", pl.List(pl.Int32), [1, None]),
    ("[[1, 2]::INT[2]]", "object", pl.List(pl.List(pl.Int32)), [[1, 2]]),
    ("{'a': ['x']}", "object", pl.Struct({"a": pl.List(pl.String)}), {"a": ["x"]}),
    (
        "MAP {'a': 1}",
        "object",
        pl.List(pl.Struct({"key": pl.String, "value": pl.Int32})),
        [{"key": "a", "value": 1}],
    ),
    (
        "MAP {['a']: 1}",
        "object",
        pl.List(pl.Struct({"key": pl.List(pl.String), "value": pl.Int32})),
        [{"key": ["a"], "value": 1}],
    ),
    ("'01'::BIT", "object", pl.String, "01"),
]
EVERY_TYPE = "SELECT " + ", ".join(f"{sql} AS c{at}" for at, (sql, *_) in enumerate(VALUES))


@pytest.fixture(scope="module")
def kb(small_original):
    with KnowledgeBase(small_original) as opened:
        yield opened


@pytest.mark.parametrize("count", [1, 0])
def test_a_querys_frames_have_its_names_and_types_even_without_rows(kb, count):
    rows = pickle.loads(pickle.dumps(kb.sql(f"{EVERY_TYPE} LIMIT {count}")))
    _, in_pandas, in_polars, values = zip(*VALUES, strict=True)
    assert list(rows.df().columns) == rows.pl().columns == rows.columns
    assert tuple(map(str, rows.df().dtypes)) == in_pandas
    assert (tuple(rows.pl().dtypes), rows.pl().rows(), len(rows.df())) == (in_polars, [values] * count, count)


def test_null_and_huge_integers_round_nothing(kb):
    rows = kb.sql(f"{EVERY_TYPE} UNION ALL BY NAME SELECT (1::HUGEINT << 100) + 1 AS huge")
    frame = rows.df()
    assert [str(frame[name].dtype) for name in ("c0", "c1", "c4", "huge")] == [
        "UInt8",
        "Int64",
        "boolean",
        "object",
    ]
    assert (frame.c1[0], frame.c2[0], frame.huge[1]) == (2**53 + 1, 2**64 - 1, 2**100 + 1)
    assert frame.iloc[1, :-1].isna().all()
    assert rows.pl().row(1) == (*[None] * len(VALUES), 2**100 + 1)


def test_the_libraries_own_constructors_keep_names_and_rows(kb):
    rows = kb.sql("SELECT 1 AS a, 2 AS b UNION ALL SELECT 3, 4")
    assert pd.DataFrame(rows).to_dict("list") == {"a": [1, 3], "b": [2, 4]}
    assert pl.DataFrame(rows).to_dict(as_series=False) == {"a": [1, 3], "b": [2, 4]}
    assert rows[0]._replace(b=5) == (1, 5)


def test_typed_rows_have_the_same_types_with_and_without_rows(kb):
    some, none = kb.words.search(has="z"), kb.words.search(length=2)
    assert (some.df().word.tolist(), some.pl()["length"].to_list()) == (["waltz"], [5])
    assert (some.df().dtypes.to_dict(), some.pl().schema) == (none.df().dtypes.to_dict(), none.pl().schema)
    assert str(none.df().length.dtype) == "int64"


def test_every_kind_of_row_has_frames():
    for row_type in {kind for each in all_questions() for kind in each.row_types}:
        if hasattr(row_type, "__dataclass_fields__"):
            rows = Rows(row_type)
            assert list(rows.df().columns) == rows.pl().columns == rows.columns


def test_a_missing_library_is_named(kb, monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(MissingPackageError, match="pip install polars"):
        kb.sql("SELECT 1").pl()


def test_in_a_notebook_text_stays_text(kb):
    shown = kb.sql("""SELECT '<b>&' AS "<i>", NULL AS nothing FROM range(60)""").noting(["<u>"])._repr_html_()
    assert shown.count("<tr><td>&lt;b&gt;&amp;</td><td></td></tr>") == 50
    assert "<th>&lt;i&gt;</th>" in shown
    assert shown.endswith("<p>The first 50 of 60 rows</p><p>&lt;u&gt;</p></div>")


def test_showing_a_stream_or_making_a_frame_takes_nothing_from_it():
    stream = Stream(Word, (Word("a", length, 0.0, "A", "a") for length in range(99)))
    assert stream._repr_html_() == stream._repr_html_()
    assert stream.df().length.tolist() == stream.pl()["length"].to_list() == list(range(99))
    assert len(list(stream)) == 99


@pytest.mark.parametrize("frame_of", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
def test_a_query_joins_a_frame_that_no_other_query_sees(kb, frame_of):
    def ask(number):
        frames = {"votes": frame_of({"word": ["fjord", "nope"], "n": [number, 0]})}
        return kb.sql(
            "SELECT a.n + b.n FROM words JOIN votes a USING (word) JOIN votes b USING (word)", frames=frames
        )

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(8))) == [[(2 * number,)] for number in range(8)]
    _, under_way = kb.stream("FROM votes", frames={"votes": frame_of({"n": [1]})})
    with pytest.raises(QueryError, match="votes does not exist"):
        kb.sql("FROM votes")
    assert list(under_way) == [(1,)]


def test_a_named_index_is_a_column(kb):
    counts = kb.words.search().df().groupby("length")[["word"]].count()
    assert kb.sql("SELECT length, word FROM counts", frames={"counts": counts}) == [(5, 7)]


@pytest.mark.parametrize(
    "frames",
    [{"Words": pd.DataFrame({"a": [1]})}, {"a": [1]}, {"a": pd.Series([1])}, {1: None}, pd.DataFrame()],
)
def test_what_is_no_frame_or_would_hide_a_table_is_refused(kb, frames):
    with pytest.raises(InputError) as refusal:
        kb.sql("SELECT 1", frames=frames)
    assert refusal.value.field == "frames"


def test_a_saved_table_has_the_querys_values_and_types_while_a_reader_stays_open(small):
    query = f"{EVERY_TYPE}, (1::HUGEINT << 126) + 1 AS huge, uuid() IS NULL AS id, 'é;' AS text; -- the end"
    with KnowledgeBase(small) as kb:
        assert save_table('a "b"', query, path=small).rows == 1
        assert (kb.catalog.saved_tables(), kb.refresh()) == ([], True)
        for prefix in ("", "DESCRIBE "):
            assert kb.sql(f'{prefix}FROM mine."a ""b"""') == kb.sql(prefix + query)


@pytest.mark.thorough
def test_frames_are_saved_listed_replaced_and_dropped(small):
    save_table("votes", pd.DataFrame({"word": ["fjord", None]}), path=small)
    with pytest.raises(InputError, match="already"):
        save_table("VOTES", "SELECT 1", path=small)
    frames = {"more": pl.DataFrame({"n": [1, 2]})}
    saved = save_table("mine.votes", "FROM mine.votes, more", frames=frames, replace=True, path=small)
    assert build(small) == []
    with KnowledgeBase(small) as kb:
        assert kb.catalog.saved_tables() == [saved] == [SavedTable("mine.votes", 4, ["word", "n"])]
    remove_table("Votes", path=small)
    with pytest.raises(NotBuiltError):
        remove_table("words", path=small)
    with KnowledgeBase(small) as kb:
        assert kb.catalog.saved_tables() == []


@pytest.mark.parametrize(
    "query",
    [
        "WITH x AS (DELETE FROM words RETURNING *) FROM x",
        "SELECT 1; DROP TABLE words",
        "FROM read_text('{0}')",
    ],
)
def test_a_query_that_is_saved_can_only_read_the_file(small, seven_words, query):
    before = small.read_bytes()
    with pytest.raises(QueryError):
        save_table("result", query.format(seven_words), path=small)
    assert small.read_bytes() == before


def test_the_command_saves(cli, small, seven_words):
    query = ["sql", "FROM read_csv($file, header = false)", "-p", f"file={seven_words}", "--allow-files"]
    assert cli(*query, "--replace", db=small).code == 2
    assert [cli(*query, "--save", "list", *more, db=small).code for more in ([], [], ["--replace"])] == [
        0,
        2,
        0,
    ]
    assert [row["rows"] for row in cli("table", "list", "--format", "json", db=small).rows] == [7]


@pytest.mark.thorough
def test_no_request_saves_or_brings_frames(small):
    before = small.read_bytes()
    with serving(small) as client:
        for more in ({"save": "x"}, {"frames": {"x": {"a": [1]}}}):
            assert client.post("/api/sql", json={"q": "SELECT 1", **more}).status_code == 422
        assert client.get("/api/sql", params={"q": "SELECT 1", "save": "x"}).is_client_error
        for route in ("table/save", "table/remove", "table/list"):
            assert client.get(f"/api/{route}").status_code == 404
        assert client.get("/api/sql", params={"q": "SELECT 1 AS n"}).json()["rows"] == [{"n": 1}]
        assert client.get("/api/words/check?word=fjord").json()["rows"][0]["found"]
        assert all(client.get(f"/api/{route}").is_success for route in ("info", "schema", "blind/games"))
    assert small.read_bytes() == before


def test_a_slice_keeps_the_columns_and_the_notes(kb):
    rows = kb.sql("SELECT 1 AS a, 2 AS b FROM range(3)").noting(iter(["A note."]))
    assert rows[:2].df().to_dict("list") == {"a": [1, 1], "b": [2, 2]}
    assert rows[:0].pl().columns == ["a", "b"]
    assert rows[1:].notes == rows.notes == ["A note."]
