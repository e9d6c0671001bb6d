"""An Excel workbook as tab-separated text, which every reader of tables takes."""

import io
import warnings
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import examples, printable, quoted

_BLACK_CELL = "■"
_BLACK_THEME = 1
_BLACK_INDEXES = (0, 8, 64)
# Empty cells take no room in the file, so each cell counts as this much.
_BYTES_A_CELL = 10


def sheet_text(data: bytes, name: str, most_bytes: int) -> tuple[str, str, tuple[str, ...]]:
    """The selected sheet, or else the first with anything in it; its name in messages; a note on others."""
    try:
        # openpyxl warns of each feature that it could not write back.
        with warnings.catch_warnings(action="ignore"):
            book = _Workbook(data, name, most_bytes)
            titles = [title for title in book.titles() if any(map(any, book.rows(title)))]
            if not titles:
                raise InputError(f"{name} is empty, or is saved as Strict Open XML, which is not read.")
            text = _table_text(list(book.rows(titles[0])), name, most_bytes)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own: a broken part raises whatever it trips.
        raise InputError(
            f"{name} is a damaged workbook ({printable(str(error))}). Save it again, or as CSV."
        ) from error
    if not titles[1:]:
        return text, name, ()
    note = (
        f"Read the sheet {quoted(titles[0])}, and not {examples(titles[1:])}. "
        "For another, select it and save the workbook."
    )
    return text, f"{name} (sheet {quoted(titles[0])})", (note,)


class _Workbook:
    def __init__(self, data: bytes, name: str, most_bytes: int) -> None:
        self._name, self._most_bytes = name, most_bytes
        self._open = partial(openpyxl.load_workbook, io.BytesIO(data), read_only=True, keep_links=False)
        self._book = self._open()
        self._results = cache(self._formula_results)

    def titles(self) -> list[str]:
        """The visible sheets, the selected one first."""
        sheets = sorted(self._book.worksheets, key=lambda sheet: sheet is not self._book.active)
        return [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]

    def rows(self, title: str) -> Iterator[list[str]]:
        """Each row's cells as they are shown, up to its last that shows anything."""
        size = 0
        for row in self._cells(self._book, title):
            texts = [_shown(self._result(cell, title) if cell.data_type == "f" else cell) for cell in row]
            while texts and not texts[-1]:
                texts.pop()
            _check_size(size := size + sum(map(len, texts)), self._name, self._most_bytes)
            yield texts

    def _cells(self, book: Any, title: str) -> Iterator[tuple[Any, ...]]:
        # Some programs record the size of a sheet wrongly.
        book[title].reset_dimensions()
        cells = 0
        for row in book[title].iter_rows():
            _check_size((cells := cells + len(row)) * _BYTES_A_CELL, self._name, self._most_bytes)
            yield row

    def _formula_results(self, title: str) -> dict[str, Any]:
        """A formula that was never calculated has the type of a number, but no value."""
        rows = self._cells(self._open(data_only=True), title)
        return {
            cell.coordinate: cell
            for row in rows
            for cell in row
            if cell.value is not None or cell.data_type != "n"
        }

    def _result(self, formula: Any, title: str) -> Any:
        if formula.coordinate not in self._results(title):
            raise InputError(
                f"The formula in cell {formula.coordinate} of {self._name} has no saved result. "
                "Open the workbook in a spreadsheet, and save it."
            )
        return self._results(title)[formula.coordinate]


def _shown(cell: Any) -> str:
    if isinstance(cell.value, float) and cell.value.is_integer():
        return str(int(cell.value))
    if isinstance(cell.value, bool):
        return str(cell.value).lower()
    text = "" if cell.value is None else unescape(str(cell.value))
    # An emoji is escaped as the two halves of its UTF-16.
    text = " ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())
    return text or (_BLACK_CELL if _is_black(cell.fill) else "")


def _is_black(fill: Any) -> bool:
    if getattr(fill, "patternType", None) != "solid":
        return False
    colour = fill.fgColor
    if colour.type == "rgb":
        return max(bytes.fromhex(colour.rgb[-6:])) < 0x50
    blacks = [_BLACK_THEME] if colour.type == "theme" else _BLACK_INDEXES
    return colour.value in blacks and bool(colour.tint < 0.3)


def _table_text(rows: list[list[str]], name: str, most_bytes: int) -> str:
    while not rows[-1]:
        rows.pop()
    width = max(map(len, rows))
    _check_size(width * len(rows) * _BYTES_A_CELL, name, most_bytes)
    # One column is plain lines, wherever it stands.
    if not any(any(row[: width - 1]) for row in rows):
        return "\n".join(map("".join, rows))
    return "\n".join("\t".join(map(_field, row + [""] * (width - len(row)))) for row in rows)


def _field(text: str) -> str:
    """An empty cell is quoted too, so that a row of them is no blank line, and keeps its place in a grid."""
    return text if text and '"' not in text else '"' + text.replace('"', '""') + '"'


def _check_size(size: int, name: str, most_bytes: int) -> None:
    if size > most_bytes:
        raise LimitError(
            f"The sheet of {name} is past the limit of {most_bytes // _BYTES_A_CELL:,} cells, "
            f"or of {most_bytes / 1e6:g} MB of text. Delete the rows and columns that you do not need."
        )
