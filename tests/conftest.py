import io
import os
import shutil
import sys

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from support import SEVEN_WORDS, Result

from letterbase.builders import add_lexicon, build
from letterbase.cli.main import main
from letterbase.query import KnowledgeBase

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A server's workers give way to every other process. The tests take nearly as low a priority, or one that
# keeps the cores busy would make another's request pass its time limit.
if sys.platform != "win32":
    os.nice(max(0, 18 - os.nice(0)))

# `make test-windows` runs these.
collect_ignore = [] if sys.platform == "win32" else ["windows"]


@pytest.fixture(autouse=True)
def own_data_directory(tmp_path, tmp_path_factory, monkeypatch):
    """No test can reach the user's real file."""
    monkeypatch.setenv("LETTERBASE_DB", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    if sys.platform == "darwin":
        monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def built(shared_folder):
    """The default build, made once. Tests that write take `copy`."""
    path = shared_folder / "built.duckdb"
    with FileLock(shared_folder / "building.lock"):
        if not path.exists():
            build(path)
    return path


@pytest.fixture(scope="session")
def kb(built):
    with KnowledgeBase(built) as opened:
        yield opened


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copy(built, tmp_path / "copy.duckdb")


@pytest.fixture(scope="session")
def seven_words(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "seven.txt"
    path.write_text("\n".join(SEVEN_WORDS))
    return path


@pytest.fixture(scope="session")
def small_original(seven_words, tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.duckdb"
    add_lexicon(seven_words, "seven", path=path)
    return path


@pytest.fixture
def small(small_original, tmp_path):
    """A file with only the lexicon `seven`, which is quick to write."""
    return shutil.copy(small_original, tmp_path / "small.duckdb")


@pytest.fixture
def cli(built, capsys, monkeypatch):
    """Run the command in this process, on the default build unless `db` is given."""

    def run(*arguments, db=built, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setenv("LETTERBASE_DB", str(db))
        monkeypatch.setattr(sys, "argv", ["letterbase", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as ending:
            main()
        return Result(ending.value.code, *capsys.readouterr())

    return run
