"""Answering from a file of an older format, which is read as it is."""

from dataclasses import field, fields
from functools import cache
from typing import Any, TypeVar

from letterbase.db.errors import NotBuiltError

T = TypeVar("T")


def added_in(format: int, default: T, before: str) -> T:
    """A row's field that older files lack. There the SQL `before` stands for it."""
    return field(default=default, metadata={"since": format, "before": before})


@cache
def select_list(row_type: Any, format: int) -> str:
    return ", ".join(
        f'{each.metadata["before"]} AS "{each.name}"'
        if each.metadata.get("since", 1) > format
        else f'"{each.name}"'
        for each in fields(row_type)
    )


def too_old() -> NotBuiltError:
    return NotBuiltError(
        "The file is from an earlier release, and lacks what this needs. Run `letterbase build`: "
        "it brings the file up to date, and keeps all that you stored."
    )
