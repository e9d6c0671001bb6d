"""Puzzles as people save them."""

import json

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from support import REFERENCE, SLOT_MACHINE, SLOT_MACHINE_ROWS, needs_reference, zipped

from letterbase.builders import read_puzzle
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.query import InputError

NAMES = list(dict.fromkeys(SLOT_MACHINE.split()))
EMOJI = ["♣️", "#️⃣", "🇸🇪", "7️⃣", "👩‍👩‍👧", "👍🏽", "👍", "❤️", "🧲", "🍫", "🔔", "💲", "🇸🇮"]
GRID = [[1, 2, 3], [4, 0, 5], [6, 7, 8]]
GRID_WORDS = [("1", "2", "3"), ("6", "7", "8"), ("1", "4", "6"), ("3", "5", "8")]


def written(symbols, between=" ", end="\n"):
    return "".join(
        between.join(str(symbols[NAMES.index(name)]) for name in row) + end for row in SLOT_MACHINE_ROWS
    )


def numbered(text, label):
    return "\n".join(label.format(number) + line for number, line in enumerate(text.splitlines(), 1))


def structure(rows):
    symbols = list(dict.fromkeys(symbol for row in rows for symbol in row))
    return [[symbols.index(symbol) for symbol in row] for row in rows]


SAME_ROWS = {
    "names": SLOT_MACHINE,
    "any case": SLOT_MACHINE.replace("club", "CLUB", 3),
    "title": "The slot machine\n\n" + SLOT_MACHINE,
    "names with spaces": written([f"red {name}" for name in NAMES], "\t"),
    "spreadsheet": "\ufeff" + written([name.title() for name in NAMES], ";", ";;\r\n"),
    "spreadsheet with headings": "My puzzle,,,,\n,,,,\ns1,s2,s3,s4,s5\n" + written(NAMES, ","),
    "one-word title": "Symbols,,,,\n" + written(NAMES, ","),
    "code fence": f"```text\n{SLOT_MACHINE}```",
    "numbers": "# a word a line\n\n" + written(range(1, 14)),
    "numbers under a title": "Puzzle of the week\n" + written(range(1, 14), ", "),
    "numbers from zero": written(range(13)),
    "padded numbers": written(range(1, 14)).replace("1 2", "０1 2.0e+00"),
    "dashed numbers": written(range(1, 14), "-", " "),
    "dashed numbers in sentences": written(range(1, 14), "-", ", ") + "!",
    "numbers with wide gaps": written(range(1, 14), " ", "   "),
    "emoji on one line": written(EMOJI, "", " "),
    "numbered lines": numbered(SLOT_MACHINE, "{}) "),
    "numbered emoji": numbered(written(EMOJI, ""), "{}. "),
    "numbered numbers": numbered(written(range(1, 14)), "Row {}: "),
    "index column": "Row,S1,S2,S3,S4,S5\n" + numbered(written(NAMES, ","), "{},"),
    "index column beside numbers": "Row,A,B,C,D,E\n" + numbered(written(range(1, 14), ","), "{},"),
    "wrapped cells": written([f'"red\n{name}"' for name in NAMES], ","),
    "letters": written("abcdefghijklm", ""),
    "spaced letters": written("abcdefghijklm"),
    "emoji": written(EMOJI, "").replace("♣️", "♣", 2),
    "spaced emoji": written(EMOJI),
    "json": json.dumps(SLOT_MACHINE_ROWS, indent=2),
    "python": repr(SLOT_MACHINE_ROWS),
    "ruby": " ".join(f"[:{', :'.join(row)}]" for row in SLOT_MACHINE_ROWS),
}


@pytest.mark.parametrize("form", SAME_ROWS)
def test_each_form_gives_the_same_rows(form):
    puzzle = parse_puzzle(SAME_ROWS[form])
    assert (puzzle.kind, structure(puzzle.rows)) == ("rows", structure(SLOT_MACHINE_ROWS))


def test_rows_of_different_lengths_are_no_grid():
    assert parse_puzzle("1,2,3,,\n3,2,,,\n1,2,3,4,4").rows == [
        ("1", "2", "3"),
        ("3", "2"),
        ("1", "2", "3", "4", "4"),
    ]


@pytest.mark.parametrize("block", ["0", "x", "X", "#", "-", ".", "*", "■", "", "-1", "##", "⬛"])
@pytest.mark.parametrize("between", [",", "\t", ";", "  "])
def test_each_form_gives_the_same_grid(block, between):
    block = block or ("" if between != "  " else "0")
    text = "\n".join(between.join(str(cell or block) for cell in [0, *row]) for row in GRID)
    puzzle = parse_puzzle(text)
    assert (puzzle.kind, puzzle.rows, puzzle.ciphertext) == ("grid", GRID_WORDS, "1 2 3\n4 . 5\n6 7 8")


def test_a_ragged_grid_names_its_row():
    with pytest.raises(InputError, match="line 3 has 2 cells"):
        parse_puzzle("1 2 3\n4 . 5\n6 7\n8 . 9")


def test_a_spoiled_cell_is_named():
    with pytest.raises(InputError, match="'nan' in line 1"):
        parse_puzzle("NaN,2,3,4\n4,0,5,0\n6,7,8,9\n1,0,2,0")


def test_a_grid_with_something_odd_is_not_taken_for_another_kind():
    with pytest.raises(InputError, match="neither a number"):
        parse_puzzle("C,A,3\n4,#,5\n6,7,8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#DIV/0!,2,3\n4,#,5\n6,7,8", "Line 1 has the spreadsheet error #DIV/0!"),
        ("1 2 3\n#N/A 5 6", "Line 2 has the spreadsheet error #N/A"),
        ('sun;moon\nmoon;"#REF!"', "Line 2 has the spreadsheet error #REF!"),
        ("1,2,3\n4,#,5\n#,nan,8", "'nan' in line 3 is neither"),
    ],
)
def test_a_row_with_a_broken_cell_is_not_dropped_as_a_comment(text, message):
    with pytest.raises(InputError, match=message):
        parse_puzzle(text)


@pytest.mark.parametrize("symbols", [("7", "8", "9"), ("sun", "moon", "star")])
@pytest.mark.parametrize(
    "table",
    [
        "#,first,second,third\n1,{0},{1},{2}\n2,{2},{1},{1}\n3,{0},{0},{2}",
        "{0}\t{1}\t{2}\n#\ta note\t\n{2}\t{1}\t{1}\n{0}\t{0}\t{2}",
    ],
)
def test_a_line_of_a_table_that_starts_with_a_hash_is_a_header_or_a_comment(table, symbols):
    a, b, c = symbols
    assert parse_puzzle(table.format(*symbols)).rows == [(a, b, c), (c, b, b), (a, a, c)]


def test_full_width_letters_are_the_same_symbol():
    assert parse_puzzle("sun;moon\nＭｏｏｎ;sun").rows == [("sun", "moon"), ("moon", "sun")]


def test_a_stray_full_stop_does_not_make_a_table_a_text():
    assert parse_puzzle("sun;moon;sun\nmoon;sun.;star").kind == "rows"


def test_the_other_fields_of_a_json_object_are_named():
    [note] = parse_puzzle('{"rows": [[1, 2, 1], [2, 3]], "givens": {"1": "e"}}').notes
    assert note.startswith("Left out the fields 'givens'.")


def test_a_json_number_that_is_no_number_is_no_symbol():
    with pytest.raises(InputError, match="Row 2 of"):
        parse_puzzle("[[1, 2], [NaN, 1]]")


def from_workbook(folder, rows, black=None, corner=(1, 1)):
    """A 0 is an empty cell. With `black`, it is that value on a black fill."""
    book = openpyxl.Workbook()
    for y, row in enumerate(rows, corner[0]):
        for x, value in enumerate(row, corner[1]):
            cell = book.active.cell(y, x, value or None)
            if value == 0 and black is not None:
                cell.value, cell.fill = black, PatternFill("solid", fgColor="FF000000")
    book.save(folder / "puzzle.xlsx")
    return read_puzzle(folder / "puzzle.xlsx")


@pytest.mark.parametrize("corner", [(1, 1), (3, 2)])
@pytest.mark.parametrize("black", [None, "", 0, "#"])
def test_a_workbook_gives_the_same_grid(tmp_path, black, corner):
    assert from_workbook(tmp_path, GRID, black, corner).ciphertext == "1 2 3\n4 . 5\n6 7 8"


def test_black_cells_at_the_edge_make_a_grid_and_empty_ones_do_not(tmp_path):
    cells = [[1, 2, 3], [4, 5, 0], [6, 7, 8]]
    assert from_workbook(tmp_path, cells, black="").ciphertext == "1 2 3\n4 5 .\n6 7 8"
    assert from_workbook(tmp_path, cells).rows == [("1", "2", "3"), ("4", "5"), ("6", "7", "8")]


def test_a_workbook_s_title_and_key_boxes_are_left_out(tmp_path):
    puzzle = from_workbook(tmp_path, [["Codeword 12"], [], *GRID, [], range(1, 14), [], range(14, 27)], "")
    assert (puzzle.kind, puzzle.rows) == ("grid", GRID_WORDS)
    assert puzzle.notes == (
        "Left out the heading 'codeword 12'.",
        "Left out the numbers 1 to 26 below the grid.",
    )


@pytest.mark.parametrize("corner", [(1, 1), (3, 2)])
@pytest.mark.parametrize("symbols", [NAMES, EMOJI, range(1, 14), list(map(float, range(1, 14)))])
def test_a_workbook_gives_the_same_rows(tmp_path, symbols, corner):
    rows = [[symbols[NAMES.index(name)] for name in row] for row in SLOT_MACHINE_ROWS]
    puzzle = from_workbook(tmp_path, rows, corner=corner)
    assert (puzzle.kind, structure(puzzle.rows)) == ("rows", structure(SLOT_MACHINE_ROWS))


def jpz(extra=None):
    cells = [
        f'<cell x="{x}" y="{y}" '
        + (f'number="{n}" solution="Q" {(extra or {}).get(n, "")}/>' if n else 'type="block"/>')
        for y, row in enumerate(GRID, 1)
        for x, n in enumerate(row, 1)
    ]
    return f'<?xml version="1.0" encoding="UTF-8"?><c xmlns="urn:x"><grid>{"".join(cells)}</grid></c>'


def test_a_jpz_gives_its_hints_and_never_its_solution(tmp_path):
    (tmp_path / "a.jpz").write_bytes(zipped(puzzle=jpz({5: 'hint="true"'})))
    puzzle = read_puzzle(tmp_path / "a.jpz")
    assert (puzzle.rows, puzzle.givens) == (GRID_WORDS, {"5": "Q"})
    assert parse_puzzle(jpz({2: 'left-bar="true"'})).rows[0] == ("2", "3")


@needs_reference
def test_the_reference_jpz_equals_its_csv():
    from_xml, from_csv = (
        read_puzzle(REFERENCE / f"ciphers/codewords/grid-kaidoku.{end}") for end in ("jpz", "csv")
    )
    assert from_xml == from_csv


def test_prose_is_split_into_words():
    puzzle = parse_puzzle("“Ab’c de-fg,” ‘hi’ jk-\nlm 42 no's.")
    assert puzzle.kind == "text"
    assert ["".join(row) for row in puzzle.rows] == ["ab'c", "de", "fg", "hi", "jklm", "no's"]
    assert puzzle.pattern(puzzle.rows[0]) == "AB'C"


@pytest.mark.parametrize(
    "text",
    [
        "abc de fgh ij",
        "abc de fgh\nij klm, no p",
        "abc, de fgh, ij",
        "abc, abc, abc",
        "abc de;\nfgh ij; k lm",
    ],
)
def test_prose_needs_no_full_stop(text):
    assert parse_puzzle(text).kind == "text"


@pytest.mark.parametrize(
    "text", ["abcdefghij" * 6, "abcde fghij klmno pqrst uvwxy zabcd efghi jk", "abcdefghij" * 30]
)
def test_text_without_word_spaces_is_recognised(text):
    assert parse_puzzle(text).kind == "unspaced"
