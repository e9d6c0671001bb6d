"""The wheel, installed outside the checkout."""

import shutil
import site
import subprocess
import sys
from functools import partial

import pytest
from support import ROOT, SLOT_MACHINE_ANSWERS, run_process

# As a line of a .pth file, this holds in every process of the environment.
WITHOUT_NETWORK = (
    "import sys; sys.addaudithook(lambda event, _, exit=sys.exit: "
    "event in ('socket.connect', 'socket.getaddrinfo') and exit('network used'))"
)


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
    for layer in ("builders", "cli", "db", "query", "server"):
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
