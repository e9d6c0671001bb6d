"""DuckDB's values as JSON, the same for the CLI and the server."""

import json
import math
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

_LARGEST_SAFE_INTEGER = 2**53

encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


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
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def plain_text(value: Any) -> str:
    """A value as one text: itself if it is text, and otherwise its JSON."""
    plain = json_value(value)
    return plain if isinstance(plain, str) else encode_json(plain)
