"""Imports run one way, and a question loads only what it needs."""

import ast
import re
import sys

import pytest
from support import ROOT, SOLVERS, run_process

LAYERS = ["db", "query", "builders", "server", "cli"]
HEAVY = {"sqlalchemy", "numpy", "wordfreq", "matplotlib", "fastapi", "filelock"}
LISTING_IMPORTS = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from letterbase.cli.main import main
main()
"""


def imports_in(*files):
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{file} has a relative import"
                yield from (
                    ".".join(filter(None, [getattr(node, "module", ""), name.name])) for name in node.names
                )


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    used = {
        name.split(".")[1]
        for name in imports_in(*(ROOT / layer).rglob("*.py"))
        if name.startswith("letterbase.")
    }
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_solvers_use_only_numpy_and_each_other():
    used = imports_in(*(ROOT / "builders" / f"{name.replace('.', '/')}.py" for name in SOLVERS))
    outside = {
        name for name in used if not name.startswith(tuple(f"letterbase.builders.{each}" for each in SOLVERS))
    }
    pure = {"collections", "dataclasses", "enum", "fractions", "functools", "itertools", "math", "typing"}
    assert {name.split(".")[0] for name in outside} - pure == {"numpy"}


@pytest.mark.parametrize(
    ("command", "also_absent"),
    [
        ("--help", {"duckdb"}),
        ("blind rank ___ux e", set()),
        ("words --length 3", set()),
        ("sets list", set()),
        ("cipher show slot-machine", set()),
        ("info", set()),
    ],
)
def test_a_lookup_loads_nothing_heavy(built, command, also_absent):
    result = run_process(*command.split(), "--db", built, command=[sys.executable, "-c", LISTING_IMPORTS])
    assert (result.code, "typer" in result.err.split()) == (0, True)
    assert set(result.err.split()) & (HEAVY | also_absent) == set()


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_only_the_command_line_names_its_flags(layer):
    texts = [
        node.value
        for file in (ROOT / layer).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert [text for text in texts if re.search(r"(?<![\w-])--[a-z]|letterbase\.cli", text)] == []


def test_only_the_benchmark_beside_or_tools_needs_it():
    names = [file.stem for file in (ROOT / "benchmarks").glob("*.py")]
    others = [f"benchmarks.{name}" for name in names if name != "ciphers"]
    without = f"import sys; sys.modules['ortools'] = None; import {', '.join(others)}"
    result = run_process(command=[sys.executable, "-c", without], cwd=ROOT)
    assert (result.code, result.err, len(others) > 5) == (0, "", True)
