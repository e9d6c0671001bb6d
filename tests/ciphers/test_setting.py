"""Making puzzles: their starters, grids, and the files to hand out."""

import json
import re
from html.parser import HTMLParser
from itertools import combinations
from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letterbase.builders import add_lexicon, read_puzzle
from letterbase.query import InputError, KnowledgeBase, LimitError
from letterbase.solvers.ciphers.filling import entries_of, lattice

EARLY_BIRD = "The early bird catches the worm."
WORDS = [
    "the",
    "early",
    "bird",
    "don't",
    "catches",
    "a",
    "worm",
    "Okonkwo",
    "zblorq",
    "on",
    "Friday",
    "quickly",
    "teacher's",
    "well-known",
]
ANIMALS = "cat dog cow horse sheep goat zebra tiger lion otter badger wombat aardvark gecko"


def solved(kb, made, givens=None, **options):
    givens = made.givens if givens is None else givens
    return kb.ciphers.solve(made.ciphertext, kind=made.kind, givens=givens, **options).solutions


def filled_in(made):
    return ["".join(made.key.get(cell, "#") for cell in line.split()) for line in made.ciphertext.split("\n")]


@settings(max_examples=10, deadline=None)
@given(
    st.one_of(
        st.fixed_dictionaries(
            {"text": st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)}
        ),
        st.fixed_dictionaries({"rows": st.sampled_from([1, 2, 3, 10]), "length": st.integers(5, 8)}),
        st.fixed_dictionaries({"grid": st.sampled_from([7, 9, 11, 13, 15])}),
        st.fixed_dictionaries({"fill": st.sampled_from(["_____\n_#_#_\n_____", "zq", "c__\n_#_\n___"])}),
    ),
    st.integers(0, 10**6),
)
def test_a_puzzle_of_any_kind_is_solved_back_from_its_starters(kb, asked, seed):
    made = kb.ciphers.make(**asked, seed=seed)
    assert made.givens.items() <= made.key.items()
    assert solved(kb, made)[0].plaintext == made.plaintext == asked.get("text", made.plaintext)
    assert [each.key for each in solved(kb, made, strict=True)] in ([made.key], [])


@pytest.mark.thorough
def test_the_starters_of_a_text_are_the_fewest_and_a_hint_finds_them_too(kb, cli):
    made = kb.ciphers.make(EARLY_BIRD, seed=6)
    printed = cli("cipher", "make", "--text", EARLY_BIRD, "--seed", 6)
    assert printed.out == made.ciphertext + "\n"
    assert " ".join(map("=".join, made.givens.items())) in printed.err
    [hint] = cli("cipher", "hint", "--text", printed.out, "--solution", EARLY_BIRD, "--format", "json").rows
    assert (hint["givens"], hint["fewest"], hint["guessed"], made.fewest) == (made.givens, True, False, True)
    for fewer in combinations(made.givens.items(), len(made.givens) - 1):
        assert len(solved(kb, made, dict(fewer), strict=True)) > 1


def test_a_hint_without_the_solution_says_that_it_guesses(kb):
    hint = kb.ciphers.hint(kb.ciphers.make(EARLY_BIRD, seed=6).ciphertext)
    assert (hint.guessed, hint.fewest, hint.unique) == (True, False, False)
    assert "may be false" in hint.notes[0]


@pytest.mark.parametrize(
    ("solution", "options", "cause"),
    [
        ("the cats", {}, "it has 7 letters, and the puzzle has 6"),
        ("the cow", {}, "'x' would be both 't' and 'w'"),
        ("the hat", {}, "'y' and 'q' would both be 'h'"),
        ("th ecat", {}, "word 1 has 3 letters"),
        ("the cяt", {}, "not in the alphabet"),
        ("the cat", {"givens": "q=b"}, "goes against"),
    ],
)
def test_a_solution_that_does_not_fit_is_refused(kb, solution, options, cause):
    with pytest.raises(InputError, match=cause) as raised:
        kb.ciphers.hint("Xyz qrx.", solution=solution, **options)
    assert raised.value.field == "solution"


@pytest.mark.thorough
def test_a_solution_may_be_a_filled_grid_or_lack_its_spaces(kb):
    grid = kb.ciphers.make(grid=7, seed=1)
    for solution in grid.plaintext, "\n".join(filled_in(grid)).upper():
        assert kb.ciphers.hint(grid.ciphertext, solution=solution).givens == grid.givens
    text = "there is no place like home and no time like the present"
    made = kb.ciphers.make(text.replace(" ", ""), seed=1)
    for solution in text, made.plaintext:
        hint = kb.ciphers.hint(made.ciphertext, solution=solution)
        assert (hint.plaintext, hint.kind) == (text, "unspaced")
        assert hint.givens.items() <= made.key.items()


def test_a_note_says_when_little_is_left_to_solve(kb):
    made = kb.ciphers.make("I am Sam.", seed=1)
    assert (made.givens, "Most letters" in made.notes[0]) == (made.key, True)


def test_each_line_has_its_own_key(kb):
    first, second = kb.ciphers.make(f"{EARLY_BIRD}\r\n\r\n{EARLY_BIRD}\r\n", each_line=True, seed=1)
    assert first.plaintext == second.plaintext == EARLY_BIRD
    assert len(first.key.items() & second.key.items()) < 5
    with pytest.raises(InputError, match="Line 3: '42' has no letters"):
        kb.ciphers.make("Yes.\n\n42", each_line=True)


@pytest.mark.parametrize("size", [7, 9, 11, 13, 15])
def test_a_lattice_is_symmetric_and_connected_and_varies(size):
    patterns = {frozenset(lattice(size, Random(seed))) for seed in range(8)}
    assert len(patterns) > 2
    for cells in patterns:
        assert cells == {(size - 1 - y, size - 1 - x) for y, x in cells}
        entries, reached = entries_of(cells), {min(cells)}
        assert min(map(len, entries)) >= 3
        for entry in entries * len(entries):
            reached.update(entry if reached.intersection(entry) else ())
        assert reached == cells


@pytest.mark.parametrize(("size", "largest"), [(11, None), (13, 20), (15, None)])
def test_a_large_grid_has_every_letter_in_different_common_words(kb, size, largest):
    made = kb.ciphers.make(grid=size, max_size=largest, min_givens=3, seed=size)
    words = made.plaintext.split()
    common = "FROM words ANTI JOIN offensive_words USING (word) WHERE lexicon = 'english' AND scowl_size <= ?"
    assert set(words) <= {row.word for row in kb.sql(f"{common} AND length <= {size}", [largest or 35])}
    assert (len(set(words)), set(made.key.values())) == (len(words), set(ascii_lowercase))
    assert list(map(len, filled_in(made))) == [size] * size
    [only] = solved(kb, made)
    assert (only.key, only.exhaustive, len(made.givens)) == (made.key, True, 3)


@pytest.mark.parametrize(
    "pattern",
    [
        "ZOFIA\n_#_#_\n_____",
        "z o f i a\r\n. # . # .\r\n. . . . .\r\n",
        "zofia\n?.?.?\n?????",
        "z,o,f,i,a\n,#,,#,\n,,,,",
    ],
)
def test_a_pattern_keeps_its_blocks_and_its_own_words(kb, pattern):
    made = kb.ciphers.make(fill=pattern, seed=1)
    assert re.fullmatch(r"zofia \w#\w#\w \w{5}", " ".join(filled_in(made)))
    assert solved(kb, made)[0].key == made.key
    assert filled_in(kb.ciphers.make(fill=solved(kb, made)[0].grid)) == filled_in(made)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"grid": 8}, "odd number"),
        ({"grid": 7, "text": "Hello"}, "not both"),
        ({"grid": 7, "length": 4}, "`grid=` or `length=`"),
        ({"text": "Hello", "rows": 4}, "`text=` or `rows=`"),
        ({"each_line": True}, "needs `text=`"),
        ({"fill": "___\n_#"}, "ragged"),
        ({"fill": "__7"}, "'7' in row 1, column 3"),
        ({"fill": "___#_"}, "column 5 of the pattern is in no word"),
        ({"fill": '{"version": "http://ipuz.org/v2"}'}, "no .ipuz"),
        ({"fill": "##"}, "no white cells"),
        ({"fill": "_" * 26}, "limit of 25"),
        ({"fill": "qxz__"}, "fits 'qxz__'"),
        ({"fill": "fuck_r"}, "fits 'fuck_r'"),
    ],
)
def test_what_cannot_be_made_is_refused(kb, asked, cause):
    with pytest.raises(InputError, match=cause):
        kb.ciphers.make(**asked)


def test_a_theme_gives_rows_but_cannot_fill_a_grid(small, tmp_path):
    (tmp_path / "animals.txt").write_text(ANIMALS.replace(" ", "\n"))
    add_lexicon(tmp_path / "animals.txt", "animals", path=small)
    with KnowledgeBase(small) as kb:
        made = kb.ciphers.make(lexicon="animals", seed=1)
        assert set(made.plaintext.split()) < set(ANIMALS.split())
        assert [each.key for each in solved(kb, made, lexicon="animals")] == [made.key]
        with pytest.raises(InputError, match="no way to fill the grid from 'animals'"):
            kb.ciphers.make(lexicon="animals", grid=7)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))

    def handle_data(self, text):
        self.texts.append(text)


def test_a_sheet_keeps_text_as_text_and_has_answers_only_with_a_key(kb):
    text, title = '<img src="cat"> & "dogs" &amp; 1-2', "</title><script>"
    made = kb.ciphers.make(text, seed=1)
    sheet = kb.ciphers.sheet(made, title=title)
    whole = Parsed(sheet.html)
    assert whole.tags.isdisjoint({"img", "script"})
    assert {text, title, "Answers"} <= set(whole.texts)
    assert Parsed(sheet.body).attributes == {"class"}
    pupils = kb.ciphers.sheet([{"ciphertext": made.ciphertext, "kind": "text", "givens": made.givens}])
    assert "1-2" in "".join(Parsed(pupils.body).texts)
    assert "Answers" not in pupils.html
    assert set(re.findall(r"<b>(\w)</b>", pupils.body)) == set(map(str.upper, made.givens.values()))


@pytest.mark.parametrize(
    "puzzle",
    [
        {"ciphertext": "1 2\n3", "kind": "grid"},
        {"ciphertext": "", "kind": "grid"},
        {"ciphertext": "1 2", "kind": "rows", "givens": {"3": "a"}},
        {"ciphertext": "1 2", "kind": "rows", "key": {"1": "a"}},
        {"ciphertext": "1 2", "kind": "rows", "starters": {"1": "a"}},
        {"ciphertext": "1 2", "kind": "maze"},
        "1 2",
    ],
)
def test_a_sheet_refuses_a_broken_puzzle(kb, puzzle):
    with pytest.raises(InputError) as raised:
        kb.ciphers.sheet([puzzle])
    assert raised.value.field == "puzzles"


def test_a_sheet_has_limits(kb):
    long = {"ciphertext": "abc " * 500, "kind": "text"}
    assert kb.ciphers.sheet([long]).notes == ["Puzzle 1 is too long for one page, so it runs on."]
    with pytest.raises(LimitError):
        kb.ciphers.sheet([long] * 51)


def test_an_ipuz_file_reads_back_the_same_and_is_not_overwritten(kb, cli, tmp_path):
    (pattern := tmp_path / "pattern.txt").write_text("c____\n_#_#_\n_____\n")
    arguments = [
        "cipher",
        "make",
        "--fill",
        pattern,
        "--out",
        out := tmp_path / "grid.ipuz",
        "--format",
        "json",
    ]
    [made] = cli(*arguments, "--min-givens", 2).rows
    back = kb.ciphers.solve(read_puzzle(out))
    assert (back.puzzle.ciphertext, back.givens) == (made["ciphertext"], made["givens"])
    assert [each.key for each in back.solutions] == [made["key"]]
    assert json.loads(written := out.read_text())["solution"][0][0] == "C"
    refused = cli(*arguments)
    assert (refused.code, refused.out, out.read_text()) == (2, "", written)
    assert cli(*arguments, "--replace", "--title", "Another").code == 0
    assert "Another" in out.read_text()
    assert "holds a grid" in cli("cipher", "make", "--out", tmp_path / "rows.ipuz").err


def test_a_setter_may_write_accents_that_the_alphabet_lacks(kb):
    text = "Zoë likes the CAFÉ near the station."
    made = kb.ciphers.make(text, seed=1)
    assert made.plaintext == "Zoe likes the CAFE near the station."
    assert kb.ciphers.hint(made.ciphertext, solution=text).givens == made.givens
    assert filled_in(kb.ciphers.make(fill="CAFÉS\n_#_#_\n_____", seed=1))[0] == "cafes"


@pytest.mark.parametrize(
    ("question", "options", "field"),
    [
        ("make", {"length": 40}, "length"),
        ("make", {"length": 22, "rows": 100}, "rows"),
        ("make", {"min_zipf": 9}, "min_zipf"),
        ("make", {"text": "a " * 2001}, "text"),
        ("solve", {"puzzle": "abc abd.", "crib": "elephant"}, "crib"),
    ],
)
def test_an_error_names_the_field_at_fault(kb, question, options, field):
    with pytest.raises(InputError) as raised:
        getattr(kb.ciphers, question)(**options)
    assert raised.value.field == field


@pytest.mark.parametrize(("name", "bound"), [("max_size", 20), ("min_zipf", 3.5)])
def test_a_bound_on_the_words_of_a_text_names_the_harder_ones(kb, name, bound):
    notes = kb.ciphers.make("The dog saw a zephyr.", seed=1, **{name: bound}).notes
    assert f"The text has words past `{name}=`: 'zephyr'." in notes
