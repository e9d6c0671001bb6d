"""Rows as JSON and as CSV, the same for every front end. In CSV, text never opens as a formula."""

import csv
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import chain
from json.encoder import encode_basestring
from types import SimpleNamespace
from typing import Any

from letterbase.db.text import FORMULA_START

_LARGEST_SAFE_INTEGER = 2**53

encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
_is_formula = re.compile(FORMULA_START).match


def json_lines(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    """An object for each row."""
    if len(rows) == 1:
        return [encode_json(dict(zip(columns, map(json_value, rows[0]), strict=True)))]
    template = "{" + ", ".join(encode_json(name).replace("%", "%%") + ": %s" for name in columns) + "}"
    return list(map(template.__mod__, zip(*map(json_texts, zip(*rows, strict=True)), strict=True)))


def csv_lines(rows: Iterable[Sequence[Any]]) -> list[str]:
    """A line for each row, without its end."""
    # The csv module quotes a \r only if lines end in one, so they do until they are returned.
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerows(zip(*map(_csv_cells, zip(*rows, strict=True)), strict=True))
    return [line[:-2] for line in lines]


def json_value(value: Any) -> Any:
    """`value` with what JSON or JavaScript would lose as text: huge integers, NaN, dates, bytes."""
    kind = type(value)
    if value is None or kind is str or kind is bool:
        return value
    if kind is int:
        return value if abs(value) <= _LARGEST_SAFE_INTEGER else str(value)
    if kind is float:
        return value if math.isfinite(value) else json.dumps(value)
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    if isinstance(value, Mapping):
        return {plain_text(key): json_value(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        number = int(value) if value == value.to_integral_value() else float(value)
        return json_value(number) if Decimal(str(number)) == value else str(value)
    if kind.__module__ == "numpy":
        return json_value(value.tolist())
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def json_texts(column: Sequence[Any]) -> Iterable[str]:
    """The JSON of each value. A column of plain values, as most are, is encoded many times as fast."""
    kinds = set(map(type, column)) - {type(None)}
    if kinds == {str}:
        return map(encode_basestring if None not in column else encode_json, column)
    if kinds <= {bool} or (kinds <= {int, float} and _are_safe(column)):
        return encode_json(column)[1:-1].split(", ")
    if kinds == {list} and None not in column:
        items = list(chain.from_iterable(column))
        if set(map(type, items)) <= {int} and _are_safe(items):
            return map(repr, column)
    return map(encode_json, map(json_value, column))


def _csv_cells(column: Sequence[Any]) -> Iterable[Any]:
    kinds = set(map(type, column))
    if kinds <= {int, float, type(None)}:
        return column
    if kinds in ({bool}, {list}):
        return json_texts(column)
    return map(_csv_cell, column)


def _csv_cell(value: Any) -> str | None:
    if type(value) is str:
        return "'" + value if _is_formula(value) else value
    return None if value is None else plain_text(value)


def _are_safe(numbers: Iterable[float | None]) -> bool:
    # A sum, because NaN spoils it as it does not spoil a maximum.
    return sum(map(abs, filter(None, numbers))) <= _LARGEST_SAFE_INTEGER


def plain_text(value: Any) -> str:
    """A value as one text: itself if it is text, and otherwise its JSON."""
    plain = json_value(value)
    return plain if isinstance(plain, str) else encode_json(plain)
