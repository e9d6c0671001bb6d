"""The docs are current, and their examples run."""

import os
import re
import shlex
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from pages import blocks
from support import ROOT, SLOT_MACHINE, require, run_process, serving

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {
    "python": [sys.executable, "-c"],
    "sh": ["bash", "-euo", "pipefail", "-c"],
    "js": ["node", "--input-type=module", "-e"],
}
# These install, wait for a person, need a browser or never end.
NOT_RUN = re.compile(
    r"\b(?:make (?:run|test|bench)|pip install|letterbase serve|blind play|postgresql://|gunicorn|duckdb-wasm)"
)


def pages_with(*languages):
    chosen = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.mark.thorough
def test_generated_pages_and_shown_output_are_current(built):
    command = [sys.executable, ROOT / "scripts" / "make_docs.py"]
    result = run_process("--check", built, command=command, timeout=400)
    assert (result.code, result.err) == (0, "")


@pages_with("sql")
def test_each_sql_example_gives_rows(kb, page):
    for query in blocks(page, "sql"):
        assert kb.sql(query), query


@pytest.mark.thorough
@pages_with(*PROGRAMS)
def test_each_program_runs(page, copy, tmp_path):
    path = copy.rename(tmp_path / "letterbase.duckdb")
    (tmp_path / "node_modules").symlink_to(Path(sys.prefix, "node", "node_modules"))
    environment = os.environ | {
        "LETTERBASE_DB": str(path),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    with serving(path) if "localhost:8000" in page.read_text(encoding="utf-8") else nullcontext() as client:
        for language, command in PROGRAMS.items():
            for program in (block for block in blocks(page, language) if not NOT_RUN.search(block)):
                require(
                    shutil.which("curl" if "curl" in program else command[0]), f"a program of {page.name}"
                )
                require("node-api" not in program or (tmp_path / "node_modules").exists(), "the Node client")
                if client:
                    environment["LETTERBASE_TOKEN"] = client.token
                    program = program.replace("localhost:8000", client.base_url.netloc.decode())
                result = run_process(program, command=command, cwd=tmp_path, env=environment)
                assert result.code == 0, program + result.err


@pytest.mark.thorough
def test_each_command_has_an_example_that_runs(cli, copy, seven_words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(seven_words, "words.txt")
    Path("puzzle.txt").write_text(SLOT_MACHINE)
    # The example of `build` then has nothing to solve again.
    shutil.copy(copy, "puzzles.duckdb")
    page = ROOT / "docs" / "cli.md"
    names = re.findall(r"(?m)^## `(.*)`", page.read_text(encoding="utf-8"))
    examples = zip(names, blocks(page, "text"), strict=True)
    for name, example in sorted(examples, key=lambda each: each[0].endswith("remove")):
        assert example.startswith(name)
        assert "Example: letterbase" in cli(*name.split()[1:], "--help").out
        # One never ends, and test_verify.py runs the other on the same file.
        if name != "letterbase serve" and example.strip() != "letterbase verify":
            assert cli(*shlex.split(example)[1:], db=copy).code == 0, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.thorough
def test_the_notebook_runs_and_draws(built, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.setenv("LETTERBASE_DB", str(built))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = NotebookClient(
        nbformat.read(ROOT / "examples" / "rules_of_thumb.ipynb", 4), timeout=300
    ).execute()
    shown = [
        kind for cell in notebook.cells for each in cell.get("outputs", ()) for kind in each.get("data", ())
    ]
    assert (shown.count("image/png"), shown.count("text/html")) == (3, 3)
