"""Exports to folders."""

import csv
import json
from pathlib import Path
from typing import get_args

import duckdb
import pytest
from support import change_directly

from letterbase.builders import export
from letterbase.builders.exports.exporting import ExportFiles
from letterbase.query import InputError, WriteError

BROKEN_VIEW = "CREATE VIEW broken AS SELECT if(range < 30000, range, error('halfway')) AS n FROM range(40000)"


def test_parquet_holds_the_same_rows(kb, tmp_path):
    export(tmp_path / "out", tables=["word_sets", "blind_openings"], path=kb.path)
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == [
        "blind_openings.parquet",
        "sources.parquet",
        "word_sets.parquet",
    ]
    assert duckdb.sql(f"FROM '{tmp_path}/out/word_sets.parquet'").fetchall() == kb.sql("FROM word_sets")


def test_csv_keeps_formulas_as_text_and_files_in_their_folder(small, tmp_path):
    change_directly(
        small, """CREATE TABLE "../up" AS SELECT '=1+1' AS a, -1 AS b, ['x', 'y'] AS c, '@me' AS "+d" """
    )
    export(tmp_path / "out", tables=["../up"], files="csv", path=small)
    with (tmp_path / "out" / "..%2Fup.csv").open() as file:
        assert list(csv.DictReader(file)) == [{"a": "'=1+1", "b": "-1", "c": '["x","y"]', "'+d": "'@me"}]


def test_a_negative_number_is_no_formula_in_csv(small, tmp_path, cli):
    numbers, formulas = ["-3", "-120"], ["-", "-3+4", "-3,_", "-A1", "--3", " -3", "-3\n=1", "-٣", "+3"]
    with duckdb.connect(small) as connection:
        connection.execute("CREATE TABLE texts AS SELECT unnest(?) AS text", [numbers + formulas])
    export(tmp_path / "out", tables=["texts"], files="csv", path=small)
    printed = cli("sql", "FROM texts", "--format", "csv", db=small).out
    for written in (printed, (tmp_path / "out" / "texts.csv").read_text(encoding="utf-8")):
        cells = [row["text"] for row in csv.DictReader(written.splitlines(keepends=True))]
        assert cells == numbers + ["'" + formula for formula in formulas]


def test_a_folder_is_not_overwritten_or_left_half_written(small, tmp_path):
    change_directly(small, BROKEN_VIEW)
    (folder := tmp_path / "out").mkdir()
    (folder / "words.parquet").write_text("mine")
    with pytest.raises(InputError, match="replace=True"):
        export(folder, path=small)
    with pytest.raises(WriteError):
        export(folder, tables=["words", "broken"], replace=True, path=small)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"words.parquet": "mine"}


def test_a_file_that_cannot_be_replaced_leaves_the_others_as_they_were(small, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    before = {"lexicons.csv": "old", "words.csv": "old too"}
    for name, text in before.items():
        (folder / name).write_text(text)

    def replace(file, target, real=Path.replace):
        if target.name == "words.csv" and file.parent.name.startswith(".letterbase-"):
            raise OSError("The disk failed")
        return real(file, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(WriteError, match="disk failed"):
        export(folder, tables=["lexicons", "words"], files="csv", replace=True, path=small)
    assert {file.name: file.read_text() for file in folder.iterdir()} == before


def test_json_is_what_the_command_line_prints(cli, small, tmp_path):
    change_directly(
        small,
        """CREATE TABLE odd AS SELECT 'nan'::DOUBLE AS "5%", 9007199254740993 AS huge, ['é'] AS list,
            DATE '2020-01-02' AS day, sum(length) AS total, '=1' AS formula FROM words;
        CREATE TABLE many AS FROM range(45000); CREATE TABLE nothing (n INTEGER)""",
    )
    tables = ["odd", "many", "nothing", "words"]
    cli("export", tmp_path / "out", "--as", "json", *(f"--table={table}" for table in tables), db=small)
    for table in tables:
        exported = json.loads((tmp_path / "out" / f"{table}.json").read_bytes())
        assert exported == cli("sql", f'FROM "{table}"', "--format", "json", db=small).rows


def test_parquet_keeps_huge_integers_exact(small, tmp_path):
    big, biggest = 2**100 + 1, 2**127 - 1
    change_directly(small, f"CREATE TABLE t AS SELECT {big} AS a, [{{'n': {big}}}] AS b, {biggest} AS c")
    export(tmp_path, tables=["t"], path=small)
    assert duckdb.sql(f"FROM '{tmp_path}/t.parquet'").fetchall() == [(big, [{"n": big}], str(biggest))]


def test_any_table_gets_a_file_name_that_every_system_allows(small, tmp_path):
    tables = ["con", "Aux.b", "context", "x" * 300 + "1", "x" * 300 + "2"]
    change_directly(small, ";".join(f'CREATE TABLE "{table}" AS SELECT 1' for table in tables))
    export(folder := tmp_path / "o", tables=tables[:3], files="csv", path=small)
    assert {file.stem for file in folder.iterdir()} == {"%63on", "%41ux.b", "context", "sources"}
    export(folder, tables=tables[3:], files="csv", path=small)
    assert len(list(folder.iterdir())) == 6


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        (["out.json"], "is a folder of parquet files. For json files, name a folder and add --as json."),
        (["out.PARQUET", "--as", "csv"], "add --as parquet."),
        (["out.xlsx"], "ends in .xlsx, but it is a folder of parquet files.\n"),
        (["sqlite:///out.csv"], "is a database."),
        (["out.json", "--as", "json"], ""),
        (["out.v2"], ""),
    ],
)
def test_a_suffix_that_contradicts_the_format_gets_a_warning(
    cli, small, tmp_path, monkeypatch, arguments, warning
):
    monkeypatch.chdir(tmp_path)
    result = cli("export", *arguments, "--table", "lexicons", db=small)
    assert (result.code, warning in result.err, bool(result.err)) == (0, True, bool(warning))


@pytest.mark.parametrize("files", ["csv", "json"])
@pytest.mark.parametrize(
    ("table", "holds"),
    [("words", True), ("word_sets", True), ("renamed", True), ("bare", False), ("lexicons", False)],
)
def test_frequencies_take_their_notice_along(cli, small, tmp_path, files, table, holds):
    change_directly(
        small,
        """CREATE VIEW renamed AS SELECT word, zipf + 1 AS f FROM words;
        CREATE VIEW bare AS SELECT word FROM words;
        INSERT INTO sources SELECT 'wordfreq', 'By Robyn Speer', 'CC BY-SA 4.0', '', 'The notice.'""",
    )
    result = cli("export", tmp_path / "out", "--as", files, "--table", table, db=small)
    notice = tmp_path / "out" / "NOTICE-wordfreq.txt"
    assert (result.code, notice.exists(), f"{notice} must go along" in result.err) == (0, holds, holds)
    if holds:
        assert all(part in notice.read_text("utf-8") for part in ("Robyn Speer", "CC BY-SA 4.0"))


def test_parquet_holds_the_notices_itself(cli, kb, tmp_path):
    assert cli("export", tmp_path, "--table", "word_sets").err == ""
    [(held,)] = duckdb.sql(
        f"SELECT decode(value) FROM parquet_kv_metadata('{tmp_path}/word_sets.parquet') WHERE key = 'notices'"
    ).fetchall()
    assert {notice.strip() in held for (notice,) in kb.sql("SELECT notice FROM sources")} == {True}


@pytest.mark.parametrize("files", get_args(ExportFiles))
def test_a_folders_sources_are_merged_unless_they_are_its_own(small, tmp_path, files):
    folder = tmp_path / "a=[b]"
    for rows in ("", "('both', 'x', 'x', 'x', 'old'), ('earlier', 'x', 'x', 'x', 'a,\n\"b\"')",
                 "('both', 'x', 'x', 'x', 'new'), ('later', 'x', 'x', 'x', 'c')"):  # fmt: skip
        change_directly(small, "DELETE FROM sources" + (rows and f"; INSERT INTO sources VALUES {rows}"))
        export(folder, tables=["lexicons"], files=files, replace=True, path=small)
    merged = (folder / f"sources.{files}").rename(tmp_path / f"merged.{files}")
    assert duckdb.sql(f"SELECT * EXCLUDE (origin, licence, used_for) FROM '{merged}'").fetchall() == [
        ("both", "new"), ("earlier", 'a,\n"b"'), ("later", "c"),
    ]  # fmt: skip
    (folder / f"sources.{files}").write_text("my feeds")
    with pytest.raises(InputError, match="of its own"):
        export(folder, tables=["words"], files=files, replace=True, path=small)
