"""A name that DuckDB takes for memory or a service is never made into a file."""

import sys
from pathlib import Path

import pytest

from letterbase import builders
from letterbase.db.location import database_path
from letterbase.query import InputError, KnowledgeBase


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "empty").mkdir()
    monkeypatch.chdir(folder)


@pytest.mark.parametrize(
    "name",
    [
        ":memory:",
        ":MEMORY:name",
        "md:",
        "md:a?token=hunter2",
        "s3://b/a.duckdb",
        "duckdb:///a.duckdb",
        "a+b://c",
    ],
)
def test_what_is_no_local_file_is_refused_everywhere(cli, seven_words, name):
    for call in (
        KnowledgeBase,
        builders.build,
        lambda path: builders.add_game("r", "1-6", 3, path=path),
        lambda path: builders.add_lexicon(seven_words, "seven", path=Path(path)),
        lambda path: builders.remove_lexicon("seven", path=path),
        lambda path: builders.export("out", path=path),
    ):
        with pytest.raises(InputError, match="not a local path"):
            call(name)
    for result in (cli("info", db=name), cli("build", "--db", name), cli("--db", name, "info")):
        assert (result.code, "not a local path" in result.err, "hunter2" in result.err) == (2, True, False)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", [r"C:\a.duckdb", "c:/a.duckdb", "C:a", r"\\?\C:\a", r"\\host\a", "at-10:30"])
def test_paths_with_a_colon_are_paths(name):
    assert database_path(name) == Path(name)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_a_file_may_have_such_a_name_after_its_folder(cli, small):
    Path(small).rename(":memory:")
    builders.add_game("r", "1-6", 3, path="./:memory:")
    for result in (cli("--db", "./:memory:", "info"), cli("info", db="./:memory:")):
        assert (result.code, "6 values" in result.out) == (0, True)
