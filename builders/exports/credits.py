"""The notices that go with exported data, because its licences ask for them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from letterbase.db.connection import Connection
from letterbase.db.errors import InputError
from letterbase.db.text import quoted, sql_identifier
from letterbase.query.catalog import Column

CREDITS = "sources"
WORDFREQ = "wordfreq"


def require_credits(name: str, columns: Iterable[str]) -> None:
    """Refuse to merge into a table or file that only happens to have the credits' name."""
    if not {"source", "origin", "licence", "used_for", "notice"} <= set(columns):
        raise InputError(
            f"The target has a {quoted(name)} of its own, where the data's licences must go. Rename it."
        )


def notices(source: Connection) -> dict[str, str]:
    """Each source's credit, licence and notice, as one text."""
    rows = source.execute(f"SELECT source, origin, licence, used_for, notice FROM {CREDITS} ORDER BY source")
    return {
        name: f"{origin}\nLicence: {licence}\nUsed for: {used_for}\n\n{notice.strip()}\n"
        for name, origin, licence, used_for, notice in rows.fetchall()
    }


def holds_frequencies(source: Connection, table: str, columns: list[Column]) -> bool:
    """Whether a table has a column of Zipf values, or a view reads one under whatever name."""
    [(_, steps)] = source.execute(f"EXPLAIN (FORMAT json) FROM {sql_identifier(table)}").fetchall()
    names = [*(column.name for column in columns), *_columns_read(json.loads(steps))]
    return any("zipf" in name.lower() for name in names)


def _columns_read(steps: list[dict[str, Any]]) -> Iterator[str]:
    for step in steps:
        yield str(step.get("extra_info", {}).get("Projections", ""))
        yield from _columns_read(step["children"])
