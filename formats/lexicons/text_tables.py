"""Lines of text as a table: their separator, and the title, header and total around the rows."""

import csv
import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.decoding import Notify, bare
from letterbase.formats.files import File
from letterbase.formats.lexicons import tables
from letterbase.formats.lexicons.blocks import Lines, ListOptions
from letterbase.formats.lexicons.tables import WORD_HEADERS, Row, Table, looks_like_word

_HEAD = 20
_DELIMITERS = "\t;,|"
# What a column of numbers may hold and no heading does: a digit, or a mark for a missing value.
_FIGURE = re.compile(r"\d|^(?:nan|n/?a|null|none|-?inf(?:inity)?|[-–?]|#.+)$", re.IGNORECASE)
_SCORE = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]+)?")
# As `Animals: cat, dog, hen, owl`, or Ruby's `WORDS = %w[cat dog hen owl].freeze`.
_NAMED_LIST = re.compile(r"([^,;|\t]{0,40}[:=(\[])(?=(?:\W*+\w++){4})([^:=()\[\]]++)[)\]]*(?:\.\w+)?;?")
_DEFINITION_STARTS = frozenset(["a", "an", "any", "the", "to", "having", "relating", "n", "v", "adj"])


def _delimited(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Quoted cells may span lines, unless a stray quote would swallow the lines after it."""
    rows = partial(csv.reader, lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        deque(rows(), maxlen=0)
    except csv.Error:
        cell = re.compile(rf'(?:^|(?<=[{delimiter}])) *("(?:[^"]|"")*" *(?=[{delimiter}]|$)|[^{delimiter}]*)')
        return map(cell.findall, lines)
    return rows()


def _split_at(lines: Iterable[str], pattern: str) -> Iterator[Row]:
    return map(re.compile(pattern).split, map(str.strip, lines))


# A single space comes last. Before that it separates only beside a figure, so `ice cream 42` stays whole.
_SPLITTERS: dict[str, Callable[[Iterable[str]], Iterator[Row]]] = {
    **{delimiter: partial(_delimited, delimiter=delimiter) for delimiter in _DELIMITERS},
    "dash": partial(_split_at, pattern=r" +[-–—=] +| *[:=] *| +(?=[(\[])"),
    "gap": partial(
        _split_at, pattern=r" {2,}|(?<=[\d•*]) |(?<=\d[.)]) ?(?!\d)|(?<=^[-+–]) | (?=[-+]?[\d.]+(?: |$))"
    ),
    " ": partial(_split_at, pattern=r" +"),
}


def line_entries(lines: Lines, file: File, options: ListOptions, notify: Notify) -> Iterable[str]:
    """The entries of lines that have no comments."""
    step = 1 + lines.text.count("\n") // tables.SAMPLE_ROWS
    sample = [*islice(lines, _HEAD), *islice(lines, _HEAD, None, step)]
    column, is_sheet = options.column, file.suffix in (".csv", ".tsv")
    if len(sample) == 1 and column in (None, "all"):
        line = sample[0].strip()
        if named := _NAMED_LIST.fullmatch(line):
            notify(f"Left out {quoted(named[1])} before the words.")
        line = named[2] if named else line.strip("[]")
        cells = line.split(next((each for each in _DELIMITERS if each in line), " "))
        is_header = is_sheet and len(cells) <= _HEAD and fold(bare(cells[0])) in WORD_HEADERS
        return [] if is_header and options.header is not False else cells
    separator, rows = _likeliest_table(sample, [] if column == "line" else _SPLITTERS)
    top, names = _heading(rows, options, is_sheet, notify)
    if top:
        heading = examples(" ".join(filter(None, row)) for row in rows[:top] if any(row))
        notify(f"Left out the heading {heading}. If that is a word, use {option('header', False)}.")
    if not separator and column in (None, "line"):
        return islice(lines, top, None)
    rows, split = rows[top:], _SPLITTERS.get(separator, partial(_split_at, pattern="\n"))
    if rows and not column and not tables.names_words(names):
        if _is_wrapped_list(rows, separator):
            column = "all"
        elif separator == " " and not _is_glossary(rows):
            raise tables.several_words_error(file.name, rows[0])
        elif separator == " ":
            column = str(1 + min(tables.text_columns(tables.columns_of(rows)), default=0))
        if column != "all" and separator in (" ", "dash"):
            notify(f"Read one word of each line, and not the rest. If that is wrong, use {option('column')}.")
    body = islice(split(_without_total(lines, split, notify)), top, None)
    return tables.table_entries(Table(names, rows, body), file.name, column, notify)


def _likeliest_table(sample: list[str], separators: Iterable[str]) -> tuple[str, list[Row]]:
    """The first separator that makes a sound table, and its rows. It is empty if there are no columns."""
    found = []
    for separator in separators if sample else ():
        rows = [list(map(bare, row)) for row in _SPLITTERS[separator](sample)]
        share = sum(len(row) > 1 for row in rows) / len(rows)
        columns = tables.columns_of(rows)
        # Lines of one word among lines of several are phrases among words, and no table.
        if share > {"\t": 0, " ": 0.8}.get(separator, 0.5) and (texts := tables.text_columns(columns)):
            # A comma inside a definition also makes a table, but of phrases without scores.
            is_scored = any(cells[1:] and all(map(_SCORE.fullmatch, cells[1:])) for cells in columns)
            has_words = any(tables.has_words(columns[place]) for place in texts)
            is_sound = (
                is_scored
                or tables.names_words(rows[0])
                or (has_words and not tables.has_phrases([columns[texts[0]]]))
            )
            found.append(
                (not (_is_glossary(rows) if separator == " " else is_sound), share <= 0.5, separator, rows)
            )
    return min(found, key=lambda each: each[:2])[2:] if found else ("", [[bare(line)] for line in sample])


def _is_glossary(rows: list[Row]) -> bool:
    """Whether what follows the first word of each line reads like a definition."""
    explained = [
        (first.isupper() and not second.isupper())
        or fold(second) in _DEFINITION_STARTS
        or not (looks_like_word(second) or re.search(r"\w[,;|]\w", second))
        for first, second, *_ in (row for row in rows if row[1:])
    ]
    return sum(explained) > len(rows) / 2 and sum(looks_like_word(row[0]) for row in rows) > len(rows) / 2


def _is_wrapped_list(rows: list[Row], separator: str) -> bool:
    """Whether the lines are one run of words, broken wherever a line was full."""
    cells = [cell for row in rows for cell in row if cell]
    widths = {len(list(filter(None, row))) for row in rows}
    if max(widths) < 3 or sum(map(looks_like_word, cells)) < 0.9 * len(cells) or not tables.is_varied(cells):
        return False
    in_order = cells == sorted(cells, key=fold)
    return in_order or len(set(map(len, cells))) == 1 or (separator != " " and len(widths) > 1)


def _heading(rows: list[Row], options: ListOptions, is_sheet: bool, notify: Notify) -> tuple[int, Row]:
    """How many rows stand above the words, and the one of them that names the columns."""
    if options.header is False or not rows:
        return 0, []
    asked = fold(options.column) if options.column and not tables.is_place(options.column) else None
    top = _first_row_of_figures(rows)
    for number, row in enumerate(rows[: top or _HEAD]):
        if set(map(fold, row)).isdisjoint([asked] if asked else WORD_HEADERS):
            continue
        if asked or top or tables.is_header(rows, number, is_sheet or bool(options.header)):
            return max(top, number + 1), row
        if not number and len(row) == 1 and rows[1:]:
            notify(f"Kept {quoted(row[0])} as a word. If it is a heading, use {option('header', True)}.")
    return top or int(bool(options.header)), []


def _first_row_of_figures(rows: list[Row]) -> int:
    """Where a column of numbers starts, if one does after some rows without: the rows above are headings."""
    for place in range(min(max(map(len, rows)), 100)):
        cells = ["".join(row[place : place + 1]) for row in rows]
        numeric = [bool(_FIGURE.search(cell)) for cell in cells]
        if any(numeric[:_HEAD]) and len(rows[first := numeric.index(True)]) > 1:
            # Rows with nothing in that column are titles only if a header follows them.
            while first and not cells[first - 1]:
                first -= 1
            if sum(numeric[first:]) >= 0.7 * len(numeric[first:]):
                return first
    return 0


def _without_total(lines: Lines, split: Callable[[Iterable[str]], Iterator[Row]], notify: Notify) -> Lines:
    """Drop a last row that is labelled as a total and is the sum of a column."""
    text = lines.text.rstrip()
    line = text[text.rfind("\n") + 1 :]
    last = list(map(bare, next(split([line]))))
    if {"total", "sum"} & set(map(fold, last)):
        above = Lines(text.removesuffix(line))
        for place in (place for place, cell in enumerate(last) if _SCORE.fullmatch(cell)):
            cells = (bare(row[place]) for row in split(above) if place < len(row))
            if math.isclose(sum(map(float, filter(_SCORE.fullmatch, cells))), float(last[place])):
                notify(f"Left out the last row, {quoted(line)}, which is a total.")
                return above
    return lines
