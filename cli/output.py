"""Printing rows in each format."""

import errno
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from letterbase.cli.options import FormatName
from letterbase.cli.terminal import notice
from letterbase.db.text import counted, printable, printable_lines
from letterbase.query.rows import values_getter

TABLE_LIMIT = 50

_BATCH = 2000
# What JSON leaves raw, and a terminal would obey.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

Values = Sequence[Any]


@dataclass(frozen=True)
class Output:
    """A command's `--format` and `--limit`."""

    format: FormatName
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

    def records(self, row_type: type, records: Iterable[Any], *, without: Sequence[str] = ()) -> None:
        """Print dataclass instances."""
        columns = [name for name in vars(row_type)["__dataclass_fields__"] if name not in without]
        self.rows(columns, map(values_getter(columns), records))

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
    from letterbase.query.json_values import encode_json, json_texts

    template = "{" + ", ".join(encode_json(name).replace("%", "%%") + ": %s" for name in columns) + "}"
    between, before = (",\n", "[\n") if as_array else ("\n", "")
    ending = "[]\n" if as_array else ""
    for batch in filter(None, batches):
        text = between.join(
            map(template.__mod__, zip(*map(json_texts, zip(*batch, strict=True)), strict=True))
        )
        if not text.isascii() or "\x7f" in text:
            text = _RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
        sys.stdout.write(before + text)
        before, ending = between, "\n]\n" if as_array else "\n"
    sys.stdout.write(ending)


def _print_csv(columns: Sequence[str], batches: Iterable[list[Values]]) -> None:
    from letterbase.query.csv_values import csv_lines

    for batch in chain([[columns]], batches):
        lines = csv_lines(batch)
        sys.stdout.write("\n".join([*(map(printable, lines) if sys.stdout.isatty() else lines), ""]))
