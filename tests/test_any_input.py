"""Whatever a parser is given, it answers or raises one of our errors."""

from collections import Counter
from contextlib import contextmanager

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from letterbase.builders import solve_cipher
from letterbase.db.text import fold, is_letter
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.formats.files import File, unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError
from letterbase.query.blind.rules import read_game_values
from letterbase.query.sets.filters import Shape

PIECES = [
    *"\n\n\n\r\t  ,,;|\"'[]{}:#/-.=_x0127aBßİς’\0\x1b\u0301🍒",
    "word", "cat", "dog", "sep=;", "null", "===", "7\ufe0f\u20e3",
    '<?xml version="1.0"?>', "<a><grid>", '<cell x="1" y="2" number="3"/>', "</grid></a>",
]  # fmt: skip
AFF_PIECES = [
    "\nSFX A", "\nPFX B", "\nSFX A 0 s/AB", "\nAF", "\nFLAG", "\nSET", "\nOCONV", "\nIGNORE", "\nNEEDAFFIX",
    " Y", " 0", " 1", " 2", " A", " y", " [^", " (", "]", " _", " num", " long", " utf-16",
]  # fmt: skip


OUTCOMES = Counter()


@contextmanager
def answered_or_refused():
    try:
        yield
    except InputError:
        OUTCOMES["refused"] += 1
    else:
        OUTCOMES["answered"] += 1


@pytest.fixture(autouse=True)
def both_outcomes():
    """What a test asserts holds only of what is answered, so refusing everything must not pass."""
    OUTCOMES.clear()
    yield
    assert min(OUTCOMES["answered"], OUTCOMES["refused"]) >= 3, OUTCOMES


def pieced(pieces):
    return st.lists(st.sampled_from(pieces), max_size=30).map("".join)


texts = pieced(PIECES) | st.text(max_size=20)
saved = st.builds(
    str.encode, texts, st.sampled_from(["utf-8", "utf-16", "utf-16-le", "cp1252"]), st.just("replace")
)


@settings(max_examples=100)
@given(
    st.sampled_from(["_____", "_c__Z", "Z_c__"]) | st.text("____abZ,1 ", min_size=4, max_size=6) | texts,
    st.sampled_from("amM") | texts,
)
@example("_____", "a")
@example("_c__Z", "M")
@example("Z_c__", "m")
def test_boards(kb, board, draw):
    with answered_or_refused():
        ranking = kb.blind.rank(board, draw)
        assert len(ranking) == board.count("_")
        assert all(0 <= row.win_probability <= 1 for row in ranking)


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from(["a:1", "e:2", "t:5", "e:", "a-m,_,_,_,n-z"]), max_size=2).map(" ".join) | texts
)
def test_moves_and_openings(kb, text):
    with answered_or_refused():
        assert len(kb.blind.review(text)) == text.count(":")
    with answered_or_refused():
        assert len(kb.blind.compare(openings=[text])) == 5


@settings(max_examples=300)
@given(st.text("0123456x, ×-", max_size=8) | texts)
def test_shapes_and_game_values(text):
    with answered_or_refused():
        shape = Shape.parse(text)
        assert Shape.parse(str(shape)) == shape
    with answered_or_refused():
        assert read_game_values(text).count > 0


@settings(max_examples=500)
@given(
    saved | st.binary(max_size=30),
    st.sampled_from([None, None, "all", "2", "word"]),
    st.sampled_from([None, True, False]),
    st.sampled_from([".txt", ".csv", ".dic"]),
)
def test_word_lists(data, column, header, suffix):
    options = ListOptions(column, header, language="none")
    with answered_or_refused():
        found = read_word_list(unpack(data, "list" + suffix, 10**6), options, len)
        assert all(word and word == fold(word) and all(map(is_letter, word)) for word in found.words)
        assert set("".join(found.words)) <= set(found.alphabet)


@settings(max_examples=150)
@given(
    pieced(AFF_PIECES),
    pieced(["\n", "\n", "cat", "y", "é", "/", "A", "AB", "1", ",", "\t", " "]),
    st.booleans(),
)
def test_hunspell_dictionaries(aff, dic, expand):
    file = File("xx.dic", ".dic", dic.encode(), affixes=aff.encode())
    with answered_or_refused():
        found = read_word_list(file, ListOptions(language="none", expand=expand), len)
        assert set("".join(found.words)) <= set(found.alphabet)


@settings(max_examples=500)
@given(texts, st.sampled_from(["auto", "rows", "grid", "text"]))
def test_puzzles(text, kind):
    with answered_or_refused():
        puzzle = parse_puzzle(text, kind)
        assert all(puzzle.symbols_of(row) and all(row) for row in puzzle.rows)


@settings(max_examples=40)
@given(texts, st.sampled_from(["auto", "rows", "grid", "text"]), st.booleans())
def test_solving_whatever_parses(kb, text, kind, no_self):
    with answered_or_refused():
        result = solve_cipher(kb, text, kind=kind, no_self=no_self)
        for solution in result.solutions[:5]:
            assert len(set(solution.key.values())) == len(result.puzzle.symbols)
