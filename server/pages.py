"""Rows as the JSON of an answer, within the limits of rows and bytes."""

from collections.abc import Iterable, Mapping
from typing import Any

from letterbase.query.json_values import encode_json, json_value
from letterbase.server.settings import MAX_RESULT_BYTES, MAX_ROWS


def as_row(record: Any) -> Mapping[str, Any]:
    """A dataclass instance by its fields."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def encode_page(rows: Iterable[Mapping[str, Any]], limit: int = MAX_ROWS, **more: Any) -> bytes:
    """`{"rows": [...], "truncated": ...}`, and `more`. No row past the first that is left out is read."""
    encoded: list[bytes] = []
    size, truncated = 0, False
    for row in rows:
        text = encode_json(json_value(row)).encode(errors="replace")
        size += len(text) + 2
        if truncated := len(encoded) == limit or size > MAX_RESULT_BYTES:
            break
        encoded.append(text)
    rest = encode_json({"truncated": truncated, **more}).encode(errors="replace")
    return b'{"rows": [%s], %s' % (b", ".join(encoded), rest[1:])
