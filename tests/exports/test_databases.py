"""Exports to SQLite and a real PostgreSQL."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import date, datetime
from decimal import Decimal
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
def server():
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


@pytest.fixture
def postgresql(server):
    ask(server, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return server


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'out.db'}"
    return request.getfixturevalue("postgresql")


def ask(url, query):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        result = connection.execute(sa.text(query))
        return result.all() if result.returns_rows else None


def inspect(url):
    return sa.inspect(sa.create_engine(url, poolclass=sa.NullPool))


def as_list(value):
    return json.loads(value) if isinstance(value, str) else value


@pytest.mark.thorough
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
    for tables in (["words"], []):
        with pytest.raises(InputError, match="of its own"):
            export(url, tables=tables, replace=True, path=small)
    assert ask(url, "SELECT feed FROM sources") == [(1,)]


@pytest.mark.parametrize("replace", [False, True])
def test_sources_are_merged(small, url, replace):
    credit = """DELETE FROM sources;
        INSERT INTO sources VALUES ('both', '', '', '', '{0}'), ('{0}', '', '', '', '')"""
    change_directly(small, credit.format("earlier"))
    export(url, tables=["lexicons"], path=small)
    ask(url, "ALTER TABLE sources ADD COLUMN checked INTEGER")
    ask(url, "UPDATE sources SET checked = 1")
    change_directly(small, credit.format("later"))
    export(url, tables=["words"], replace=replace, path=small)
    assert ask(url, "SELECT source, notice, checked FROM sources ORDER BY 1") == [
        ("both", "later", 1), ("earlier", "", 1), ("later", "", None),
    ]  # fmt: skip
    assert sorted(inspect(url).get_table_names()) == ["lexicons", "sources", "words"]


def test_an_applications_views_indexes_and_references_outlive_a_replacement(small, url):
    export(url, tables=["words"], path=small)
    ask(url, "CREATE VIEW mine AS SELECT word, length FROM words")
    ask(url, "CREATE UNIQUE INDEX by_word ON words (word)")
    ask(url, "CREATE TABLE liked (word TEXT REFERENCES words (word) ON DELETE CASCADE)")
    ask(url, "INSERT INTO liked VALUES ('fjord')")
    indexes = inspect(url).get_indexes("words")
    change_directly(small, "DELETE FROM words WHERE word < 'd'; ALTER TABLE words ADD COLUMN n INT DEFAULT 3")
    export(url, tables=["words"], replace=True, path=small)
    assert ask(url, "SELECT count(*), sum(n) FROM mine JOIN words USING (word)") == [(6, 18)]
    assert (inspect(url).get_indexes("words"), ask(url, "SELECT * FROM liked")) == (indexes, [("fjord",)])
    assert [key["referred_table"] for key in inspect(url).get_foreign_keys("liked")] == ["words"]


def test_postgresql_keeps_its_grants_and_its_readers(small, postgresql):
    export(postgresql, tables=["words"], path=small)
    ask(postgresql, "CREATE ROLE app; GRANT SELECT ON words TO app; GRANT UPDATE (zipf) ON words TO app")
    with sa.create_engine(postgresql, poolclass=sa.NullPool).begin() as reader:
        reader.exec_driver_sql("SELECT * FROM words")
        export(f"{postgresql}&options=-clock_timeout%3D5000", tables=["words"], replace=True, path=small)
    rights = """has_table_privilege('app', 'words', 'SELECT'),
        has_column_privilege('app', 'words', 'zipf', 'UPDATE')"""
    assert ask(postgresql, f"SELECT {rights}, count(*) FROM words") == [(True, True, 7)]


@pytest.mark.parametrize(
    ("theirs", "change", "named"),
    [
        ('CREATE VIEW "in_the_way" AS SELECT a FROM t', "SELECT 1 AS b", "in_the_way"),
        (
            'CREATE TABLE "5%" (a INT REFERENCES t (a)); INSERT INTO "5%" VALUES (1)',
            "SELECT 2 AS a",
            r"\(a\)=\(1\)",
        ),
    ],
)
def test_postgresql_names_what_the_new_table_would_break(small, postgresql, theirs, change, named):
    ask(postgresql, f"CREATE TABLE t (a INT UNIQUE); INSERT INTO t VALUES (1); {theirs}")
    change_directly(small, f"CREATE TABLE t AS {change}")
    with pytest.raises(WriteError, match=named):
        export(postgresql, tables=["t"], replace=True, path=small)
    assert ask(postgresql, "SELECT a FROM t") == [(1,)]


def test_a_replaced_table_gets_the_new_columns(small, url):
    ask(url, """CREATE TABLE "5%" (gone INTEGER NOT NULL, "a:b%" TEXT DEFAULT 'x')""")
    ask(url, 'CREATE INDEX by_gone ON "5%" (gone)')
    change_directly(small, 'CREATE TABLE "5%" AS SELECT 1 AS "a:b%", true AS "New"')
    export(url, tables=["5%"], replace=True, path=small, progress=(said := []).append)
    assert "The new '5%' lacks the old one's 'gone'." in said
    assert ask(url, 'SELECT * FROM "5%"') == [(1, True)]


def test_a_view_is_never_taken_for_a_table(small, url):
    ask(url, "CREATE TABLE mine AS SELECT 'kept' AS word")
    ask(url, "CREATE VIEW words AS SELECT * FROM mine")
    with pytest.raises(InputError, match="is a view"):
        export(url, tables=["words"], replace=True, path=small)
    assert ask(url, "SELECT * FROM words") == [("kept",)]


def test_names_that_start_alike_stay_apart(small, postgresql):
    one, two = names = ["é" * 32 + ending for ending in "12"]
    change_directly(
        small, f"CREATE TABLE {one} AS SELECT 1 AS {one}, 2 AS {two}; CREATE TABLE {two} AS SELECT 3"
    )
    for replace in (False, True):
        export(postgresql, tables=names, replace=replace, path=small, progress=(said := []).append)
        arrived = set(inspect(postgresql).get_table_names()) - {"sources"}
        assert sorted(ask(postgresql, f"SELECT * FROM {name}") for name in arrived) == [[(1, 2)], [(3,)]]
        assert all(f"It is '{name}' there" in "".join(said) for name in arrived)


NUMBERS = f"""CREATE VIEW numbers AS FROM (VALUES
    ((SELECT sum(length) FROM words), 5::UBIGINT, 1.10, 7::HUGEINT, 0.5::DECIMAL(38, 30), [1::HUGEINT]),
    (NULL, {2**63 - 1}, -0.07, {2**100}, 0.{"3" * 30}, [{2**100}])
) t(total, unsigned, price, huge, fine, list)"""


def test_numbers_stay_numbers_wherever_they_fit(small, tmp_path, postgresql):
    change_directly(small, NUMBERS)
    for url in (sqlite := f"sqlite:///{tmp_path / 'out.db'}", postgresql):
        export(url, tables=["numbers"], path=small)
    assert repr(ask(sqlite, "SELECT * FROM numbers")) == repr(
        [(35, 5, 1.1, 7, 0.5, "[1]"), (None, 2**63 - 1, -0.07, str(2**100), "0." + "3" * 30, f"[{2**100}]")]
    )
    assert ask(postgresql, "SELECT * FROM numbers") == [
        (35, 5, Decimal("1.1"), 7, 0.5, [1]),
        (None, 2**63 - 1, Decimal("-0.07"), 2**100, Decimal("0." + "3" * 30), [2**100]),
    ]


def test_times_come_back_as_times(small, url):
    change_directly(
        small, "CREATE TABLE t AS SELECT DATE '2020-01-02' AS d, TIMESTAMP '2020-01-02 03:04' AS t"
    )
    export(url, tables=["t"], path=small)
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        rows = connection.execute(sa.Table("t", sa.MetaData(), autoload_with=connection).select()).all()
    assert rows == [(date(2020, 1, 2), datetime(2020, 1, 2, 3, 4))]


def test_any_other_database_gets_the_same_tables(small, tmp_path):
    change_directly(small, NUMBERS)
    for replace in (False, True):
        export(
            url := f"duckdb:///{tmp_path}/out.duckdb",
            tables=["words", "numbers"],
            replace=replace,
            path=small,
        )
    assert ask(url, "SELECT total, huge, (SELECT count(*) FROM words) FROM numbers") == [
        (35, "7", 7), (None, str(2**100), 7),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("scheme", "module", "package"),
    [("mysql", "MySQLdb", "mysqlclient"), ("mysql+mysqlconnector", "mysql", "mysql-connector-python")],
)
def test_a_missing_driver_is_named_by_its_package(small, monkeypatch, scheme, module, package):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(WriteError, match=f"pip install {package}$"):
        export(f"{scheme}://me@host.invalid/db", path=small)


def test_sqlite_tables_are_replaced_under_a_view_and_in_any_case(small, tmp_path):
    change_directly(small, "CREATE TABLE Scores AS SELECT 1 AS n")
    export(url := f"sqlite:///{tmp_path / 'out.db'}", tables=["Scores"], path=small)
    ask(url, "CREATE VIEW mine AS SELECT * FROM scores")
    export(url, tables=["Scores"], replace=True, path=small)
    assert ask(url, "SELECT n FROM mine") == [(1,)]


def test_a_bad_target_is_named_without_its_password(small, tmp_path):
    with pytest.raises(WriteError) as caught:
        export(f"postgresql://me:secret@/db?host={tmp_path}", path=small)
    assert "secret" not in str(caught.value)
    for target in (
        "nosuch://x",
        "sqlite+aiosqlite:///x.db",
        "sqlite://",
        tmp_path / "out.sqlite",
        f"duckdb:///{small}",
    ):
        with pytest.raises(InputError):
            export(target, path=small)
    with pytest.raises(NotBuiltError):
        export(tmp_path / "out", tables=["wordz"], path=small)
