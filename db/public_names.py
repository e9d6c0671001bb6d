"""A package's public names, each imported on first use, so that a question loads only what it needs."""

import ast
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from letterbase.db.errors import INSTALL_ALL, needing_packages


def from_stub(init_file: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`, from the imports in its `__init__.pyi`."""
    stub = ast.parse(Path(init_file).with_suffix(".pyi").read_text(encoding="utf-8"))
    homes = {
        each.asname or each.name: (str(line.module), each.name)
        for line in stub.body
        if isinstance(line, ast.ImportFrom)
        for each in line.names
    }

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(name)
        module, attribute = homes[name]
        with needing_packages(name, INSTALL_ALL):
            return getattr(import_module(module), attribute)

    return get, lambda: sorted(homes), sorted(homes)
