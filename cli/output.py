"""Printing rows in each format."""

import errno
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import MISSING
from itertools import chain, compress, islice
from typing import Any, NamedTuple

from letterbase.cli.terminal import notice
from letterbase.db.text import counted, printable, printable_lines
from letterbase.query.answers import Table

TABLE_LIMIT = 50

_BATCH = 2000
# What JSON leaves raw, and a terminal would obey.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

Values = Sequence[Any]


# For a type of row that a table shows in its own way: what makes the rows to show, or prints them itself.
FOR_PEOPLE: dict[type, Callable[[Table[Any], "Output"], Table[Any] | None]] = {}


class Output(NamedTuple):
    """A command's `--format` and `--limit`."""

    format: str
    limit: int | None

    @property
    def shown(self) -> int | None:
        if self.limit is None:
            return TABLE_LIMIT if self.format == "table" else None
        return min(self.limit, 2**59) or None

    @property
    def wanted(self) -> int | None:
        """How many rows to ask for: one more than are shown tells whether there are more."""
        return self.shown and self.shown + 1

    def show(self, table: Table[Any], hidden: Collection[str] = ()) -> None:
        """A table for people leaves out the `hidden` columns, and the optional ones that are empty."""
        if self.format != "table":
            return self.rows(table.columns, table.tuples())
        plain = FOR_PEOPLE[table.row_type](table, self) if table.row_type in FOR_PEOPLE else table
        if plain is None:
            return None
        fields, rows = getattr(plain.row_type, "__dataclass_fields__", {}), plain.tuples()
        optional = {
            name for name, each in fields.items() if (each.default, each.default_factory) != (MISSING,) * 2
        }
        first = list(islice(rows, min(self.shown or _BATCH, _BATCH)))
        is_shown = [
            name not in hidden and (name not in optional or any(row[at] not in (None, []) for row in first))
            for at, name in enumerate(plain.columns)
        ]
        shown = (list(compress(row, is_shown)) for row in chain(first, rows))
        return self.rows(list(compress(plain.columns, is_shown)), shown)

    def rows(self, columns: Sequence[str], rows: Iterable[Values]) -> None:
        rows = iter(rows)
        shown = islice(rows, self.shown)
        # The first batch is read before anything is printed, so that an error leaves stdout empty.
        batches = chain([list(islice(shown, _BATCH))], iter(lambda: list(islice(shown, _BATCH)), []))
        with closed_pipe_ends_quietly():
            if self.format == "table":
                from letterbase.cli.tables import print_table

                print_table(columns, batches)
            elif self.format == "csv":
                _print_csv(columns, batches)
            else:
                _print_json(columns, batches, as_array=self.format == "json")
        if self.format == "table" and self.shown and next(rows, None) is not None:
            notice(f"Cut after {counted(self.shown, 'row')}. --limit 0 shows all.")


@contextmanager
def closed_pipe_ends_quietly() -> Iterator[None]:
    """A reader such as `head` that has seen enough is no failure."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        if error.errno != errno.EPIPE and (error.errno, sys.platform) != (errno.EINVAL, "win32"):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)


def print_text(text: str) -> None:
    """Print a user's text with its lines, and nothing else that could steer a terminal."""
    with closed_pipe_ends_quietly():
        print(printable_lines(text.expandtabs()))


def _print_json(columns: Sequence[str], batches: Iterable[list[Values]], as_array: bool) -> None:
    from letterbase.formats.writing import json_lines

    between, before = (",\n", "[\n") if as_array else ("\n", "")
    ending = "[]\n" if as_array else ""
    for batch in filter(None, batches):
        text = between.join(json_lines(columns, batch))
        if not text.isascii() or "\x7f" in text:
            text = _RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
        sys.stdout.write(before + text)
        before, ending = between, "\n]\n" if as_array else "\n"
    sys.stdout.write(ending)


def _print_csv(columns: Sequence[str], batches: Iterable[list[Values]]) -> None:
    from letterbase.formats.writing import csv_lines

    for batch in chain([[columns]], batches):
        lines = csv_lines(batch)
        sys.stdout.write("\n".join([*(map(printable, lines) if sys.stdout.isatty() else lines), ""]))
