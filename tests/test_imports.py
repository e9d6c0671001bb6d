"""Imports run one way, and a question loads only what it needs."""

import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest
from support import LAYERS, ROOT, run_process

HEAVY = {"sqlalchemy", "numpy", "wordfreq", "matplotlib", "starlette", "filelock"}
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
    used = {name.split(".")[0] for name in imports_in(*(ROOT / "solvers").rglob("*.py"))}
    assert used - sys.stdlib_module_names == {"letterbase", "numpy"}
    assert used & {"io", "json", "logging", "pathlib"} == set()


def test_formats_run_no_sql():
    used = set(imports_in(*(ROOT / "formats").rglob("*.py")))
    assert [
        name for name in used if re.match(r"duckdb|sqlalchemy|letterbase\.db\.(connection|schema)", name)
    ] == []


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions count too."""
    modules = {
        ".".join(["letterbase", *file.relative_to(ROOT).with_suffix("").parts]).removesuffix(
            ".__init__"
        ): file
        for layer in LAYERS
        for file in (ROOT / layer).rglob("*.py")
    }
    needs = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_in(file)}
        & modules.keys()
        for module, file in modules.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(modules)


def test_declaring_loads_neither_duckdb_nor_numpy():
    program = "import sys, letterbase.cli.main as cli; cli.program(); print(*sys.modules)"
    loaded = set(run_process(command=[sys.executable, "-c", program]).out.split())
    assert loaded & {"letterbase.builders.sets.runs", "duckdb", "numpy"} == {"letterbase.builders.sets.runs"}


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
    """But for a declaration's example, which is a command line."""
    nodes = [
        node
        for file in (ROOT / layer).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    ]
    examples = {node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "example"}
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in examples]
    assert [text for text in texts if re.search(r"(?<![\w-])--[a-z]|letterbase\.cli", text)] == []


def test_only_the_benchmark_beside_or_tools_needs_it():
    names = [file.stem for file in (ROOT / "benchmarks").glob("*.py")]
    others = [f"benchmarks.{name}" for name in names if name != "ciphers"]
    without = f"import sys; sys.modules['ortools'] = None; import {', '.join(others)}"
    result = run_process(command=[sys.executable, "-c", without], cwd=ROOT)
    assert (result.code, result.err, len(others) > 5) == (0, "", True)
