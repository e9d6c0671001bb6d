"""Lines of symbols, however they are separated, to a table of cells, and that to rows."""

import csv
import math
import re
from dataclasses import dataclass

import regex

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.decoding import bare, parse_json

_DELIMITERS = "\t;,|"
_INDEX_HEADERS = ("#", "row", "no", "no.", "n", "index")
_UNNUMBERED = "Left out the rows' numbers."
_LINE_LABEL = re.compile(r"\s*(?:(?:row|word|line) *)?([0-9]{1,4})[.):]\s+", re.IGNORECASE)
_WORD_LIKE = regex.compile(r"[\p{L}\p{N}](?![\ufe0f\u20e3])")
_WHOLE_NUMBER = re.compile(r"\d{1,15}(?:\.0+)?|\d(?:\.\d{1,9})?e\+0\d")
# A quoted cell whose text was wrapped, with a delimiter on at least one side.
_WRAPPED_CELL = re.compile(r'(?<=[\t;,|])"{0}"(?=[\t;,|\n]|$)|(?m:^)"{0}"(?=[\t;,|])'.format(r'\w[^"\t;,|]*'))
_PLAIN_FORMS = {0xFE0E: None, 0xFE0F: None} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


_LONGEST_LIKELY_WORD = 20
_MOST_DISTINCT_SHARE = 0.6


@dataclass(frozen=True)
class SymbolTable:
    """`cells[i]` stood at `labels[i]`. `separator` is a delimiter, a space, `[` for lists, or empty."""

    cells: list[list[str]]
    labels: list[str]
    separator: str
    notes: tuple[str, ...] = ()

    @property
    def symbols(self) -> list[str]:
        return [cell for row in self.cells for cell in row if cell]


def read_symbol_table(text: str, name: str) -> SymbolTable:
    """Cells are folded, and may be empty. `text` has no comments."""
    if re.match(r'\s*(\[\s*[\["]|\{\s*")', text) and not re.search(r"\[\s*[:']|\]\s*\[", text):
        return _numbered(_json_rows(parse_json(text, name), name), "[")
    lists = re.findall(r"\[([^\[\]]*)\]", text)
    if lists and not re.sub(r"\[[^\[\]]*\]|[\[\]\s,]", "", text):
        return _numbered([re.split(r"[\s,]+", inside.strip()) for inside in lists], "[")

    text = _WRAPPED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = [(number, line) for number, line in lines if not re.fullmatch(r"sep=.|[-=_*~]{3,}\s*", line)]
    lines, notes = _without_line_labels(lines)
    if words := _dashed_words("\n".join(line for _, line in lines)):
        return _numbered(words, "[")
    separator = next((mark for mark in _DELIMITERS if _separates(mark, [line for _, line in lines])), " ")
    rows = [(number, part) for number, line in lines for part in _rows_of_line(line, separator)]
    cells = [[_symbol(cell) for cell in _split(line, separator, number)] for number, line in rows]
    labels = [f"line {number}" for number, _ in rows] if len(rows) == len(lines) else _row_labels(len(rows))
    titles = _title_rows(cells, [number for number, _ in rows])
    notes += tuple(
        f"Left out the heading {quoted(' '.join(filter(None, row)))}." for row in cells[:titles] if any(row)
    )
    has_index_header = any(row[0] in _INDEX_HEADERS and any(row) for row in cells[:titles] if len(row) > 1)
    cells, labels = cells[titles:], labels[titles:]
    if counts_up([row[0] for row in cells if any(row)]) and (
        has_index_header or not any(cell.isdecimal() for row in cells for cell in row[1:])
    ):
        cells, notes = [row[1:] for row in cells], (*notes, _UNNUMBERED)
    if all(sum(map(bool, row)) <= 1 for row in cells) or not _WORD_LIKE.search("".join(map("".join, cells))):
        cells = [[part for cell in row for part in _graphemes(cell)] for row in cells]
        separator = separator.strip(" ")
    return SymbolTable(_one_spelling(cells), labels, separator, notes)


def split_symbols(text: str) -> list[str]:
    """The symbols of one word, as a user types it in a given."""
    cells = [_symbol(cell) for cell in re.split(r"[\s,;]+", text.strip())]
    return cells if len(cells) > 1 else _graphemes(text.strip())


def symbol_identity(symbol: str) -> str:
    """What tells symbols apart: not their case or width, nor the selector of an emoji's colour form."""
    return _symbol(symbol.translate(_PLAIN_FORMS))


def _symbol(cell: str) -> str:
    symbol = fold(" ".join(re.sub(r"^:(?=\w+$)", "", bare(cell)).split()))
    return f"{float(symbol):.15g}" if _WHOLE_NUMBER.fullmatch(symbol) else symbol


def _graphemes(cell: str) -> list[str]:
    if re.fullmatch(r"[0-9]+(?:[-. ][0-9]+)+", cell):
        return list(map(_symbol, re.split("[-. ]", cell)))
    return [fold(cluster) for cluster in regex.findall(r"\X", cell) if cluster.strip()] or [""]


def _separates(mark: str, lines: list[str]) -> bool:
    """Whether most lines have `mark` between cells, and not only as padding at their ends."""
    return 2 * sum(mark in line.strip().strip(mark) for line in lines if line.strip().strip(mark)) > sum(
        bool(line.strip().strip(mark)) for line in lines
    )


def _without_line_labels(lines: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], tuple[str, ...]]:
    """Drop the `1.`, `2)` or `Row 3:` before each line, if they count up."""
    labels = [_LINE_LABEL.match(line) for _, line in lines]
    if not counts_up([label[1] for label in labels if label]):
        return lines, ()
    return [
        (number, line[label.end() :] if label else line)
        for (number, line), label in zip(lines, labels, strict=True)
    ], (_UNNUMBERED,)


def counts_up(numbers: list[str]) -> bool:
    return len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]


def _rows_of_line(line: str, separator: str) -> list[str]:
    """One line holds several words as `1 2 3 / 4 5`, with wide gaps between numbers, or as runs of emoji."""
    if separator != " ":
        return [line]
    if not _WORD_LIKE.search(line) and any(len(_graphemes(run)) > 1 for run in line.split()):
        return line.split()
    if re.fullmatch(r"[0-9 ]+", line) and re.search(r"[0-9] [0-9]", line):
        return re.split(" {3,}", line.strip())
    return line.split(" / ")


def _dashed_words(text: str) -> list[list[str]] | None:
    """The words of a text such as `20-8-5 3-1-20, 19-1-20.`, if it is one."""
    if re.search(r"[0-9]-[0-9]", text) and re.fullmatch(r"[-0-9\s.,;:!?/\"']+", text):
        return [word.split("-") for word in re.findall(r"[0-9]+(?:-[0-9]+)*", text)]
    return None


def _split(line: str, separator: str, number: int) -> list[str]:
    if separator == " ":
        return bare(line.strip().strip(",;")).split()
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"Line {number} cannot be read: {error}.") from error


def _title_rows(cells: list[list[str]], line_numbers: list[int]) -> int:
    """How many of the first rows are headings: of symbols that no other row has, and unlike them too."""
    in_columns = 2 * sum(sum(map(bool, row)) > 1 for row in cells) > len(cells)
    for top in range(min(4, len(cells) - 2), 0, -1):
        head, body = ({cell for row in part for cell in row if cell} for part in (cells[:top], cells[top:]))
        if head and body and all(_is_heading(row, body, in_columns) for row in cells[:top]):
            return top
        set_apart = line_numbers[top] > line_numbers[top - 1] + 1 or not any(cells[top - 1])
        body_is_compact = line_numbers[top + 1] == line_numbers[top] + 1
        if set_apart and body_is_compact and not head & body and 2 * len(body) < sum(map(len, cells[top:])):
            return top
    return 0


def _is_heading(row: list[str], body: set[str], in_columns: bool) -> bool:
    filled = [cell for cell in row if cell]
    if all(map(str.isdecimal, body)) and body.isdisjoint(filled) and row[0] in _INDEX_HEADERS:
        return any(map(str.isalpha, filled))
    if not any(regex.search(r"\p{L}{2}", cell) for cell in body):
        return 2 * sum(bool(regex.search(r"\p{L}{2}|\p{L}\d", cell)) for cell in filled) >= len(filled)
    numbered = all(cell in _INDEX_HEADERS or re.fullmatch(r"[a-z]+[ _]?[0-9]+", cell) for cell in filled)
    return body.isdisjoint(filled) and (
        numbered or (len(filled) == 1 and in_columns) or filled[0] == "#" or filled[-1].endswith(":")
    )


def _json_rows(value: object, name: str) -> list[list[str]]:
    if (
        isinstance(value, dict)
        and len(lists := [inner for inner in value.values() if isinstance(inner, list)]) == 1
    ):
        value = lists[0]
    if not isinstance(value, list) or not value:
        raise InputError(f"{name} is JSON, but not a list of rows.")
    rows = []
    for number, row in enumerate(value, 1):
        cells = split_symbols(row) if isinstance(row, str) else row
        if not isinstance(cells, list) or not all(
            cell is None or type(cell) in (str, int) or (type(cell) is float and math.isfinite(cell))
            for cell in cells
        ):
            raise InputError(f"Row {number} of {name} is not a list of symbols.")
        rows.append(["" if cell is None else str(cell) for cell in cells])
    return rows


def _numbered(rows: list[list[str]], separator: str) -> SymbolTable:
    return SymbolTable(
        _one_spelling([list(map(_symbol, row)) for row in rows]), _row_labels(len(rows)), separator
    )


def _row_labels(count: int) -> list[str]:
    return [f"row {number}" for number in range(1, count + 1)]


def _one_spelling(cells: list[list[str]]) -> list[list[str]]:
    first: dict[str, str] = {}
    return [[first.setdefault(symbol_identity(cell), cell) for cell in row] for row in cells]


def is_rows(table: SymbolTable) -> bool:
    symbols, separator = table.symbols, table.separator
    has_names = any(regex.search(r"\p{L}{2}", symbol) for symbol in symbols)
    if not has_names or separator in ("[", "\t"):
        is_letters = not separator and all(map(str.isalpha, symbols))
        return not is_letters or max(map(len, table.cells), default=0) <= _LONGEST_LIKELY_WORD
    is_one_clause = separator == "," and len(table.cells) == 1
    if separator != " " and not is_one_clause and not any(" " in symbol for symbol in symbols):
        return True
    return len(table.cells) > 1 and len(set(symbols)) <= _MOST_DISTINCT_SHARE * len(symbols)


def read_rows(table: SymbolTable) -> Puzzle:
    rows, labels, notes = [], [], table.notes
    for label, cells in zip(table.labels, table.cells, strict=True):
        if filled := [place for place, cell in enumerate(cells) if cell]:
            if filled[-1] - filled[0] >= len(filled):
                raise InputError(
                    f"{label.capitalize()} has an empty cell inside its word. "
                    f"Fill it, or use {option('kind', 'grid')}."
                )
            rows.append(tuple(filter(None, cells)))
            labels.append(label)
    if len(rows) > 4 and set(rows[0]).isdisjoint(symbol for row in rows[1:] for symbol in row):
        first = labels[0].capitalize()
        notes += (f"{first} shares no symbol with the rest. If it is a title, start it with #.",)
    return Puzzle("rows", rows, labels, "\n".join(map(" ".join, rows)), notes=notes)
