"""Rows as the body of an answer, within the limits of rows and bytes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple, get_args

from letterbase.query.csv_values import csv_lines
from letterbase.query.json_values import encode_json, json_value
from letterbase.query.rows import values_getter
from letterbase.server.settings import MAX_RESULT_BYTES

JSON = "application/json"
CSV = "text/csv; charset=utf-8; header=present"
TRUNCATED_HEADER = "Letterbase-Truncated"


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Page(NamedTuple):
    limit: int
    offset: int
    most_bytes: int = MAX_RESULT_BYTES

    @property
    def wanted(self) -> int:
        """How many rows to ask for: one more than are sent tells whether there are more."""
        return self.limit + 1


def encode_page(
    rows: Iterable[Any], row_type: Any, page: Page, format: str, more: Mapping[str, Any]
) -> Reply:
    """The rows are dataclass instances, or tuples whose names are `more["columns"]`.

    No row past the first that is left out is read.
    """
    rows = islice(rows, page.offset, None)
    if (columns := more.get("columns")) is None:
        first = list(islice(rows, 1))
        columns, values_of = _layout(first[0].__class__ if first else row_type)
        rows = map(values_of, chain(first, rows))
    if format == "csv":
        lines, truncated = _within_limits((csv_lines([row])[0] for row in rows), page)
        body = b"\n".join([csv_lines([columns])[0].encode(errors="replace"), *lines, b""])
        return Reply(200, {"content-type": CSV, TRUNCATED_HEADER: encode_json(truncated)}, body)
    objects = (encode_json(dict(zip(columns, map(json_value, row), strict=True))) for row in rows)
    lines, truncated = _within_limits(objects, page)
    rest = encode_json({"truncated": truncated, **more}).encode(errors="replace")
    return Reply(200, {"content-type": JSON}, b'{"rows": [%s], %s' % (b", ".join(lines), rest[1:]))


def _within_limits(texts: Iterable[str], page: Page) -> tuple[list[bytes], bool]:
    lines: list[bytes] = []
    size = 0
    for text in texts:
        line = text.encode(errors="replace")
        size += len(line) + 2
        if len(lines) == page.limit or size > page.most_bytes:
            return lines, True
        lines.append(line)
    return lines, False


@cache
def _layout(row_type: Any) -> tuple[Sequence[str], Callable[[Any], tuple[Any, ...]]]:
    """The columns of a type of row, or of the first in a union of them, and how to get their values."""
    columns = list(next(iter(get_args(row_type)), row_type).__dataclass_fields__)
    return columns, values_getter(columns)
