"""DuckDB's values as CSV, the same for the CLI and the server. Text never opens as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from letterbase.db.text import FORMULA_START
from letterbase.query.json_values import json_texts, plain_text

_is_formula = re.compile(FORMULA_START).match


def csv_lines(rows: Iterable[Sequence[Any]]) -> list[str]:
    """A line for each row, without its end."""
    # The csv module quotes a \r only if lines end in one, so they do until they are returned.
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerows(zip(*map(_cells, zip(*rows, strict=True)), strict=True))
    return [line[:-2] for line in lines]


def _cells(column: Sequence[Any]) -> Iterable[Any]:
    kinds = set(map(type, column))
    if kinds <= {int, float, type(None)}:
        return column
    if kinds in ({bool}, {list}):
        return json_texts(column)
    return [
        ("'" + value if _is_formula(value) else value)
        if type(value) is str
        else None
        if value is None
        else plain_text(value)
        for value in column
    ]
