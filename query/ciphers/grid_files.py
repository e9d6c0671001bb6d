"""The files of crossword programs: Crossword Compiler's XML, and ipuz. Only a hint cell's letter is read."""

import re
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from letterbase.db.errors import InputError
from letterbase.db.text import fold, printable, quoted
from letterbase.formats.decoding import parse_json

Place = tuple[int, int]

_SIDES = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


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
        if hint and self.givens.setdefault(symbol, fold(hint)) != fold(hint):
            raise InputError(f"The hints of {self.name} give {quoted(symbol)} two letters.")


def is_jpz(text: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!|crossword|rectangular)", text))


def is_ipuz(text: str) -> bool:
    return bool(re.match(r'\s*(ipuz\(\s*)?\{\s*"', text)) and "ipuz.org" in text


def read_jpz(text: str, name: str) -> Codeword:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException as error:
        raise InputError(f"{name} declares XML entities, which are refused. Save it without them.") from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not valid XML: {printable(str(error))}.") from error
    codeword = Codeword(name)
    for cell in root.iterfind(".//{*}grid/{*}cell"):
        if cell.get("type", "letter") == "letter":
            y, x = _coordinate(cell, "y", name), _coordinate(cell, "x", name)
            sides = [side for side in _SIDES if _is_true(cell, f"{side}-bar")]
            hint = _is_true(cell, "hint") and (cell.get("solve-state") or cell.get("solution"))
            codeword.add(y, x, cell.get("number", ""), sides, hint or "")
    return codeword


def read_ipuz(text: str, name: str) -> Codeword:
    ipuz = parse_json(re.sub(r"(?s)^ipuz\((.*)\);?$", r"\1", text.strip()), name)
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
                codeword.add(y, x, symbol, sides, str(_entry(cell, "value") or ""))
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
