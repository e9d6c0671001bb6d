"""Splitting a table into a file for each value of a column, named so that a web page can find it.

>>> [escaped(value) for value in ("___ux", "salet:_y__g", "Zoë", "../a")]
['___ux', 'salet~3a_y__g', '~5ao~c3~ab', '~2e~2e~2fa']
"""

import re
from collections.abc import Iterator
from pathlib import Path

from letterbase.builders.exports.plan import Plan
from letterbase.builders.exports.tables import Column, Table
from letterbase.db.errors import InputError, LimitError, WriteError
from letterbase.db.text import examples, quoted

MAX_FILES = 200_000

_LONGEST_STEM = 240


def escaped(text: str) -> str:
    """Capitals are escaped too, since many systems ignore case. Not by %, which a web server would decode."""
    return re.sub(rb"[^a-z0-9_-]", lambda byte: b"~%02x" % ord(byte[0]), text.encode()).decode()


def column_named(table: Table, name: str) -> Column:
    for column in table.columns:
        if column.name.lower() == name.lower():
            return column
    others = examples((column.name for column in table.columns), 20)
    raise InputError(
        f"{quoted(table.label)} has no column {quoted(name)}, only {others}.", field="partition_by"
    )


def split(plan: Plan, table: Table, column: Column) -> Iterator[tuple[str, str]]:
    """The stem of each file, and what a FROM clause calls its rows, which keep their order."""
    value, source = column.as_text(), plan.source
    [(count,)] = source.execute(
        f"SELECT count(*) FROM (SELECT DISTINCT {value} FROM {table.rows})"
    ).fetchall()
    if count > MAX_FILES:
        raise LimitError(
            f"{quoted(column.name)} has {count:,} values, and the limit is {MAX_FILES:,} files. "
            "Split by a part of it, in a query.",
            field="partition_by",
        )
    # Sorted, so that finding a file's rows reads few others.
    source.execute(
        "CREATE OR REPLACE TEMP TABLE _lb_parts AS "
        f"SELECT dense_rank() OVER (ORDER BY {value}) AS _lb_part, * "
        f"FROM (SELECT row_number() OVER () AS _lb_row, * FROM {table.rows}) ORDER BY _lb_part, _lb_row"
    )
    for number, text in source.execute(
        f"SELECT DISTINCT _lb_part, {value} FROM _lb_parts ORDER BY 1"
    ).fetchall():
        plan.progress(f"Exporting {table.label}: file {number:,} of {count:,}")
        stem = _prefix(column) + ("~null" if text is None else escaped(text))
        yield plan.shortened(stem, _LONGEST_STEM), f"(FROM _lb_parts WHERE _lb_part = {number})"


def check_replaceable(folder: Path, column: Column, kind: str) -> None:
    """A folder is replaced whole, so that no stale file stays. So it must hold nothing of the user's."""
    ours = re.compile(rf"{_prefix(column)}[a-z0-9_~-]*\.{kind}")
    if folder.is_symlink() or not folder.is_dir():
        raise WriteError(f"{quoted(folder.name, 300)} in the target is no folder. Move it aside.")
    if others := sorted(
        each.name for each in folder.iterdir() if each.is_dir() or not ours.fullmatch(each.name)
    ):
        raise WriteError(
            f"The folder {quoted(folder.name, 300)} has {examples(others)}, "
            "which this export does not write. Move it aside."
        )


def _prefix(column: Column) -> str:
    """So no value makes a name that is empty, a device of Windows, or hidden on some hosts by a leading _."""
    return f"{escaped(column.name)[:100]}-"
