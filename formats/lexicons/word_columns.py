"""Finding the words in lines of text: the title and header above them, and their column."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.decoding import Notify, bare
from letterbase.formats.lexicons.blocks import Lines
from letterbase.formats.lexicons.separators import (
    DELIMITERS,
    NUMBER,
    SPLITTERS,
    WORD_HEADERS,
    Splitter,
    entry_columns,
    has_phrases_before,
    is_glossary,
    likeliest_table,
    looks_like_word,
)

_SAMPLE = 500
_HEAD = 20
_TABLE_SUFFIXES = (".csv", ".tsv")
# What a column of numbers may hold and no heading does: a digit, or a mark for a missing value.
_FIGURE = re.compile(r"\d|^(?:nan|n/?a|null|none|-?inf(?:inity)?|[-–?]|#.+)$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """What the user said about the file. `column` is a header, a number from 1, `all` or `line`."""

    name: str
    suffix: str
    column: str | None
    header: bool | None
    notify: Notify


def column_entries(lines: Lines, layout: Layout) -> Iterable[str]:
    """The entries of the word column. `lines` has no comments."""
    sample = [*islice(lines, _HEAD), *islice(lines, _HEAD, None, 1 + lines.text.count("\n") // _SAMPLE)]
    if not sample:
        return []
    if len(sample) == 1 and layout.column in (None, "all"):
        separator = next((delimiter for delimiter in DELIMITERS if delimiter in sample[0].strip()), " ")
        cells = sample[0].split(separator)
        is_header = (
            layout.suffix in _TABLE_SUFFIXES and len(cells) <= _HEAD and fold(bare(cells[0])) in WORD_HEADERS
        )
        return [] if is_header and layout.header is not False else cells
    if layout.column != "line" and (table := likeliest_table(sample)):
        separator, rows = table
        split = SPLITTERS[separator]
        return _cells_in(split(_without_total(lines, split, layout)), *_find_words(rows, separator, layout))
    top, _ = _find_words([[bare(line)] for line in sample], "", layout)
    return islice(lines, top, None)


def _find_words(sample: list[list[str]], separator: str, layout: Layout) -> tuple[int, int | None]:
    """The first row of words, and their column."""
    top, named = _header(sample, layout)
    if top:
        skipped = examples(" ".join(filter(None, row)) for row in sample[:top] if any(row))
        layout.notify(f"Left out the heading {skipped}. If that is a word, use {option('header', False)}.")
    return top, _chosen_column(sample[top:], named, separator, layout)


def _without_total(lines: Lines, split: Splitter, layout: Layout) -> Lines:
    """Drop a last row that is labelled as a total and is the sum of a column."""
    text = lines.text.rstrip()
    line = text[text.rfind("\n") + 1 :]
    last = list(map(bare, next(split([line]))))
    if {"total", "sum"} & set(map(fold, last)):
        above = Lines(text.removesuffix(line))
        for place in (place for place, cell in enumerate(last) if cell.isdecimal() and len(cell) < 20):
            cells = (bare(row[place]) for row in split(above) if place < len(row))
            if sum(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20) == int(last[place]):
                layout.notify(f"Left out the last row, {quoted(line)}, which is a total.")
                return above
    return lines


def _cells_in(table: Iterator[list[str]], top: int, column: int | None) -> Iterator[str]:
    if column is None:
        return chain.from_iterable(islice(table, top, None))
    # A row that is too short has no word in the column, but is passed on whole so that it is reported.
    return (
        row[column] if column < len(row) else "…".join([*row, ""])
        for row in islice(table, top, None)
        if any(row)
    )


def _header(rows: list[list[str]], layout: Layout) -> tuple[int, int | None]:
    """How many rows stand above the words, and which column they name."""
    if layout.header is False:
        return 0, None
    wanted = {fold(layout.column)} if layout.column and not is_place(layout.column) else WORD_HEADERS
    top = _first_numbered_row(rows)
    for number, row in enumerate(rows[: top or _HEAD]):
        named = [place for place, cell in enumerate(row) if fold(cell) in wanted]
        if named and (wanted is not WORD_HEADERS or top or _could_be_header(rows, number, layout)):
            return max(top, number + 1), named[0]
    if wanted is not WORD_HEADERS:
        raise InputError(
            f"{layout.name} has no column {quoted(layout.column or '')}. It starts with {examples(rows[0])}."
        )
    return top or int(bool(layout.header)), None


def _could_be_header(rows: list[list[str]], number: int, layout: Layout) -> bool:
    """Whether a row with a name like `word` in it is a header, and not the entry for that word."""
    row, above, below = rows[number], rows[:number], rows[number + 1 :]
    width = len(list(filter(None, row)))
    if not below or any(map(NUMBER.fullmatch, row)):
        return False
    if any(len(list(filter(None, other))) >= width and looks_like_word(other[0]) for other in above):
        return False
    if width > 1:
        return all(len(cell.split()) <= 2 for cell in row)
    styled_apart = (row[0].islower(), row[0].isupper()) != (below[0][0].islower(), below[0][0].isupper())
    if layout.header or styled_apart or layout.suffix in _TABLE_SUFFIXES:
        return True
    layout.notify(f"Kept {quoted(row[0])} as a word. If it is a heading, use {option('header', True)}.")
    return False


def _first_numbered_row(rows: list[list[str]]) -> int:
    """Where a column of numbers starts, if one does after some rows without: the rows above are headings."""
    for place in range(max(map(len, rows))):
        numeric = [place < len(row) and bool(_FIGURE.search(row[place])) for row in rows]
        if any(numeric[:_HEAD]) and len(rows[numeric.index(True)]) > 1:
            first = numeric.index(True)
            # Rows with nothing in that column are titles only if a header follows them.
            while first and not (place < len(rows[first - 1]) and rows[first - 1][place]):
                first -= 1
            if sum(numeric[first:]) >= 0.7 * len(numeric[first:]):
                return first
    return 0


def _chosen_column(rows: list[list[str]], named: int | None, separator: str, layout: Layout) -> int | None:
    """The place of the column of words, or `None` if every cell is a word."""
    if layout.column in ("all", "line"):
        return None
    if layout.column and is_place(layout.column):
        if not 1 <= int(layout.column) <= (width := max(map(len, rows), default=0)):
            raise InputError(f"{layout.name} has columns 1 to {width}, so {layout.column} is none of them.")
        return int(layout.column) - 1
    columns = entry_columns(rows)
    if named is not None or not separator or not columns:
        return named or 0
    if _is_wrapped_list(rows, separator):
        return None
    if separator == " " and is_glossary(rows):
        layout.notify(
            f"Read the first word of each line. "
            f"If that is wrong, use {option('column', 'all')}, or {option('column', 'line')}."
        )
        return columns[0]
    varied = [place for place in columns if _is_varied(_cells(rows, place))]
    if len(varied or columns) > 1 or separator == " " or has_phrases_before(rows, (varied or columns)[0]):
        raise InputError(
            f"{layout.name} has several words on a line, as in {examples(rows[0])}. "
            f"Choose one by number or name with {option('column')}, "
            f"take them all with {option('column', 'all')}, "
            f"or skip phrases with {option('column', 'line')}."
        )
    return (varied or columns)[0]


def _is_wrapped_list(rows: list[list[str]], separator: str) -> bool:
    """Whether the lines are one run of words, broken wherever a line was full."""
    cells = [cell for row in rows for cell in row if cell]
    widths = [len(list(filter(None, row))) for row in rows]
    if max(widths) < 3 or sum(map(looks_like_word, cells)) < 0.9 * len(cells) or not _is_varied(cells):
        return False
    in_order = cells == sorted(cells, key=fold)
    return in_order or len(set(map(len, cells))) == 1 or (separator != " " and len(set(widths)) > 1)


def _cells(rows: list[list[str]], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]


def _is_varied(cells: list[str]) -> bool:
    """Words differ from row to row, and labels such as `noun` do not."""
    return len(set(cells)) > 0.7 * len(cells)


def is_place(column: str) -> bool:
    return column in ("all", "line") or bool(re.fullmatch("[0-9]{1,6}", column))
