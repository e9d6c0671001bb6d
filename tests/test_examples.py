"""The worked examples in the code run, and every solver opens with one."""

import ast
import doctest
import importlib

import pytest
from support import LAYERS, ROOT

MODULES = [
    "letterbase." + ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for layer in LAYERS
    for file in sorted((ROOT / layer).rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples_run(name):
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert (failed, tried > 0) == (0, True)


def test_a_solver_opens_with_an_example():
    solvers = [file for file in (ROOT / "solvers").rglob("*.py") if file.stem not in ("__init__", "examples")]
    opening = {file.name: ast.get_docstring(ast.parse(file.read_text(encoding="utf-8"))) for file in solvers}
    assert (len(opening) > 20, [name for name, text in opening.items() if ">>> " not in text]) == (True, [])
