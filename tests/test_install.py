"""The wheel, installed outside the checkout."""

import shutil
import site
import subprocess
import sys

from support import ROOT, SLOT_MACHINE_ANSWERS, run_process

WITHOUT_NETWORK = """
import sys
NETWORK = ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in NETWORK and sys.exit("network used"))
from letterbase.cli.main import main
main()
"""


def test_the_wheel_builds_and_answers_with_no_network(tmp_path):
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
    options = {"command": [python, "-c", WITHOUT_NETWORK], "cwd": tmp_path}
    assert run_process("build", "--db", "new.duckdb", **options).code == 0
    rows = run_process(
        "cipher", "show", "slot-machine", "--db", "new.duckdb", "--format", "json", **options
    ).rows
    assert [row["plaintext"] for row in rows] == SLOT_MACHINE_ANSWERS
    assert run_process("--version", command=[environment / "bin" / "letterbase"], cwd=tmp_path).code == 0
