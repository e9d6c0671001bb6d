"""Exports to folders, SQLite and a real PostgreSQL."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import duckdb
import pytest
import sqlalchemy as sa
from support import change_directly, require

from letterbase.builders import export
from letterbase.query import InputError, NotBuiltError, WriteError

AWKWARD = ['a"b', "c\\d", "e,f", "", "NULL", "g\nh", "é"]
BROKEN_VIEW = "CREATE VIEW broken AS SELECT if(range < 30000, range, error('halfway')) AS n FROM range(40000)"


@pytest.fixture(scope="module")
def postgresql():
    """A server of its own, on a socket. PostgreSQL refuses to run as root."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    programs = Path(require(found, "PostgreSQL")).parent
    owner = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments):
            subprocess.run(
                [programs / program, "-D", f"{folder}/data", *arguments], user=owner, cwd=folder, check=True
            )

        run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "-o", f"-k {folder} -c listen_addresses= -c fsync=off", "-l", f"{folder}/log", "start")
        yield f"postgresql://test@/postgres?host={folder}"
        run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'out.db'}"
    ask(url := request.getfixturevalue("postgresql"), "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


def ask(url, query):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        result = connection.execute(sa.text(query))
        return result.all() if result.returns_rows else None


def inspect(url):
    return sa.inspect(sa.create_engine(url, poolclass=sa.NullPool))


def as_list(value):
    return json.loads(value) if isinstance(value, str) else value


def test_the_whole_file_arrives_with_its_indexes(kb, url):
    exported = export(url, path=kb.path)
    assert {row.table for row in exported} == {
        row.name for row in kb.catalog.definitions() if row.kind == "table"
    }
    for row in exported:
        count = f"SELECT count(*) FROM {row.table}"
        assert ask(url, count) == kb.sql(count) == [(row.rows,)]
    assert ask(url, "SELECT sum(wins) FROM blind_moves") == [(10_337_604,)]
    assert ask(url, "SELECT sum(wins) FROM blind_states") == [(10_403_384,)]
    lookup = "SELECT best_slots, win_probability FROM blind_moves WHERE board = '___ux' AND draw = 'e'"
    assert [(as_list(slots), chance) for slots, chance in ask(url, lookup)] == [([1], 161 / 506)]
    assert (
        "INDEX" in str(ask(url, ("EXPLAIN QUERY PLAN " if "sqlite" in url else "EXPLAIN ") + lookup)).upper()
    )


def test_lists_and_64_bit_masks_survive(small, url):
    change_directly(
        small,
        'CREATE TABLE "my: 100% table" (mask UBIGINT, big UBIGINT, '
        "items VARCHAR[], none VARCHAR[], empty VARCHAR[], text VARCHAR)",
    )
    with duckdb.connect(small) as client:
        client.execute(
            "INSERT INTO \"my: 100% table\" VALUES ($1, $1, $2, NULL, [], '')", [2**63 + 5, AWKWARD]
        )
    export(url, tables=["my: 100% table"], path=small)
    query = 'SELECT mask, mask & 6, big, items, "none", empty, text FROM "my: 100% table"'
    [(mask, overlap, big, items, none, empty, text)] = ask(url, query)
    assert (mask % 2**64, overlap, int(big), text) == (2**63 + 5, 4, 2**63 + 5, "")
    assert (as_list(items), none, as_list(empty)) == (AWKWARD, None, [])
    assert "sources" in inspect(url).get_table_names()


def test_nothing_is_overwritten_without_replace_and_a_failure_leaves_nothing(small, url):
    change_directly(small, BROKEN_VIEW)
    ask(url, "CREATE TABLE words AS SELECT 1 AS mine")
    with pytest.raises(InputError, match="replace=True"):
        export(url, tables=["lexicons", "words"], path=small)
    with pytest.raises(WriteError, match="halfway"):
        export(url, tables=["words", "broken"], replace=True, path=small)
    assert (inspect(url).get_table_names(), ask(url, "SELECT mine FROM words")) == (["words"], [(1,)])
    export(url, tables=["words"], replace=True, path=small)
    export(url, tables=["lexicons"], path=small)
    assert ask(url, "SELECT count(*) FROM words JOIN lexicons USING (lexicon)") == [(7,)]


def test_an_applications_own_sources_are_never_replaced(small, url):
    ask(url, "CREATE TABLE sources AS SELECT 1 AS feed")
    with pytest.raises(InputError, match="of its own"):
        export(url, tables=["words"], replace=True, path=small)
    assert ask(url, "SELECT feed FROM sources") == [(1,)]


def test_sqlite_tables_are_replaced_under_a_view_and_in_any_case(small, tmp_path):
    change_directly(small, "CREATE TABLE Scores AS SELECT 1 AS n")
    export(url := f"sqlite:///{tmp_path / 'out.db'}", tables=["Scores"], path=small)
    ask(url, "CREATE VIEW mine AS SELECT * FROM scores")
    export(url, tables=["Scores"], replace=True, path=small)
    assert ask(url, "SELECT n FROM mine") == [(1,)]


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


def test_a_folder_is_not_overwritten_or_left_half_written(small, tmp_path):
    change_directly(small, BROKEN_VIEW)
    (folder := tmp_path / "out").mkdir()
    (folder / "words.parquet").write_text("mine")
    with pytest.raises(InputError, match="replace=True"):
        export(folder, path=small)
    with pytest.raises(WriteError):
        export(folder, tables=["words", "broken"], replace=True, path=small)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"words.parquet": "mine"}


def test_a_bad_target_is_named_without_its_password(small, tmp_path):
    with pytest.raises(WriteError) as caught:
        export(f"postgresql://me:secret@/db?host={tmp_path}", path=small)
    assert "secret" not in str(caught.value)
    for target in ("nosuch://x", "sqlite://", tmp_path / "out.sqlite", f"duckdb:///{small}"):
        with pytest.raises(InputError):
            export(target, path=small)
    with pytest.raises(NotBuiltError):
        export(tmp_path / "out", tables=["wordz"], path=small)
