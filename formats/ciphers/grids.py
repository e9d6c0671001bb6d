"""A codeword grid, from a table of cells or a crossword program's file. Only hints' letters are read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException, ElementTree

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, printable, quoted
from letterbase.formats.ciphers.puzzle import BLOCK, Puzzle
from letterbase.formats.ciphers.tables import SymbolTable, counts_up
from letterbase.formats.decoding import parse_json, tidy
from letterbase.solvers.ciphers.filling import entries_of

Place = tuple[int, int]

_SIDES = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}
BLOCKS = frozenset([BLOCK, "", "-1", "xx", "##", "--", "..", *"0x#-*■█⬛"])
MAX_GRID_SIDE = 100
MAX_PATTERN_SIDE = 25
_PATTERN_BLOCKS, _PATTERN_BLANKS = frozenset("#*■█"), frozenset("_?-")
_HOW_TO_DRAW = "Write # for a block, and _ for a cell to fill."
_SHORTEST_KEY = 10

Cells = Mapping[Place, str]


@dataclass
class Codeword:
    """Each cell's symbol by its row and column, the neighbours that a bar parts, and the hints."""

    name: str
    cells: dict[Place, str] = field(default_factory=dict)
    bars: set[tuple[Place, Place]] = field(default_factory=set)
    givens: dict[str, str] = field(default_factory=dict)

    def add(self, y: int, x: int, number: str, barred_sides: list[str], hint: str) -> None:
        if not (symbol := fold(number.strip()).lstrip("0")):
            raise InputError(f"{self.name} is not a codeword: the cell in row {y}, column {x} has no number.")
        self.cells[y, x] = symbol
        for down, right in map(_SIDES.__getitem__, barred_sides):
            first, second = sorted([(y, x), (y + down, x + right)])
            self.bars.add((first, second))
        # Only the language can say which letter a capital is, so a hint stays as it is written.
        if hint and fold(self.givens.setdefault(symbol, hint)) != fold(hint):
            raise InputError(f"The hints of {self.name} give {quoted(symbol)} two letters.")


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE (?!html|HTML)|crossword|rectangular)", text))


def xml_text(data: bytes, name: str) -> str:
    """XML declares its own encoding, which its parser reads."""
    root = _parse_xml(data.strip().rstrip(b"\0\x1a"), name)
    try:
        return '<?xml version="1.0"?>' + tostring(root, "unicode")
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be a codeword.") from error


def is_ipuz(text: str) -> bool:
    return bool(re.match(r'\s*(ipuz\(\s*)?\{\s*"', text)) and "ipuz.org" in text


def _parse_xml(xml: bytes | str, name: str) -> Element:
    try:
        return ElementTree.fromstring(xml)
    except DefusedXmlException as error:
        raise InputError(f"{name} declares XML entities, which are refused. Save it without them.") from error
    except (ParseError, LookupError, ValueError) as error:
        problem = f"{name} is not valid XML: {printable(str(error))}."
        if isinstance(xml, bytes):
            problem += f" If it declares the wrong encoding, use {option('encoding')}."
        raise InputError(problem) from error


def read_jpz(text: str, name: str) -> Codeword:
    root = _parse_xml(text.lstrip(), name)
    for kind in ("sudoku", "kakuro", "word-search", "wordsearch", "acrostic"):
        if root.find(f".//{{*}}{kind}") is not None:
            raise InputError(f"{name} is of the kind {quoted(kind)}, and not a codeword.")
    codeword = Codeword(name)
    for cell in root.iterfind(".//{*}grid/{*}cell"):
        if cell.get("type", "letter") == "letter":
            y, x = _coordinate(cell, "y", name), _coordinate(cell, "x", name)
            sides = [side for side in _SIDES if _is_true(cell, f"{side}-bar")]
            hint = _is_true(cell, "hint") and (cell.get("solution") or cell.get("solve-state"))
            codeword.add(y, x, cell.get("number", ""), sides, hint or "")
    return codeword


def read_ipuz(text: str, name: str) -> Codeword:
    ipuz = parse_json(re.sub(r"(?s)^ipuz\((.*)\);?$", r"\1", text.strip()), name)
    kinds = re.findall(r"ipuz\.org/(\w+)", str(_entry(ipuz, "kind")))
    if kinds and "crossword" not in kinds:
        raise InputError(f"{name} is of the kind {quoted(kinds[0])}, and not a codeword.")
    rows = _entry(ipuz, "puzzle")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise InputError(f"{name} is ipuz, but its `puzzle` is not a grid.")
    codeword, block, empty = Codeword(name), str(ipuz.get("block", "#")), str(ipuz.get("empty", 0))
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            number = cell.get("cell", empty) if isinstance(cell, dict) else cell
            if number is not None and str(number) != block:
                style = _entry(cell, "style")
                barred = _entry(
                    _entry(ipuz.get("styles"), style) if isinstance(style, str) else style, "barred"
                )
                sides = [side for side in _SIDES if side[0].upper() in str(barred or "")]
                symbol = "" if str(number) == empty else str(number)
                value = str(_entry(cell, "value") or "").strip()
                codeword.add(y, x, symbol, sides, "" if value in (empty, block) else value)
    return codeword


def _entry(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _is_true(cell: Element, attribute: str) -> bool:
    return cell.get(attribute, "").lower() in ("true", "1")


def _coordinate(cell: Element, axis: str, name: str) -> int:
    text = cell.get(axis, "").strip()
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise InputError(f"A cell of {name} has {axis}={quoted(text)}, which is not a number.")
    return int(text)


def is_grid(table: SymbolTable) -> bool:
    """Whether it is mostly numbers, with blocks among them."""
    rows = [row for row in table.cells if any(row)]
    numbers = [symbol for symbol in table.symbols if symbol not in BLOCKS]
    if len(rows) < 2 or not numbers or sum(map(str.isdecimal, numbers)) < 0.6 * len(numbers):
        return False
    # Empty cells around a row are only padding, unless the rows start in different columns.
    spans = [[place for place, cell in enumerate(row) if cell] for row in rows]
    left = min(span[0] for span in spans)
    inside = {cell for row, span in zip(rows, spans, strict=True) for cell in row[left : span[-1] + 1]}
    if (blocks := inside & BLOCKS) != {"0"}:
        return bool(blocks)
    # Symbols may be numbered from 0, so 0 alone makes a grid only of what is shaped like one.
    [(width, count)] = Counter(span[-1] + 1 - left for span in spans).most_common(1)
    return count > 0.6 * len(rows) and max(width, len(rows)) < 2 * min(width, len(rows))


def read_grid_file(text: str, name: str) -> Puzzle:
    codeword = (read_jpz if is_xml(text) else read_ipuz)(text, name)
    return replace(grid_puzzle(codeword.cells, codeword.bars), givens=codeword.givens)


def _without_key(table: SymbolTable) -> SymbolTable:
    """A printed codeword has the numbers from 1 up below its grid, as boxes for their letters."""
    for top in range(max(2, len(table.cells) - 6), len(table.cells)):
        numbers = [cell for row in table.cells[top:] for cell in row if cell not in BLOCKS]
        if len(numbers) >= _SHORTEST_KEY and counts_up(numbers):
            note = f"Left out the numbers 1 to {len(numbers)} below the grid."
            return replace(
                table, cells=table.cells[:top], labels=table.labels[:top], notes=(*table.notes, note)
            )
    return table


def read_grid(table: SymbolTable) -> Puzzle:
    table = _without_key(table)
    [(width, _)] = Counter(map(len, table.cells)).most_common(1) or [(0, 0)]
    for label, row in zip(table.labels, table.cells, strict=True):
        if len(row) != width:
            raise InputError(f"The grid is ragged: {label} has {len(row)} cells, and most rows have {width}.")
    cells = {
        (y, x): cell
        for y, row in enumerate(table.cells, 1)
        for x, cell in enumerate(row, 1)
        if cell not in BLOCKS
    }
    strays = [(place, cell) for place, cell in cells.items() if not cell.isdecimal()]
    if 0 < len(strays) < len(cells) / 2:
        (y, _), cell = strays[0]
        raise InputError(
            f"{quoted(cell)} in {table.labels[y - 1]} is neither a number nor a block. "
            f"Use {option('givens')} for letters."
        )
    return replace(grid_puzzle(cells), notes=table.notes)


def read_pattern(text: str, spelled: Callable[[str], str], alphabet: str) -> Cells:
    """A setter's own grid: each white cell with its letter, or with "" if it is to be filled."""
    if is_xml(text) or is_ipuz(text):
        raise InputError(f"A pattern is plain text, and no .ipuz or .jpz file. {_HOW_TO_DRAW}")
    lines = [line for line in tidy(text).split("\n") if line.strip(" ")]
    rows = [
        [cell.strip(' "') or BLOCK for cell in re.split("[,;\t]", line)]
        if re.search("[,;\t]", line.rstrip())
        else list(unicodedata.normalize("NFC", "".join(line.split())))
        for line in lines
    ]
    if max([len(rows), *map(len, rows)]) > MAX_PATTERN_SIDE:
        raise LimitError(f"The pattern has more than the limit of {MAX_PATTERN_SIDE} cells a side.")
    uses = Counter(cell for row in rows for cell in row)
    # Setters write a dot for an open cell, but in a solved grid, and beside other blanks, it is a block.
    has_blanks = bool(uses.keys() & _PATTERN_BLANKS) or 2 * uses[BLOCK] < uses.total()
    blocks = uses.keys() & _PATTERN_BLOCKS or ({BLOCK} if has_blanks else set())
    cells = {}
    for y, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The pattern is ragged: row {y} has {len(row)} cells, and row 1 has {len(rows[0])}."
            )
        for x, cell in enumerate(row, 1):
            if cell not in blocks:
                cells[y, x] = letter = "" if cell in {BLOCK, *_PATTERN_BLANKS} else spelled(cell)
                if letter not in ("", *alphabet):
                    raise InputError(
                        f"{quoted(cell)} in row {y}, column {x} is not a letter of the word list. "
                        + _HOW_TO_DRAW
                    )
    if not cells:
        raise InputError(f"The pattern has no white cells. {_HOW_TO_DRAW}")
    for y, x in sorted(set(cells).difference(*entries_of(cells))):
        raise InputError(f"The cell in row {y}, column {x} of the pattern is in no word.")
    return cells


def grid_puzzle(cells: Cells, bars: Container[tuple[Place, Place]] = ()) -> Puzzle:
    ys, xs = (
        range(min(axis, default=0), max(axis, default=0) + 1)
        for axis in ([y for y, _ in cells], [x for _, x in cells])
    )
    if max(len(ys), len(xs)) > MAX_GRID_SIDE:
        raise LimitError(f"The grid is {len(xs):,} by {len(ys):,}, and the limit is {MAX_GRID_SIDE} a side.")
    words = {
        f"row {y}, column {x} {'across' if entry[1][0] == y else 'down'}": tuple(
            map(cells.__getitem__, entry)
        )
        for entry in entries_of(cells, bars)
        for y, x in entry[:1]
    }
    in_words = {symbol for word in words.values() for symbol in word}
    for (y, x), symbol in cells.items():
        if symbol not in in_words or symbol == BLOCK or " " in symbol:
            raise InputError(
                f"{quoted(symbol)} in row {y}, column {x} is not a symbol of any word of the grid."
            )
    width = max(map(len, in_words), default=1)
    ciphertext = "\n".join(" ".join(cells.get((y, x), BLOCK).rjust(width) for x in xs) for y in ys)
    return Puzzle("grid", list(words.values()), list(words), ciphertext)
