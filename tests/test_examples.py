"""The worked examples in the code run, and every solver opens with one."""

import doctest
import importlib

import pytest
from support import ROOT, SOLVERS

MODULES = [
    "letterbase." + ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for layer in ("db", "query", "builders", "server", "cli")
    for file in sorted((ROOT / layer).rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples_run(name):
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solver_opens_with_an_example(solver):
    assert ">>> " in importlib.import_module(f"letterbase.builders.{solver}").__doc__
