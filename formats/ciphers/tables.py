"""Lines of symbols, however they are separated, to a table of cells, and that to rows."""

import csv
import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.ciphers.puzzle import Puzzle, number_joiner
from letterbase.formats.decoding import bare, parse_json

_DELIMITERS = "\t;,|"
_INDEX_HEADER = re.compile(r"(?i)\s*(?:#|row|no\.?|n|index)[\s,;|]")
# Fewer rows than this may start with 1, 2, 3 by chance.
_FEWEST_TO_COUNT = 6
UNNUMBERED = "Left out the rows' numbers."
_WORD_LIKE = regex.compile(r"[\p{L}\p{N}](?![\ufe0f\u20e3])")
_WHOLE_NUMBER = re.compile(r"\d{1,15}(?:\.0*)?|\d(?:\.\d{1,9})?e\+0\d")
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


def read_symbol_table(text: str, name: str, above: str = "") -> SymbolTable:
    """Cells are folded, and may be empty. `above` is the last line that was left out above `text`."""
    if re.match(r'\s*(\[\s*[\["]|\{\s*")', text) and not re.search(r"\[\s*[:']|\]\s*\[", text):
        return _json_table(parse_json(text, name), name)
    lists = re.findall(r"\[([^\[\]]*)\]", text)
    if lists and not re.sub(r"\[[^\[\]]*\]|[\[\]\s,]", "", text):
        return _numbered([re.split(r"[\s,]+", inside.strip()) for inside in lists])

    text = _WRAPPED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if words := _words_of_numbers(text):
        return _numbered(words)
    separator = next((mark for mark in _DELIMITERS if _separates(mark, [line for _, line in lines])), " ")
    rows = [(number, part) for number, line in lines for part in _rows_of_line(line, separator)]
    cells = [[_symbol(cell) for cell in _split(line, separator, number)] for number, line in rows]
    labels = [f"line {number}" for number, _ in rows] if len(rows) == len(lines) else _row_labels(len(rows))
    top = _heading_rows(cells, [number for number, _ in rows])
    headings = [" ".join(filter(None, row)) for row in cells[:top] if any(row)]
    notes = tuple(f"Left out the heading {quoted(heading)}." for heading in headings)
    cells, labels = cells[top:], labels[top:]
    firsts = [row[0] for row in cells if any(row)]
    if counts_up(firsts) and (
        len(firsts) >= _FEWEST_TO_COUNT
        or _INDEX_HEADER.match([above, *headings][-1])
        or not any(cell.isdecimal() for row in cells for cell in row[1:])
    ):
        cells, notes = [row[1:] for row in cells], (*notes, UNNUMBERED)
    if all(sum(map(bool, row)) <= 1 for row in cells) or not _WORD_LIKE.search("".join(map("".join, cells))):
        cells = [[part for cell in row for part in _graphemes(cell)] for row in cells]
        separator = separator.strip(" ")
    return SymbolTable(_one_spelling(cells), labels, separator, notes)


def _words_of_numbers(text: str) -> list[list[str]]:
    """The words of a text such as `1-2-3 4-5`, `1 2 3 | 4 5`, `(1 2 3) (4 5)` or `010203 0405`."""
    joiner = number_joiner(text)
    if not joiner and re.fullmatch(r"[-0-9\s|/;,()]+", text):
        if re.fullmatch(r"\s*(?:(?:\d\d)+(?:\s+|$))+", text) and re.search(r"\d{6} +\d", text):
            return [re.findall("..", word) for word in text.split()]
        has_breaks = re.search(r"\d \d+(?: ?[|/;,] ?|-|\) ?\()\d+ \d", text)
        # Two spaces may line up a narrow number with its column, or be a slip in a short line.
        is_long = any(len(line.split()) > _LONGEST_LIKELY_WORD for line in text.split("\n"))
        has_gaps = is_long and re.search(r"\d \d\d  \d\d", text) and not re.search(r"\d{3}", text)
        if has_breaks or has_gaps:
            gap = " +" if has_breaks else " "
            return [word.split() for word in re.findall(f"[0-9]+(?:{gap}[0-9]+)*", text)]
    words = re.findall(f"[0-9]+(?:[{joiner}][0-9]+)*", text) if joiner else []
    return [word.split(joiner) for word in words]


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
    filled = list(filter(None, (line.strip().strip(mark) for line in lines)))
    return 2 * sum(mark in line for line in filled) > len(filled)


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


def _split(line: str, separator: str, number: int) -> list[str]:
    if separator == " ":
        return bare(line.strip().strip(",;")).split()
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"Line {number} cannot be read: {error}.") from error


def _heading_rows(cells: list[list[str]], line_numbers: list[int]) -> int:
    """How many rows of a table of names are headings: they have names of their own, and stand out."""
    in_columns = 2 * sum(sum(map(bool, row)) > 1 for row in cells) > len(cells)
    for top in range(min(4, len(cells) - 2), 0, -1):
        head, body = ({cell for row in part for cell in row if cell} for part in (cells[:top], cells[top:]))
        last = list(filter(None, cells[top - 1]))
        gaps = [after - before for before, after in pairwise(line_numbers[top - 1 : top + 2])]
        is_header = all(re.fullmatch(r"row|no\.?|index|[a-z]+[ _]?[0-9]+", cell) for cell in last)
        stands_out = gaps[0] > gaps[1] or is_header or last[0] == "#" or (len(last) == 1 and in_columns)
        if stands_out and head.isdisjoint(body) and any(regex.search(r"\p{L}\w", cell) for cell in head):
            return top
    return 0


def _json_table(value: object, name: str) -> SymbolTable:
    """The rows are the value, or its only list."""
    fields = value if isinstance(value, dict) else {}
    lists = [key for key in fields if isinstance(fields[key], list)]
    others = [key for key in fields if key not in lists]
    if len(lists) == 1:
        value = fields[lists[0]]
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
    note = f"Left out the fields {examples(others)}. For known letters, use {option('givens')}."
    return replace(_numbered(rows), notes=(note,) if others else ())


def _numbered(rows: list[list[str]]) -> SymbolTable:
    return SymbolTable(_one_spelling([list(map(_symbol, row)) for row in rows]), _row_labels(len(rows)), "[")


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
    rows, labels = [], []
    for label, cells in zip(table.labels, table.cells, strict=True):
        if filled := [place for place, cell in enumerate(cells) if cell]:
            if filled[-1] - filled[0] >= len(filled):
                raise InputError(
                    f"{label.capitalize()} has an empty cell inside its word. "
                    f"Fill it, or use {option('kind', 'grid')}."
                )
            rows.append(tuple(filter(None, cells)))
            labels.append(label)
    return Puzzle("rows", rows, labels, "\n".join(map(" ".join, rows)), notes=table.notes)
