"""A cipher of any kind, as people save it, to a `Puzzle`."""

import re
from collections import Counter
from dataclasses import replace

import regex

from letterbase.builders.ciphers.kinds.grid import BLOCKS, read_grid, read_jpz
from letterbase.builders.ciphers.kinds.text import read_prose
from letterbase.builders.ciphers.puzzle import KINDS, Puzzle
from letterbase.builders.ciphers.symbol_tables import SymbolTable, read_symbol_table
from letterbase.builders.decoding import decode, tidy
from letterbase.builders.files import FileArgument, read_file
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message, option
from letterbase.db.text import quoted
from letterbase.query.snapshot import not_text_error

MAX_PUZZLE_BYTES = 2_000_000
MAX_PUZZLE_CHARACTERS = 100_000

# A table's line may start with the cell `#`, so a comment must have a word in it, and not go on in cells.
_COMMENT = regex.compile(r"(?m)^[ \t]*(?:#(?!\ufe0f|([,;|\t]).*\1[^\s,;|])|//)(?=.*\p{L}{2}).*$|^#+ *$")
_SPREADSHEET_ERROR = re.compile(
    r'(?:^|[,;|\t]) *"?(#(?:N/A|NAME\?|(?:CALC|DIV/0|ERROR|NULL|NUM|REF|SPILL|VALUE)!))(?=$|[\s",;|])'
)
_MOST_DISTINCT_SHARE = 0.6


def read_puzzle(file: FileArgument, kind: str = "auto", *, encoding: str | None = None) -> Puzzle:
    """Read a puzzle from a path, or from standard input for `-`. `kind` is auto, rows, grid or text."""
    notes: list[str] = []
    source = read_file(file, MAX_PUZZLE_BYTES)
    puzzle = parse_puzzle(decode(source, encoding, notes.append), kind, source.name)
    return replace(puzzle, notes=tuple(map(Message, (*notes, *puzzle.notes))))


def parse_puzzle(text: str, kind: str = "auto", name: str = "The puzzle") -> Puzzle:
    """Read a puzzle from its text."""
    if kind not in ("auto", *KINDS):
        raise InputError(f"The kind is auto, rows, grid or text, not {quoted(kind)}.")
    if error := not_text_error([text]):
        raise error
    text = tidy(text)
    if kind in ("auto", "grid") and re.match(r"\s*<(\?xml|!|crossword|rectangular)", text):
        return read_jpz(text, name)
    if len(text) > MAX_PUZZLE_CHARACTERS:
        raise LimitError(f"{name} has more than the limit of {MAX_PUZZLE_CHARACTERS:,} characters.")
    _refuse_spreadsheet_errors(text)
    text = without_comments(text)
    if kind == "text" or (kind == "auto" and _has_sentence_marks(text)):
        return read_prose(text)
    table = read_symbol_table(text, name)
    kind = _kind_of(table) if kind == "auto" else kind
    return read_prose(text) if kind == "text" else read_grid(table) if kind == "grid" else _read_rows(table)


def without_comments(text: str) -> str:
    """Comment lines become blank, so that the others keep their numbers."""
    return _COMMENT.sub("", text)


def _refuse_spreadsheet_errors(text: str) -> None:
    """Such a cell would pass for a symbol, or at the start of a line for a comment."""
    for number, line in enumerate(text.split("\n"), 1):
        if error := _SPREADSHEET_ERROR.search(line):
            raise InputError(f"Line {number} has the spreadsheet error {error[1]}. Fill that cell.")


def _has_sentence_marks(text: str) -> bool:
    """Whether the text is mostly letters, and ends a sentence or has an apostrophe past any title."""
    is_list = re.match(r"\s*(\[\s*[\[:'\"]|\{)", text)
    if is_list or len(regex.findall(r"\p{L}", text)) < len(re.sub(r"\s", "", text)) / 2:
        return False
    lines = text.strip().split("\n")
    marks = r"\p{L}(?:[.!?](?![,;|\t]?\w)|['’]\p{L})"
    return bool(regex.search(marks, "\n".join(lines[len(lines) // 3 :])))


def _kind_of(table: SymbolTable) -> str:
    symbols = table.symbols
    if _is_grid(table):
        return "grid"
    named = [symbol for symbol in symbols if regex.search(r"\p{L}{2}", symbol)]
    if not named or table.separator in ("[", "\t"):
        # A single word without spaces reads better as a text, which says so if it is too long to be one.
        is_run_on = (
            not table.separator
            and all(map(str.isalpha, symbols))
            and max(map(len, table.cells), default=0) > 20
        )
        return "text" if is_run_on else "rows"
    is_one_clause = table.separator == "," and len(table.cells) == 1
    if table.separator != " " and not is_one_clause and not any(" " in symbol for symbol in symbols):
        return "rows"
    return (
        "rows"
        if len(table.cells) > 1 and len(set(symbols)) <= _MOST_DISTINCT_SHARE * len(symbols)
        else "text"
    )


def _is_grid(table: SymbolTable) -> bool:
    rows = [row for row in table.cells if any(row)]
    numbers = [symbol for symbol in table.symbols if symbol not in BLOCKS]
    if len(rows) < 2 or not numbers or sum(map(str.isdecimal, numbers)) < 0.6 * len(numbers):
        return False
    # Empty cells around a row are only padding, unless the rows start in different columns.
    spans = [[place for place, cell in enumerate(row) if cell] for row in rows]
    left = min(span[0] for span in spans)
    blocks = {
        cell for row, span in zip(rows, spans, strict=True) for cell in row[left : span[-1] + 1]
    } & BLOCKS
    if blocks != {"0"}:
        return bool(blocks)
    # Symbols may be numbered from 0, so 0 alone makes a grid only of what is shaped like one.
    [(width, count)] = Counter(span[-1] + 1 - left for span in spans).most_common(1)
    return count > 0.6 * len(rows) and max(width, len(rows)) < 2 * min(width, len(rows))


def _read_rows(table: SymbolTable) -> Puzzle:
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
    notes = table.notes
    if len(rows) > 4 and set(rows[0]).isdisjoint(symbol for row in rows[1:] for symbol in row):
        notes += (
            f"{labels[0].capitalize()} shares no symbol with the rest. If it is a title, start it with #.",
        )
    return Puzzle("rows", rows, labels, "\n".join(map(" ".join, rows)), notes=notes)
