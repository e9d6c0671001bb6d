"""Generated input that is valid gets the right result. `test_any_input` would pass if all were refused."""

import gzip
import json
from itertools import combinations
from string import ascii_lowercase

from hypothesis import given, settings
from hypothesis import strategies as st
from slow_solvers import blind_chance, place

from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.formats.files import unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query.blind.rules import GameValues, read_game_values
from letterbase.query.sets.filters import Shape

LIST_FORMS = {
    "lines": "\n".join,
    "capitals": lambda words: "\n".join(map(str.upper, words)),
    "numbered": lambda words: "".join(f"{number}. {word}\n" for number, word in enumerate(words, 1)),
    "csv": lambda words: "uses,word\n" + "".join(f"{len(word)},{word}\n" for word in words),
    "tsv": lambda words: "".join(f'"{word}"\t{len(word)}\n' for word in words),
    "one line": ", ".join,
    "json": json.dumps,
    "json records": lambda words: json.dumps([{"word": word, "uses": 1} for word in words]),
}
SYMBOLS = {
    "numbers": [str(number) for number in range(1, 9)],
    "names": ["sun", "moon", "star", "bell", "club", "bar", "fig", "key"],
    "emoji": list("🍒🍋🔔💎🍀🎲🍇🧲"),
}

line_ends = st.sampled_from(["\n", "\r\n", "\r"])
word_lists = st.lists(st.text("abefhxyzéñ", min_size=2, max_size=9), min_size=3, max_size=15, unique=True)
symbol_rows = st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=6), min_size=3, max_size=8)


@settings(max_examples=300)
@given(
    word_lists,
    st.sampled_from(list(LIST_FORMS)),
    line_ends,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([bytes, gzip.compress]),
)
def test_a_word_list_gives_its_words(words, form, line_end, encoding, pack):
    data = pack(LIST_FORMS[form](words).replace("\n", line_end).encode(encoding))
    found = read_word_list(unpack(data, "list.txt", 10**6), ListOptions(language="none"), len)
    assert (sorted(found.words), found.words.repeats) == (sorted(words), 0)


@settings(max_examples=200)
@given(symbol_rows, st.sampled_from(list(SYMBOLS)), st.sampled_from([" ", ",", ";", "\t"]), line_ends)
def test_rows_give_their_symbols(rows, symbols, between, line_end):
    expected = [tuple(SYMBOLS[symbols][symbol] for symbol in row) for row in rows]
    puzzle = parse_puzzle(line_end.join(map(between.join, expected)))
    assert (puzzle.kind, puzzle.rows) == ("rows", expected)


@settings(max_examples=100)
@given(st.lists(st.integers(1, 26).map(str), min_size=8, max_size=8), st.sampled_from("0.#x"), line_ends)
def test_a_grid_gives_its_words_across_and_down(cells, block, line_end):
    a, b, c, d, e, f, g, h = cells
    puzzle = parse_puzzle(line_end.join([f"{a},{b},{c}", f"{d},{block},{e}", f"{f},{g},{h}"]))
    assert (puzzle.kind, puzzle.rows) == ("grid", [(a, b, c), (f, g, h), (a, d, f), (c, e, h)])


@settings(max_examples=100)
@given(
    st.lists(st.text(ascii_lowercase, min_size=1, max_size=9), min_size=2), st.sampled_from([" ", ", ", "; "])
)
def test_a_text_gives_its_words(words, between):
    puzzle = parse_puzzle(text := between.join(words).capitalize() + ".")
    assert (puzzle.kind, puzzle.rows, puzzle.ciphertext) == ("text", list(map(tuple, words)), text)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=7), st.sampled_from([",", " , "]))
def test_a_shape_gives_its_lengths(lengths, between):
    assert Shape.parse(between.join(map(str, lengths))).lengths == tuple(sorted(lengths))
    assert Shape.parse(f"{len(lengths)}x{lengths[0]}").lengths == (lengths[0],) * len(lengths)


@given(st.integers(0, 10**9), st.integers(1, 10**4), st.permutations("abcäß"))
def test_game_values_give_their_order(first, count, letters):
    assert read_game_values(f"{first}-{first + count - 1}") == GameValues(None, first, count)
    assert read_game_values("".join(letters).replace("a", "A")) == GameValues("".join(letters), None, 5)


@settings(max_examples=30)
@given(
    st.sampled_from(list(combinations(range(5), 2))),
    st.lists(st.integers(0, 25), min_size=3, max_size=3, unique=True),
    st.sampled_from(["", ",", " , "]),
    st.sampled_from([str.lower, str.upper]),
)
def test_a_board_gives_its_odds_and_its_moves_their_review(kb, slots, values, between, case):
    *placed, draw = values
    board = place(place((None,) * 5, slots[0], placed[0]), slots[1], placed[1])
    text = between.join("_" if value is None else ascii_lowercase[value] for value in board)
    ranking = kb.blind.rank(case(text), case(ascii_lowercase[draw]))
    assert {row.slot - 1: row.win_probability for row in ranking} == {
        slot: float(blind_chance(place(board, slot, draw), 26)) for slot in range(5) if slot not in slots
    }
    moves = [f"{ascii_lowercase[value]}:{slot + 1}" for value, slot in zip(placed, slots, strict=True)]
    last = kb.blind.review(case((between or " ").join(moves)))[-1]
    assert last.odds_after == float(blind_chance(board, 26))
