"""The wheel, installed outside the checkout."""

import re
import shutil
import site
import subprocess
import sys
from functools import partial
from importlib.metadata import distribution

import pytest
from support import LAYERS, ROOT, SLOT_MACHINE_ANSWERS, run_process, unpacked_fixture

# As a line of a .pth file, this holds in every process of the environment.
WITHOUT_NETWORK = (
    "import sys; sys.addaudithook(lambda event, _, exit=sys.exit: "
    "event in ('socket.connect', 'socket.getaddrinfo') and exit('network used'))"
)

LEAN_PROGRAM = """
import importlib.util, sys
from letterbase.query import KnowledgeBase, MissingPackageError

assert not any(map(importlib.util.find_spec, ["numpy", "sqlalchemy", "wordfreq"]))
kb = KnowledgeBase(sys.argv[1])
for preload in (lambda: None, kb.preload, lambda: kb.preload(games=["twenty"], lexicons=["english"])):
    preload()
    for _ in range(10):
        assert kb.blind.best("___ux", "e").best_slot == 1 and kb.words.has("fjord")
        assert kb.wordle.next().guess == "slate"
    assert kb.words.search(subanagram="retain?", sort="score", limit=1)[0].word == "certain"
assert kb.sets.count().sets == len(list(kb.sets.list())) == len(kb.ciphers.solutions("slot-machine")) == 2
assert kb.catalog.contents() and kb.catalog.columns() and kb.blind.odds(game="longest")
assert kb.catalog.definitions() == kb.catalog.definitions(own=False)
for needs_more in (
    lambda: kb.sets.count(shape="2x5"),
    lambda: kb.engine,
    kb.verify,
    kb.sql("SELECT 1").df,
    lambda: importlib.import_module("letterbase.builders").build("new.duckdb"),
    lambda: importlib.import_module("letterbase.cli.main"),
    lambda: KnowledgeBase(sys.argv[2]),
):
    try:
        needs_more()
    except (MissingPackageError, SystemExit) as error:
        print(error)
"""


@pytest.mark.thorough
def test_the_lean_install_answers_what_is_stored_and_names_what_it_lacks(built, tmp_path):
    """The environment has links to the packages that the docs name, and no others."""
    [named] = re.findall(r"pip install --no-deps \. (.*)", (ROOT / "docs" / "backend.md").read_text("utf-8"))
    (packages := tmp_path / "packages" / "letterbase").mkdir(parents=True)
    for layer in LAYERS:
        (packages / layer).symlink_to(ROOT / layer)
    for package in named.split():
        for top in {file.parts[0] for file in distribution(package).files} - {"..", "__pycache__"}:
            (packages.parent / top).symlink_to(distribution(package).locate_file(top))
    # Without `site`, Python finds only its own library and the current folder.
    command = [sys.executable, "-E", "-S", "-c", LEAN_PROGRAM]
    result = run_process(built, unpacked_fixture(2, tmp_path), command=command, cwd=packages.parent)
    assert (result.code, result.err) == (0, "")
    assert result.out.count(", which is not installed. ") == 7
    assert "of an earlier release" in result.out.splitlines()[-1]


@pytest.mark.thorough
def test_the_wheels_first_question_builds_the_default_file_with_no_network(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "*.duckdb")
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source], check=True, cwd=tmp_path
    )
    python = environment / "bin" / "python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl")],
        check=True,
    )
    shutil.rmtree(source)
    [packages] = environment.glob("lib/*/site-packages")
    assert {path.name.partition("-")[0] for path in packages.iterdir()} == {"letterbase"}
    for layer in LAYERS:
        shipped = {
            path.relative_to(packages / "letterbase") for path in (packages / "letterbase" / layer).rglob("*")
        }
        assert {
            path.relative_to(ROOT) for path in (ROOT / layer).rglob("*") if "__pycache__" not in path.parts
        } <= shipped

    # A path line lends this environment's dependencies, and not its editable letterbase.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    (packages / "without_network.pth").write_text(WITHOUT_NETWORK)
    connecting = "import socket; socket.getaddrinfo('localhost', 0)"
    assert run_process(connecting, command=[python, "-c"]).err == "network used\n"

    run = partial(run_process, command=[environment / "bin" / "letterbase"], cwd=tmp_path)
    first, second = (run("cipher", "show", "slot-machine", "--format", "json") for _ in range(2))
    assert [row["plaintext"] for row in first.rows] == SLOT_MACHINE_ANSWERS
    assert "First use" in first.err
    assert (second.out, second.err) == (first.out, "")
    assert list(tmp_path.rglob("letterbase.duckdb"))
    assert {row["seconds"] for row in run("build", "--format", "json").rows} == {None}
    assert run("--version").code == 0
