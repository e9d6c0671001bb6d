"""Puzzles to hand out: sheets to print, as HTML, and a grid for other programs, as ipuz."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from html import escape
from itertools import chain, groupby
from typing import NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.text import printable, quoted
from letterbase.formats.ciphers.prose import read_prose
from letterbase.formats.ciphers.puzzle import BLOCK, Puzzle, in_case_of, symbol_of

Letters = Mapping[str, str]

# In millimetres: what both A4 and Letter leave for a puzzle, beside its heading and its strip.
_WIDTH, _HEIGHT = 180, 180
_BOX_SIZES = (12, 11, 10, 9, 8, 7, 6, 5, 4)
# In boxes: a line's height with its symbols, and the gap between two rows.
_LINE_HEIGHT, _ROW_GAP = 1.9, 2
_RULES = {
    "text": "Each letter stands for another",
    "rows": "Each run of boxes is a word. Each number stands for a letter of its own",
    "grid": "Each number stands for a letter of its own",
}

# All is sized in boxes, as `em`. No element has its own style, which a page's security policy may forbid.
STYLE = """
@page { margin: 14mm }
.sheets { max-width: 180mm; margin: auto; color: #000; background: #fff; overflow-wrap: anywhere;
  font: 11pt/1.35 system-ui, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact }
.sheets * { box-sizing: border-box }
.sheets section { break-inside: avoid; padding-bottom: 8mm }
.sheets section.long { break-inside: auto }
.sheets h1, .sheets h2 { font-size: 14pt; margin: 0 0 1mm; break-after: avoid }
.sheets p { margin: 0 0 4mm; white-space: pre-wrap }
.sheets .line, .sheets .word, .sheets .strip { display: flex; flex-wrap: wrap }
.sheets .line { column-gap: .7em }
.sheets .rows .line { column-gap: 2em }
.sheets .cell, .sheets .mark { height: 1.9em; text-align: center; break-inside: avoid; white-space: nowrap }
.sheets .cell { width: 1em }
.sheets .mark { min-width: .4em; max-width: 1em; line-height: 1 }
.sheets .mark span { font-size: .65em }
.sheets b { display: block; font-size: .625em; height: 1.6em; line-height: 1.6 }
.sheets .cell b { border: .25mm solid; margin-right: -.25mm }
.sheets small { display: block; font-size: max(.42em, 6.5pt); line-height: 1.3 }
.sheets table { border-collapse: collapse; margin: 0 auto 5mm; font-size: inherit }
.sheets td { position: relative; width: 1em; height: 1em; padding: 0; border: .25mm solid;
  text-align: center }
.sheets td b { height: auto; line-height: 1; font-size: .55em; padding-top: .3em }
.sheets td small { position: absolute; top: 0; left: .15em; font-size: .27em }
@media screen and (max-width: 600px) { .sheets td small { font-size: .4em } }
.sheets .block { background: #333 }
.sheets .strip { font-size: 6.8mm; break-inside: avoid; break-before: avoid }
.sheets .caption { margin: 1mm 0; font-size: 9pt; break-before: avoid }
.sheets .alphabet { margin: 0; word-spacing: 1.5mm; break-before: avoid }
.sheets s { color: #777 }
.sheets .answers { break-before: page }
.sheets .answers h2 { font-size: 11pt; margin-top: 2mm }
.sheets .answers section { padding: 0 }
.sheets .answers td b { padding: 0 }
""" + "".join(
    f".sheets .size-{size} {{ font-size: {size}mm }}\n"
    f"@media screen {{ .sheets .grid.size-{size} {{ font-size: min({size}mm, {size / 2}vw) }} }}\n"
    for size in _BOX_SIZES
)


class Handout(NamedTuple):
    """A puzzle, its starters, and its key if the answer is to be printed."""

    puzzle: Puzzle
    givens: Letters
    key: Letters

    @classmethod
    def of(cls, ciphertext: str, kind: str, givens: Letters, key: Letters) -> "Handout":
        """From a puzzle as `cipher make` writes it."""
        lines = [tuple(line.split()) for line in ciphertext.split("\n") if line.strip()]
        if kind == "grid" and (len(set(map(len, lines))) > 1 or len(lines) > _HEIGHT / _BOX_SIZES[-1]):
            raise InputError("The grid is ragged, or too large for a page.")
        rows = [tuple(cell for cell in line if cell != BLOCK) for line in lines]
        labels = [f"row {number + 1}" for number in range(len(rows))]
        written = "\n".join(map(" ".join, lines))
        puzzle = read_prose(ciphertext) if kind == "text" else Puzzle(kind, rows, labels, written)
        for symbol, letter in chain(givens.items(), key.items()):
            if symbol not in puzzle.symbols or len(letter) != 1 or key.get(symbol, letter) != letter:
                raise InputError(f"{quoted(f'{symbol}={letter}')} does not fit the puzzle.")
        if key and (missing := [symbol for symbol in puzzle.symbols if symbol not in key]):
            raise InputError(f"The key has no letter for {quoted(missing[0])}.")
        return cls(puzzle, givens, key)

    @property
    def cells(self) -> list[list[str]]:
        return [line.split() for line in self.puzzle.ciphertext.split("\n")]

    @property
    def box_size(self) -> int | None:
        """The largest with which it fits on one page, if any."""
        if self.puzzle.kind == "grid":
            side = max(len(self.cells), len(self.cells[0]))
            return next((size for size in _BOX_SIZES if size * side < _WIDTH), None)
        lines = self.puzzle.ciphertext.split("\n")
        if self.puzzle.kind == "rows":
            lines = [(" " * _ROW_GAP).join("x" * len(row) for row in self.puzzle.rows)]

        def height(size: int) -> float:
            wrapped = (textwrap.wrap(line, (_WIDTH - 1) // size, break_on_hyphens=False) for line in lines)
            return sum(map(len, wrapped)) * size * _LINE_HEIGHT

        return next((size for size in _BOX_SIZES if size <= 8 and height(size) <= _HEIGHT), None)


def sheets_body(handouts: list[Handout], title: str, alphabet: str) -> str:
    """One element, for `STYLE` to lay out: the puzzles, and from a new page on any answers."""
    puzzles, answers = [], []
    for number, handout in enumerate(handouts, 1):
        heading = _tag("h2", _text(f"{title} {number}" if len(handouts) > 1 else title))
        puzzles.append(
            _tag("section", heading + _puzzle(handout, alphabet), "" if handout.box_size else "long")
        )
        if handout.key:
            answers.append(_tag("section", heading + _answer(handout, alphabet)))
    back = _tag("div", ["<h1>Answers</h1>", *answers], "answers") if answers else ""
    return _tag("div", "\n".join([*puzzles, back]), "sheets")


def sheets_file(body: str, title: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(title)}</title>\n<style>{STYLE}</style>\n{body}\n</html>\n"
    )


def ipuz_file(handout: Handout, title: str, alphabet: str) -> str:
    """A crossword without clues, whose cells have their numbers, and a starter as their `value`."""
    givens, key = _capitals(handout.givens, alphabet), _capitals(handout.key, alphabet)

    def cell(symbol: str) -> object:
        number = int(symbol) if re.fullmatch("[1-9][0-9]?", symbol) else symbol
        return {"cell": number, "value": givens[symbol]} if symbol in givens else number

    rows = [["#" if symbol == BLOCK else symbol for symbol in row] for row in handout.cells]
    ipuz = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        # The format takes a title for HTML.
        "title": _text(title),
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [list(map(cell, row)) for row in rows],
        "clues": {},
    }
    solution = {"solution": [[key.get(symbol, "#") for symbol in row] for row in rows]} if key else {}
    return json.dumps(ipuz | solution) + "\n"


def _puzzle(handout: Handout, alphabet: str) -> str:
    puzzle, givens = handout.puzzle, _capitals(handout.givens, alphabet)
    shown = _capitals({each: each for each in [*alphabet, *puzzle.symbols]}, alphabet)
    is_text, symbols = puzzle.kind == "text", set(puzzle.symbols)

    def box(symbol: str) -> str:
        return _tag("span", _written(givens.get(symbol, ""), shown[symbol]), "cell")

    def piece(text: str) -> str:
        is_symbol = symbol_of(text) in symbols
        return box(symbol_of(text)) if is_symbol else _tag("span", _tag("span", _text(text)), "mark")

    def line(pieces: Iterable[str]) -> str:
        words = (_tag("span", map(piece, word), "word") for word in _parted(pieces, str.isspace))
        return _tag("div", words, "line")

    if puzzle.kind == "grid":
        drawing = _table(handout.cells, givens, shown)
    elif is_text:
        drawing = "".join(map(line, _parted(puzzle.pieces, lambda piece: "\n" in piece)))
    else:
        drawing = _tag("div", (_tag("span", map(box, row), "word") for row in puzzle.rows), "line")
    in_order = ([*alphabet] if is_text else []) + sorted(symbols, key=lambda symbol: (len(symbol), symbol))
    letters = (
        _tag("s" if each in handout.givens.values() else "span", _text(shown[each])) for each in alphabet
    )
    return (
        _tag("p", f"{_RULES[puzzle.kind]}, the same one throughout.")
        + _tag("div", drawing, f"{puzzle.kind} size-{handout.box_size or 6}")
        + _tag("p", "Your key so far:", "caption")
        + _tag("div", map(box, dict.fromkeys(in_order)), "strip")
        + _tag("p", " ".join(letters), "alphabet")
    )


def _parted(pieces: Iterable[str], is_gap: Callable[[str], bool]) -> list[list[str]]:
    return [list(run) for is_between, run in groupby(pieces, is_gap) if not is_between]


def _answer(handout: Handout, alphabet: str) -> str:
    if handout.puzzle.kind == "grid":
        table = _table(handout.cells, _capitals(handout.key, alphabet), {})
        return _tag("div", table, f"size-{min(handout.box_size or 4, 7)}")
    return _tag("p", "\n".join(map(_text, handout.puzzle.plaintext(handout.key).expandtabs().split("\n"))))


def _table(cells: list[list[str]], letters: Letters, labels: Letters) -> str:
    def cell(symbol: str) -> str:
        if symbol == BLOCK:
            return _tag("td", "", "block")
        return _tag("td", _written(letters.get(symbol, ""), labels.get(symbol, "")))

    return _tag("table", (_tag("tr", map(cell, row)) for row in cells))


def _written(letter: str, symbol: str) -> str:
    return _tag("b", _text(letter)) + _tag("small", _text(symbol))


def _capitals(letters: Letters, alphabet: str) -> Letters:
    dotted = {"i": "İ"} if "ı" in alphabet else {}
    return {symbol: dotted.get(letter) or in_case_of("A", letter) for symbol, letter in letters.items()}


def _text(text: str) -> str:
    return escape(printable(text))


def _tag(name: str, html: Iterable[str], classes: str = "") -> str:
    attribute = f' class="{classes}"' if classes else ""
    return f"<{name}{attribute}>{''.join(html)}</{name}>"
