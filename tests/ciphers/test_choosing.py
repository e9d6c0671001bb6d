"""Readers propose, and the solver decides: any symbols, in any form, under any title."""

import base64
import json
import random
import string
import textwrap

import pytest
from support import REFERENCE, SLOT_MACHINE, SLOT_MACHINE_ANSWERS, needs_reference

from letterbase.builders import read_puzzle, save_cipher
from letterbase.formats.ciphers.reading import parse_puzzle, puzzle_lines
from letterbase.query import InputError, KnowledgeBase

TEXT = "the farmer walked down to the river every morning and counted his sheep before the village was awake"
LETTERS = string.ascii_lowercase
ALPHABETS = {
    "letters": LETTERS,
    "marks": "0123456789;:.*()?!%$@^<>=‡",
    "mixed": "abcdefghijklmnop12345678@$",
    "emoji": ["❤️", "7️⃣", "🇸🇪", *map(chr, range(0x1F345, 0x1F345 + 23))],
}
TITLES = [
    "",
    "Cryptoquote\n",
    "Puzzle 12\n\n",
    "QXZV KWPJ\n",
    "Wkh Sxccoh!\n\n",
    "Prize puzzle.\n2027-01-04\n",
]


def enciphered(text, symbols, seed=1):
    symbols = random.Random(seed).sample(list(symbols), 26)
    return text.translate(dict(zip(map(ord, LETTERS), symbols, strict=True)))


def repeats(rows):
    places = {}
    return [[places.setdefault(symbol, len(places)) for symbol in row] for row in rows]


def readings(text):
    puzzle = parse_puzzle(text)
    return [puzzle, *puzzle.other_readings]


def best(kb, text, **options):
    return kb.ciphers.solve(text, **options).solutions[0].plaintext


@pytest.mark.parametrize("seed", range(4))
def test_prose_in_any_symbols_under_any_title_is_among_the_readings(seed):
    chance = random.Random(seed)
    for _ in range(40):
        words, width = chance.sample(TEXT.split(), 18), chance.choice([45, 200])
        is_spaced = chance.random() < 0.5
        plain = textwrap.fill((" " if is_spaced else "").join(words), width)
        text = chance.choice(TITLES) + enciphered(
            plain, chance.choice([*ALPHABETS.values()]), chance.random()
        )
        run = "".join(words)
        expected = repeats(words if is_spaced else textwrap.wrap(run, 5))
        assert expected in [repeats(each.rows) for each in readings(text)], text


@pytest.mark.parametrize("seed", range(4))
def test_rows_in_any_form_with_any_title_numbering_and_givens_read_back_the_same(seed):
    chance = random.Random(seed)
    for _ in range(60):
        numbers = dict(zip(LETTERS, map(str, chance.sample(range(1, 27), 26)), strict=True))
        rows = [tuple(map(numbers.get, word)) for word in chance.sample(TEXT.split(), 8)]
        between = chance.choice([" ", ",", ";", "\t", "-", "."])
        label = chance.choice(["", "{}. ", "{}) ", "Row {}: ", *["{}" + between] * (between not in "-.")])
        body = "\n".join(label.format(place) + between.join(row) for place, row in enumerate(rows, 1))
        given = chance.choice(["", "{} m", "{}=m", "Hint: {} = m", "m = {}", "{},m"]).format(rows[0][0])
        text = chance.choice(TITLES[:5]) + "\n".join(chance.sample([body, given], 2))
        [only] = readings(text)
        assert (only.rows, only.givens) == (rows, {rows[0][0]: "m"} if given else {}), text


@pytest.mark.parametrize("text", [enciphered(TEXT, LETTERS) + ".", SLOT_MACHINE, "1 2 3\n4 . 5\n6 7 8"])
def test_a_plain_puzzle_has_one_reading(text):
    assert len(readings(text)) == 1


@pytest.mark.parametrize(
    "layout",
    [*(title + "{}" for title in TITLES[1:]), "Daily puzzle: {}", "{}\nThe answer is on the next page."],
)
def test_what_stands_around_a_text_never_changes_the_answer(kb, layout):
    result = kb.ciphers.solve(layout.format(enciphered(TEXT, LETTERS)))
    assert (result.solutions[0].plaintext, result.notes[0][:8]) == (TEXT, "Left out")


@pytest.mark.parametrize("strict", [False, True])
def test_no_reading_wins_by_dropping_a_line_of_the_cipher(kb, strict):
    text = f"dear john,\n\n{TEXT}.\nkowalczyk"
    assert best(kb, enciphered(text, LETTERS), strict=strict) == text


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("t", "#").replace("e", "@"),
        TEXT.replace("e", ";"),
        " ".join(",".join(str(LETTERS.index(letter)) for letter in word) for word in TEXT.split()),
        " / ".join(" ".join(str(LETTERS.index(letter)) for letter in word) for word in TEXT.split()) + ".",
    ],
)
def test_a_mark_may_be_a_symbol_or_what_parts_them(text):
    assert repeats(TEXT.split()) in [repeats(each.rows) for each in readings(text)]


def test_a_title_above_names_is_left_out(kb):
    assert best(kb, f"Star puzzle\n{SLOT_MACHINE}") == SLOT_MACHINE_ANSWERS[0]


def test_a_pair_above_letters_may_be_a_given(kb):
    result = kb.ciphers.solve(f"{enciphered('w', LETTERS)} w\n{enciphered(TEXT, LETTERS)}")
    assert (result.solutions[0].plaintext, list(result.givens.values())) == (TEXT, ["w"])


@pytest.mark.thorough  # It solves three puzzles, and writes the file for each.
def test_any_symbols_are_solved_saved_and_verified(kb, small):
    numbers = [f"{number:02}." for number in range(1, 27)]
    prose = TEXT.replace("morning", "morning,") + "."
    puzzles = [
        (enciphered(TEXT.replace(" ", ""), ALPHABETS["marks"]), TEXT),
        (enciphered(prose, ALPHABETS["emoji"]), prose),
        (enciphered(prose, numbers).replace(". ", " ").replace(".,", ",")[:-1], prose),
    ]
    for number, (text, plaintext) in enumerate(puzzles):
        result = kb.ciphers.solve(text)
        assert result.solutions[0].plaintext == plaintext
        save_cipher(result, str(number), path=small)
    with KnowledgeBase(small) as saved:
        assert not any(check.failures for check in saved.verify())


def test_a_reading_that_explains_little_is_refused_or_replaced():
    text = "(!1>%*^11?12>5;(!1%9<!(!>;=1!9*!9==6"
    with pytest.raises(InputError, match=r"was not understood .* name its kind"):
        parse_puzzle(text, "rows")
    assert sum(map(len, parse_puzzle(text).rows)) == len(text)


def test_a_number_on_its_own_line_is_no_puzzle():
    assert puzzle_lines("1.\nab c\n\nPuzzle 2\n-----\n‡†( *)") == [(2, "ab c"), (6, "‡†( *)")]


def jpz(hint, encoding):
    cells = f'<cell x="1" y="1" number="1" hint="true" {hint}/><cell x="2" y="1" number="2"/>'
    return f'<?xml version="1.0" encoding="{encoding}"?><c><grid>{cells}</grid></c>'.encode(encoding)


@pytest.mark.parametrize("encoding", ["ISO-8859-2", "UTF-8", "UTF-16"])
def test_a_jpz_is_read_as_it_declares_and_a_hint_is_its_solution(kb, encoding):
    file = base64.b64encode(jpz('solution="Ł" solve-state="Z"', encoding)).decode()
    assert kb.ciphers.read_file(file).givens == {"1": "Ł"}


def test_a_hint_is_folded_by_the_language(kb, tmp_path):
    (path := tmp_path / "a.jpz").write_bytes(jpz('solution="I"', "UTF-8"))
    givens = [kb.ciphers.solve(read_puzzle(path), language=code).givens for code in ("en", "tr")]
    assert givens == [{"1": "i"}, {"1": "ı"}]


def test_an_ipuz_follows_its_own_empty_and_kind():
    ipuz = {"kind": ["http://ipuz.org/crossword#1"], "empty": ":", "puzzle": [[{"cell": 1, "value": ":"}, 2]]}
    assert parse_puzzle(json.dumps(ipuz)).givens == {}
    with pytest.raises(InputError, match="kind 'sudoku'"):
        parse_puzzle(json.dumps(ipuz | {"kind": ["http://ipuz.org/sudoku#1"]}))


@needs_reference
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("title_above", "Our neighbour found the way to the old mill before it got dark."),
        ("givens_as_pairs", "jackdaw quiver sphinx blazing family mixture project wharf boxing vodka"),
        ("givens_as_pairs_short", "mammal banana balloon normal lemon salmon remember"),
        ("numbers_with_dots", "the baker opened her shop before sunrise, and the smell of warm bread"),
        ("marks_one_line", "the old keeper of the lighthouse hid his savings under the third stone"),
        ("marks_wrapped", "the old keeper of the lighthouse hid his savings under the third stone"),
    ],
)
def test_the_reference_files_are_read_rightly(kb, name, start):
    assert best(kb, read_puzzle(REFERENCE / f"faults/{name}.txt")).startswith(start)


@pytest.mark.parametrize("start", ["#1 ", "#", "// "])
def test_a_text_that_starts_like_a_comment_is_read(start):
    text = f"{start}{enciphered(TEXT, LETTERS)}.\nClue: x=t"
    assert repeats(parse_puzzle(text).rows) == repeats(TEXT.split())


def test_a_tag_is_part_of_prose_but_a_comment_in_a_table():
    assert len(parse_puzzle("#1 Xyz qrx,\n# a note\nabc dea.").rows) == 4
    assert len(parse_puzzle("#1 first\n1 2 3\n#2 second\n3 2 1").rows) == 2


def test_lines_numbered_with_a_hash_are_puzzles():
    assert puzzle_lines("# a week\n#1 Xyz qrx.\n#2\nAbc dea.") == [(2, "#1 Xyz qrx."), (4, "Abc dea.")]
    assert puzzle_lines("# a week\n#1 Xyz qrx.") == [(2, "#1 Xyz qrx.")]


@pytest.mark.parametrize("label", ["Monday", "Day 1"])
def test_a_day_before_a_text_is_not_deciphered(kb, label):
    assert best(kb, f"{label}: {enciphered(TEXT, LETTERS)}.") == f"{TEXT}."


@pytest.mark.parametrize(
    ("word", "number", "inside", "between"),
    [
        ("{}", "{}", " ", " | "),
        ("{}", "{}", " ", ", "),
        ("{}", "{}", " ", "/"),
        ("{}", "{}", " ", "  "),
        ("{}", "{}", " ", "-"),
        ("{}", "{}", ":", " "),
        ("{}", "{}", "/", " "),
        ("{}", "{}", "/", "\n"),
        ("{}", "{}", ".", "-"),
        ("({})", "{}", " ", " "),
        ("{}", "{:02}", "", " "),
    ],
)
def test_words_of_numbers_are_parted_in_many_ways(word, number, inside, between):
    words = [inside.join(number.format(ord(each) - 96) for each in plain) for plain in TEXT.split()]
    text = "\n".join(between.join(map(word.format, line)) for line in (words[:15], words[15:]))
    assert repeats(parse_puzzle(text).rows) == repeats(TEXT.split())


@pytest.mark.parametrize("text", ["1 2/3/4 5/6 1 2", "1 2,3,4 5,6 1 2", "7. 1-2 3 4-5 6-1-2"])
def test_a_short_word_or_the_puzzles_number_does_not_change_what_joins_numbers(text):
    assert parse_puzzle(text).rows == [("1", "2"), ("3",), ("4", "5"), ("6", "1", "2")]


@pytest.mark.parametrize(
    "layout", ["Wed - {}", "Ciphertext: {}", "[Easy] {}", "Q1: {}", "{} - Mark Twain", "{} (Mark Twain)"]
)
def test_a_label_or_a_credit_on_the_line_is_left_out(kb, layout):
    assert best(kb, layout.format(enciphered(TEXT, LETTERS).upper())) == TEXT.upper()


def test_a_label_and_a_credit_that_are_enciphered_stay(kb):
    text = f"psst: {TEXT} - mark twain"
    assert best(kb, enciphered(text, LETTERS).upper()) == text.upper()


@pytest.mark.parametrize("clue", ["{symbol} = v", "v = {symbol}"])
def test_a_clue_may_name_the_plain_letter_first(kb, clue):
    symbol = enciphered("v", LETTERS)
    result = kb.ciphers.solve(f"Cryptoquip\n{enciphered(TEXT, LETTERS)}\nClue: {clue.format(symbol=symbol)}")
    assert (result.solutions[0].plaintext, result.givens) == (TEXT, {symbol: "v"})
