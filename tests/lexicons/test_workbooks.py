"""Lists and grids that were saved from a spreadsheet."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from support import SEVEN_WORDS, zipped

from letterbase.builders import read_puzzle
from letterbase.formats.decoding import decode
from letterbase.formats.files import unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError, LimitError


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, old=b"", new=b""):
    """The file, with `old` replaced in its XML where another program would write something else."""
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as archive:
        return zipped(**{name: archive.read(name).replace(old, new) for name in archive.namelist()})


def text_of(data, notes=None):
    return decode(unpack(data, "book.xlsx", 10**6), "cp1252", ([] if notes is None else notes).append)


def words_of(data):
    return sorted(read_word_list(unpack(data, "book.xlsx", 10**6), ListOptions(language="none"), len).words)


@pytest.mark.parametrize(
    "rows",
    [
        [[word] for word in SEVEN_WORDS],
        [["Word"], *([word.upper()] for word in SEVEN_WORDS)],
        [[], *([None, f" {word}\n"] for word in SEVEN_WORDS)],
        [SEVEN_WORDS],
        [["My list"], [], ["No.", "Word", "Clue"], *([1.0, w, 'a "thing"; or,\ntwo'] for w in SEVEN_WORDS)],
    ],
)
def test_a_sheet_gives_its_words(rows):
    assert words_of(saved(workbook(*rows))) == SEVEN_WORDS


def test_cells_are_read_as_they_are_shown():
    assert words_of(saved(workbook([True], [False], ["null"], ["été"]))) == ["false", "null", "true", "été"]
    assert text_of(saved(workbook([3, 2.5, "é"]), b"<v>3</v>", b"<v>3.0</v>")) == "3\t2.5\té"
    assert text_of(saved(workbook(["a"], ["b"]), b'ref="A1:A2"', b'ref="A1"')) == "a\nb"


def test_escapes_are_undone():
    book = workbook(["caf_x00E9__x000D_"], ["a_x0009_b"], ["_xD83C__xDF52_"])
    assert text_of(saved(book)) == "café\na b\n🍒"


def test_one_column_is_plain_lines():
    assert text_of(saved(workbook([], [None, "sun moon"], [None, 'a "b"']))) == '\nsun moon\na "b"'


def test_a_formula_gives_its_saved_result():
    book = workbook([1, "=A1+1"])
    with pytest.raises(InputError, match="cell B1"):
        text_of(saved(book))
    assert text_of(saved(book, b"</f><v />", b"</f><v>2</v>")) == "1\t2"


def test_the_selected_sheet_is_read_and_the_others_are_named():
    book, notes = workbook(["first"]), []
    book.create_sheet("Second").append(["second"])
    book.create_sheet("Empty")
    book.active = 1
    assert text_of(saved(book), notes) == "second"
    assert notes[0].startswith("Read the sheet 'Second', and not 'Sheet'.")
    book.active = 2
    assert text_of(saved(book)) == "first"


def test_a_refusal_names_the_sheet_that_was_read():
    book = workbook([2018])
    book.create_sheet("Words").append(["fjord"])
    with pytest.raises(InputError, match=r"\(sheet 'Sheet'\) has no words"):
        read_word_list(unpack(saved(book), "list.xlsx", 10**6), ListOptions(language="none"), len)


@pytest.mark.parametrize("black", [None, Color("FF000000"), Color(theme=1), Color(indexed=8)], ids=range(4))
def test_a_grid_keeps_its_shape(black, tmp_path):
    rows = [[1, 2, 3, None], [4, None, 5, None], [6, 7, 8, 9], [None] * 4, [1, 2, None, None]]
    book = workbook(*rows)
    for cell in (cell for row in book.active["A1:D5"] for cell in row if black and cell.value is None):
        cell.fill = PatternFill("solid", black)
    (tmp_path / "grid.xlsx").write_bytes(saved(book))
    puzzle = read_puzzle(tmp_path / "grid.xlsx")
    assert (puzzle.kind, list(map("".join, puzzle.rows))) == ("grid", ["123", "6789", "12", "146", "358"])
    assert text_of(saved(book)).count("■") == (9 if black else 0)


def test_what_cannot_be_read_is_refused():
    for data, cause in [
        (saved(workbook()), "is empty"),
        (saved(workbook(["a"]), b"</sheetData>", b""), "damaged workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"old \.xls"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), r"\.ods"),
    ]:
        with pytest.raises(InputError, match=cause):
            text_of(data)
    book = workbook(["a"])
    book.active["XFD9000"] = "far"
    with pytest.raises(LimitError, match="100,000 cells"):
        text_of(saved(book))
