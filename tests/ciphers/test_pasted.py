"""Puzzles with what was around them where they were copied."""

import json

import pytest
from support import REFERENCE, needs_reference

from letterbase.builders import read_puzzle, solve_cipher
from letterbase.formats.ciphers.reading import parse_puzzle, puzzle_lines
from letterbase.query import InputError

TEXT = "XQZ ABX'C DEFG, HIX QZ."
KETTLE = (
    "the kettle on the stove was singing, and the children ran in from the garden to see what was for tea"
)


@pytest.mark.parametrize(
    "clue",
    [
        "x=g",
        "Clue: X equals G",
        "Today's Cryptoquip Clue: X equals G.",
        "(Hint: X = G)",
        "'X' stands for 'G'",
    ],
)
@pytest.mark.parametrize("layout", ["{clue}\n{text}", "{text}\r\n\r\n{clue}\r\n"])
def test_a_clue_line_is_a_given(clue, layout):
    puzzle = parse_puzzle(layout.format(clue=clue, text=TEXT))
    assert (puzzle.ciphertext, puzzle.givens["x"].lower(), len(puzzle.givens)) == (TEXT, "g", 1)
    assert "clue" in puzzle.notes[0]


@pytest.mark.parametrize(
    ("text", "givens"),
    [
        (f"{TEXT} Clue: X equals G", {"x": "G"}),
        (f"{TEXT} (X=G)", {"x": "G"}),
        ("Given letters: 1 is C and 2 is A\n1 2 3\n3 2", {"1": "C", "2": "A"}),
        (f"Clues: x=g, q=h and z=i\n{TEXT}", {"x": "g", "q": "h", "z": "i"}),
        ("1 2 3\n4 # 5\n6 7 8\n\n1=C\n2=A", {"1": "C", "2": "A"}),
        ("sun moon sun\nmoon sun sun\nGiven: sun=e", {"sun": "e"}),
    ],
)
def test_any_kind_may_have_several_clues(text, givens):
    assert parse_puzzle(text).givens == givens


@pytest.mark.parametrize("line", ["___ ___'_ ____, ___ __.", " ".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ")])
def test_a_worksheets_blanks_and_alphabet_are_no_symbols(line):
    assert parse_puzzle(f"{TEXT}\n{line}").ciphertext == TEXT


def test_clues_that_clash_are_refused():
    with pytest.raises(InputError, match="two letters"):
        parse_puzzle(f"x=g\n{TEXT}\nx=h")


def test_each_line_keeps_its_clue():
    assert puzzle_lines("ab c\na=b\nde f") == [(1, "ab c\na=b"), (3, "de f")]
    assert puzzle_lines("a=b\nab c\nd=e\nde f") == [(2, "ab c\na=b"), (4, "de f\nd=e")]


@pytest.mark.parametrize(
    "text", ["X Q Z   A B X ' C   D E F G ,   H I X   Q Z .", "X Q Z  A B X'C  D E F G,  H I X  Q Z."]
)
def test_letters_spaced_out_are_closed_up(text):
    assert parse_puzzle(text) == parse_puzzle(TEXT)


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("ozwmw tu ah vrxlw rtjw zhqw xak ah otqw", "text"),
        ("ozwmw tuahv rxlwr tjwzh qwxak ahotq w", "unspaced"),
    ],
)
def test_a_long_line_of_spaced_out_letters_is_read_by_its_wider_gaps(words, kind):
    puzzle = parse_puzzle(" ".join(words))
    assert (puzzle.kind, puzzle.rows) == (kind, parse_puzzle(words).rows)


@pytest.mark.parametrize("text", ["Xqz 2ab 1980c defg 3xq.", "Xqz ab c defg hix qz ab xq: def{Q1Z_4B3}"])
def test_a_few_digits_are_no_letters(text):
    assert all(map(str.isalpha, parse_puzzle(text).symbols))


@pytest.mark.parametrize(
    "code",
    [
        "rows = [\n  [1, 2, 3],  # the first\n  [3, 2],\n]",
        "[[1, 2, 3,], [3, 2],]",
        "const rows: number[][] = [[1, 2, 3], // first\n [3, 2]];",
        "int[][] rows = {{1, 2, 3}, {3, 2}};",
        "rows = np.array([(01, 02, 03), (3, 2)])",
        "ROWS = ['1 2 3', '3 2']",
    ],
)
def test_rows_are_read_from_source_code(code):
    assert parse_puzzle(code).rows == [("1", "2", "3"), ("3", "2")]


def ipuz(*rows):
    return json.dumps({"version": "http://ipuz.org/v2", "puzzle": rows, "solution": [["Q"] * 3] * 3})


def test_an_ipuz_gives_its_hints_and_bars():
    grid = ipuz(
        [1, {"cell": 2, "style": {"barred": "L"}}, 3], [4, "#", {"cell": "5", "value": "E"}], [6, 7, None]
    )
    puzzle = parse_puzzle(f"ipuz({grid})")
    assert (puzzle.kind, puzzle.rows[0], puzzle.givens) == ("grid", ("2", "3"), {"5": "E"})


def test_an_ordinary_crossword_is_no_codeword():
    with pytest.raises(InputError, match="row 1, column 2 has no number"):
        parse_puzzle(ipuz([1, 0], [2, 0]))


@needs_reference
@pytest.mark.parametrize(
    ("names", "plaintext"),
    [
        ("clue_equals_sign.txt clue_sentence.txt", "our old dog sat on the pile near the shed all night"),
        ("digits_for_letters.txt", KETTLE),
        ("grid_assigned.txt coded.ipuz", "plant stone acted pasta about trend"),
        (
            "rows_assigned.txt rows_trailing_comma.txt",
            "little garden window letter summer bottle yellow rabbit dinner market silver",
        ),
    ],
)
def test_the_reference_faults_are_mended(kb, names, plaintext):
    for name in names.split():
        # In the rows nothing tells `yellow` from `fellow`.
        best = solve_cipher(kb, read_puzzle(REFERENCE / "faults" / name)).solutions[: 1 + ("rows" in name)]
        assert plaintext.split() in [row.plaintext.lower().rstrip(".").split() for row in best]
