"""Rows as a table: fitted to a terminal by rich, and as plain aligned lines for pipes and long results."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from numbers import Number
from typing import Any

from letterbase.cli.terminal import notice
from letterbase.db.text import printable, printable_lines

_MOST_RICH_ROWS = 500
_WIDEST_PADDING = 200
_SHORT = 22

Batch = list[Sequence[Any]]


def print_table(columns: Sequence[str], batches: Iterator[Batch]) -> None:
    """The first batch decides the columns' widths and alignment."""
    first = next(batches)
    headers = list(map(printable, columns))
    numeric = [any(_is_number(row[place]) for row in first) for place in range(len(columns))]
    cells = [list(map(_cell, row)) for row in first]
    widths = [min(_WIDEST_PADDING, max(map(_width, column))) for column in zip(headers, *cells, strict=True)]
    if sys.stdout.isatty() and len(first) <= _MOST_RICH_ROWS and not _fits(widths, cells):
        _print_wrapped(headers, cells, numeric, widths)
    else:
        rest = ([list(map(_cell, row)) for row in batch] for batch in batches)
        for batch in chain([[headers, ["─" * width for width in widths]], cells], rest):
            sys.stdout.write("".join(_line(row, widths, numeric) for row in batch))
    if not first:
        sys.stdout.flush()
        notice("No rows.")


def _fits(widths: list[int], cells: list[list[str]]) -> bool:
    import shutil

    one_line_each = not any("\n" in cell for row in cells for cell in row)
    return one_line_each and sum(widths) + 2 * (len(widths) - 1) <= shutil.get_terminal_size().columns


def _print_wrapped(
    headers: list[str], cells: list[list[str]], numeric: list[bool], widths: list[int]
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, header_style=""
    )
    # Short columns stay whole, as long as that leaves the long ones some room.
    has_room = (
        sum(min(width, _SHORT // 2) + 2 if width > _SHORT else width + 2 for width in widths) <= console.width
    )
    for header, is_number, width in zip(headers, numeric, widths, strict=True):
        table.add_column(
            Text(header),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=has_room and width <= _SHORT,
        )
    for row in cells:
        table.add_row(*map(Text, row))
    console.print(table)


def _line(row: list[str], widths: list[int], numeric: list[bool]) -> str:
    cells = []
    for cell, width, is_number in zip(row, widths, numeric, strict=True):
        padding = " " * (width - _width(cell))
        cells.append(padding + cell if is_number else cell.replace("\n", "\\n") + padding)
    return "  ".join(cells).rstrip() + "\n"


def _width(text: str) -> int:
    if text.isascii() or text.startswith("─"):
        return len(text) + text.count("\n")
    from rich.cells import cell_len

    return cell_len(text.replace("\n", "\\n"))


def _is_number(value: Any) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e5 or abs(value) >= 1e15 else f"{value:.2f}"
    if isinstance(value, dict):
        return " ".join(f"{_cell(key)}={_cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return " ".join(
            f"[{_cell(item)}]" if isinstance(item, list | dict) else _cell(item) for item in value
        )
    return printable_lines(value.hex() if isinstance(value, bytes) else str(value))
