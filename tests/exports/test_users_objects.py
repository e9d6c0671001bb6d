"""What is the user's goes only when it is named, and nothing of theirs at the target is lost unasked."""

import json
import sqlite3
import stat
import sys
import traceback
from contextlib import closing
from typing import get_args

import pytest
from support import change_directly

from letterbase.builders import export
from letterbase.builders.exports.exporting import ExportFiles
from letterbase.query import InputError, NotBuiltError

OWN = """
CREATE SCHEMA mine; CREATE SCHEMA letterbase; CREATE SCHEMA "My.Own";
CREATE TABLE players AS SELECT 'secret 1' AS v;
CREATE TABLE alphagram AS SELECT 'secret, named like a macro' AS v;
CREATE TABLE mine.scores AS SELECT 'secret 2' AS v;
CREATE TABLE letterbase.scores AS SELECT 'secret 3' AS v;
CREATE TABLE "My.Own"."It's ""A.b""\" AS SELECT 'secret 4' AS v;
CREATE TABLE mine.sources AS SELECT 'secret 5' AS v;
CREATE VIEW mine.best AS FROM mine.scores;
ALTER TABLE words ADD COLUMN note VARCHAR DEFAULT 'secret 6';
ALTER TABLE sources ADD COLUMN "my note" VARCHAR DEFAULT 'secret 7';
INSERT INTO sources (source, origin, licence, used_for, notice) VALUES ('wordfreq', '', '=', '', 'Credit.')"""


@pytest.fixture
def own(small):
    change_directly(small, OWN)
    return small


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def in_sqlite(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.parametrize("target", ["{}", "sqlite:///{}/out.db"])
def test_a_default_export_leaves_the_users_own_behind_and_says_so(cli, own, tmp_path, target):
    (folder := tmp_path / "out").mkdir()
    result = cli("export", target.format(folder), "--as", "json", db=own)
    written = b"".join(contents(folder).values())
    assert (result.code, b"fjord" in written, b"secret" in written) == (0, True, False)
    for name in ("players", "mine.scores", "letterbase.scores", "words.note", "sources.my note", "--table"):
        assert name in result.err


@pytest.mark.parametrize(
    ("name", "file", "value"),
    [
        ("players", "players", "secret 1"),
        ("main.PLAYERS", "players", "secret 1"),
        ("mine.scores", "mine.scores", "secret 2"),
        ("mine.best", "mine.best", "secret 2"),
        ('"letterbase".scores', "letterbase.scores", "secret 3"),
        ('My.Own.It\'s "A.b"', "My.Own.It's %22A.b%22", "secret 4"),
        ('"My.Own"."It\'s ""A.b"""', "My.Own.It's %22A.b%22", "secret 4"),
        ("mine.sources", "mine.sources", "secret 5"),
    ],
)
def test_a_named_table_goes_from_any_schema(own, tmp_path, name, file, value):
    export(tmp_path / "out", tables=[name], files="json", path=own)
    written = contents(tmp_path / "out")
    assert json.loads(written.pop(f"{file}.json")) == [{"v": value}]
    assert (list(written), b"secret" in written["sources.json"]) == (["sources.json"], False)


def test_a_named_table_of_ours_goes_whole(own, tmp_path):
    for _ in range(2):
        export(tmp_path / "out", tables=["words", "sources"], files="csv", replace=True, path=own)
        written = contents(tmp_path / "out")
        assert (b"secret 6" in written["words.csv"], b"secret 7" in written["sources.csv"]) == (True, True)


def test_tables_of_one_name_stay_apart_in_a_database(own, tmp_path):
    file, names = tmp_path / "out.db", ["mine.scores", "letterbase.scores", "MINE.scores"]
    exported = export(f"sqlite:///{file}", tables=names, path=own, progress=(said := []).append)
    assert [row.table for row in exported] == [*names[:2], "sources"]
    assert in_sqlite(file, "SELECT * FROM mine_scores, letterbase_scores") == [("secret 2", "secret 3")]
    assert "'mine.scores' is 'mine_scores' at the target." in said


def test_an_unclear_name_is_refused(own, tmp_path):
    change_directly(own, 'CREATE TABLE "mine.scores" (n INT); CREATE TABLE Mine_Scores (n INT)')
    with pytest.raises(NotBuiltError, match=r"'letterbase\.scores', 'mine\.scores'"):
        export(tmp_path / "out", tables=["scores"], path=own)
    with pytest.raises(InputError, match=r'"main"\."mine\.scores".*"mine"\."scores"'):
        export(tmp_path / "out", tables=["mine.scores"], path=own)
    for target, other in [(tmp_path / "out", '"mine.scores"'), (f"sqlite:///{tmp_path}/o.db", "mine_scores")]:
        with pytest.raises(InputError, match="would both be"):
            export(target, tables=['mine."scores"', other], path=own)


def test_another_notice_is_overwritten_only_with_replace(own, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (notice := folder / "NOTICE-wordfreq.txt").write_text("mine")
    with pytest.raises(InputError, match=r"NOTICE-wordfreq\.txt.*replace=True"):
        export(folder, tables=["words"], files="csv", path=own)
    assert contents(folder) == {notice.name: b"mine"}
    export(folder, tables=["words"], files="csv", replace=True, path=own)
    assert "Credit." in notice.read_text()


@pytest.mark.parametrize("files", get_args(ExportFiles))
def test_a_second_export_touches_no_file_of_the_first(own, tmp_path, files):
    export(folder := tmp_path / "out", tables=["words"], files=files, path=own)
    first = {file: file.stat().st_ino for file in folder.iterdir()}
    export(folder, tables=["word_sets"], files=files, path=own)
    assert {file: file.stat().st_ino for file in first} == first
    before = contents(folder)
    assert f"word_sets.{files}" in before
    change_directly(own, "UPDATE sources SET notice = 'Another.'")
    with pytest.raises(InputError, match=f"sources.{files}.*replace=True"):
        export(folder, tables=["lexicons"], files=files, path=own)
    assert contents(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_stays_private(small, tmp_path):
    (file := tmp_path / "words.csv").touch(mode=0o600)
    export(tmp_path, tables=["words"], files="csv", replace=True, path=small)
    assert (stat.S_IMODE(file.stat().st_mode), "fjord" in file.read_text()) == (0o600, True)


@pytest.mark.parametrize(
    "target",
    [
        ":memory:",
        ":memory:name",
        "md:puzzles",
        "sqlite://",
        "sqlite:///:memory:",
        "sqlite:///file::memory:?uri=true",
        "sqlite:///file:name?mode=memory&uri=true",
        "sqlite:///file:/name?vfs=memdb&uri=true",
        "duckdb://",
        "duckdb:///:memory:",
        "duckdb:///:memory:name",
    ],
)
def test_an_export_that_would_vanish_is_refused(small, tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    with pytest.raises(InputError, match=r"in memory|not a local path"):
        export(target, tables=["words"], path=small)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    "target", ["postgresql:/me:hunter2@h/db", "nosuch://me:a@hunter2@h/db", "nosuch://me:hunter2/db"]
)
def test_a_mistyped_url_does_not_show_its_password(small, target):
    with pytest.raises(InputError, match=r"not a local path|%40|not a SQLAlchemy URL") as caught:
        export(target, path=small)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_nan_is_not_null_in_sqlite(small, tmp_path):
    change_directly(small, "CREATE TABLE t AS SELECT unnest(['nan', 'inf', '0.1', NULL])::DOUBLE AS x")
    export(f"sqlite:///{tmp_path}/out.db", tables=["t"], path=small)
    assert in_sqlite(tmp_path / "out.db", "SELECT x FROM t") == [("NaN",), (float("inf"),), (0.1,), (None,)]
