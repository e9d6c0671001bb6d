"""Solving, saving and setting ciphers."""

import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow_solvers import cipher_keys
from support import REFERENCE, SLOT_MACHINE, SLOT_MACHINE_ANSWERS, SLOT_MACHINE_ROWS, needs_reference

from letterbase.builders import (
    add_lexicon,
    encipher,
    make_cipher,
    read_puzzle,
    remove_cipher,
    save_cipher,
    solve_cipher,
)
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.query import InputError, KnowledgeBase, NotBuiltError
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.language_model import LanguageModel
from letterbase.query.ciphers.solving import solve
from letterbase.query.ciphers.word_sources import Weights
from letterbase.solvers.ciphers.exact_keys import Steps, all_keys
from letterbase.solvers.ciphers.keys import Tier, cipher, spelled

PROSE = (
    "“We didn’t expect Mr. Kowalczyk's well-known garden to survive the winter of 1987,”\n"
    "she said, and the neighbours' children brought water every morning."
)


def plaintexts(result):
    return [solution.plaintext for solution in result.solutions]


def test_the_slot_machine_is_built_in(kb):
    solutions = kb.ciphers.solutions("slot-machine")
    assert [(row.rank, row.plaintext, row.exhaustive) for row in solutions] == [
        (1, SLOT_MACHINE_ANSWERS[0], True), (2, SLOT_MACHINE_ANSWERS[1], True),
    ]  # fmt: skip
    assert solutions == solve_cipher(kb, SLOT_MACHINE_ROWS).solutions
    assert plaintexts(solve_cipher(kb, SLOT_MACHINE, lexicon="english-huge")) == SLOT_MACHINE_ANSWERS


@needs_reference
def test_pruning_counts_are_the_published_ones(small):
    add_lexicon(REFERENCE / "wordlists/twl06.txt", "twl", path=small)
    with KnowledgeBase(small) as kb:
        result = solve_cipher(kb, SLOT_MACHINE, lexicon="twl")
    assert plaintexts(result) == SLOT_MACHINE_ANSWERS
    assert [row.candidates for row in result.rows] == [
        160,
        5839,
        5839,
        5839,
        5839,
        209,
        5839,
        5839,
        5839,
        5839,
    ]
    assert [row.pruned_candidates for row in result.rows] == [
        134,
        3633,
        3218,
        2705,
        4715,
        144,
        5083,
        4892,
        4631,
        1633,
    ]


@needs_reference
def test_each_messy_reference_file_is_the_slot_machine(kb):
    files = list(REFERENCE.glob("messy/cipher-*"))
    assert [plaintexts(solve_cipher(kb, read_puzzle(file))) for file in files] == [SLOT_MACHINE_ANSWERS] * 5


@needs_reference
def test_every_reference_codeword_is_right_at_rank_one(kb):
    answers = json.loads((REFERENCE / "ciphers/codewords/answers.json").read_text())
    assert len(answers) == 18
    for name, answer in answers.items():
        result = solve_cipher(
            kb, read_puzzle(REFERENCE / "ciphers/codewords" / name), givens=answer["givens"]
        )
        assert result.solutions[0].key.items() <= answer["key"].items(), name


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=3), min_size=1, max_size=4),
    st.sets(st.text("abcde", min_size=1, max_size=3), min_size=25, max_size=80),
)
def test_the_exact_search_agrees_with_trying_every_key(rows, words):
    symbols = sorted({symbol for row in rows for symbol in row})
    text = " ".join("".join(str(symbols.index(symbol)) for symbol in row) for row in rows)
    keys, count = all_keys(*cipher(text, " ".join(sorted(words))), 1000, Steps(10**6))
    expected = ["".join(key.values()) for key in cipher_keys(rows, words, "abcde")]
    assert sorted(spelled(keys)) == expected
    assert count == len(expected)


def test_words_with_many_different_letters_are_joined_whole(kb):
    words = {row.word for row in kb.words.search(pattern="ABCDEFGHIJK")}
    result = solve_cipher(kb, [range(1, 12), [*range(1, 11), 12]])
    assert result.exhaustive
    assert (
        set(plaintexts(result))
        == {f"{a} {b}" for a, b in permutations(words, 2) if a[:10] == b[:10]}
        != set()
    )


@pytest.mark.parametrize(
    "givens",
    [{"DOLLAR": "N"}, "dollar=n", ["club=t, dollar = n"], ["horseshoe dollar club diamond bar=ontic"]],
)
def test_givens_narrow_the_keys(kb, givens):
    assert plaintexts(solve_cipher(kb, SLOT_MACHINE, givens=givens)) == SLOT_MACHINE_ANSWERS[1:]


@pytest.mark.parametrize(
    ("givens", "cause"),
    [
        (["club=t", "club=s"], "'club' is both"),
        (["club=t", "star=t"], "'club' and 'star'"),
        (["moon=t"], "no symbol 'moon'"),
        (["club=7"], "'7'"),
        (["club"], "SYMBOL=LETTER"),
        (["club star=cat"], "one letter for each"),
    ],
)
def test_bad_givens_name_the_symbol(kb, givens, cause):
    with pytest.raises(InputError, match=cause):
        solve_cipher(kb, SLOT_MACHINE, givens=givens)


def test_more_symbols_than_letters_names_one(kb):
    with pytest.raises(InputError, match=r"27 symbols.*'27' in row 2"):
        solve_cipher(kb, [range(1, 27), [1, 27]])


def test_no_self_is_off_by_default(kb):
    assert "three" in plaintexts(solve_cipher(kb, "three", kind="rows"))
    forbidden = solve_cipher(kb, "three", kind="rows", no_self=True).solutions
    assert forbidden
    assert not any(symbol == letter for solution in forbidden for symbol, letter in solution.key.items())


def test_no_self_forbids_just_the_keys_with_such_a_letter(kb):
    puzzle = "three\nrehts"
    every, forbidden = (solve_cipher(kb, puzzle, kind="rows", no_self=each) for each in (False, True))
    expected = [
        row.plaintext for row in every.solutions if not any(map(str.__eq__, row.key, row.key.values()))
    ]
    assert plaintexts(forbidden) == expected
    assert 0 < len(expected) < len(every.solutions)


def test_rows_of_one_pattern_share_their_candidates(kb):
    """A copy for each would take gigabytes on the largest puzzles."""
    puzzle = parse_puzzle("abcde\nbcdea\ncdeab", "rows")
    space = KeySpace(puzzle, LanguageModel(kb._snapshot(), "english"), no_self=True)
    rows = space.rows(Tier.VOCABULARY, extra_price=3.0)
    assert len({id(row.candidates) for row in rows}) == 1
    assert all(0 < row.choice_count < len(row.candidates) for row in rows)


def test_the_searches_follow_the_weights_that_they_are_given(kb):
    puzzle = parse_puzzle(
        "The libarry opens every morning before the students have finished their breakfast."
    )
    usual, dearer = (
        solve(KeySpace(puzzle, LanguageModel(kb._snapshot(), "english", weights))).solutions[0]
        for weights in (Weights(), Weights(typo=4.0, letter_as_itself=3.0))
    )
    assert (dearer.plaintext, dearer.score) == (usual.plaintext, pytest.approx(usual.score - 2.5))


@pytest.mark.parametrize(
    ("puzzle", "note"),
    [("1 2 3\n4 5 6", "keys fit"), ("1 2 3 4 5\n6 7 8 9 10\n11 12 13 14", "stopped at its limit")],
)
def test_a_loose_puzzle_gives_its_best_few_and_says_so(kb, puzzle, note):
    result = solve_cipher(kb, puzzle)
    assert (len(result.solutions), result.exhaustive) == (20, False)
    assert note in result.notes[0]


def test_a_row_that_is_no_word_is_named_and_filled(kb):
    puzzle = [
        *SLOT_MACHINE_ROWS,
        ["seven", "spade", "grapes", "horseshoe", "dollar", "seven"],
        ["bar", "star", "diamond", "crown", "crown", "moon", "moon", "moon"],
    ]
    tolerant, strict = solve_cipher(kb, puzzle), solve_cipher(kb, puzzle, strict=True)
    best = tolerant.solutions[0]
    assert best.plaintext.startswith(SLOT_MACHINE_ANSWERS[0] + " europe chill")
    assert (len(best.unknown_words), best.unknown_words[0], best.exhaustive) == (2, "europe", False)
    assert len(set(best.key.values())) == 14
    assert (strict.solutions, strict.exhaustive) == ([], True)
    assert "row 11 (europe)" in strict.notes[1]


def test_a_grid_is_printed_filled(cli):
    grid = "1 2 3 4 5\n6 . 7 . 8\n9 10 11 12 13"
    givens = ["--given", "1 2 3 4 5=black", "--given", "9 10 11 12 13=dusty"]
    [best] = cli("cipher", "solve", "-", *givens, "--limit", 1, "--format", "json", stdin=grid).rows
    assert best["plaintext"].split()[:2] == ["black", "dusty"]
    assert best["grid"].startswith("b l a c k\n")
    assert cli("cipher", "solve", "-", *givens, stdin=grid).out.startswith(best["grid"])


@pytest.mark.parametrize("seed", range(3))
def test_prose_keeps_its_layout_and_tolerates_a_name(kb, seed):
    made = encipher(kb, PROSE, seed=seed)
    assert all(symbol != letter for symbol, letter in made.key.items())
    best = solve_cipher(kb, made.ciphertext).solutions[0]
    assert (best.plaintext, best.key, best.exhaustive) == (PROSE, made.key, False)


def test_a_typo_is_tolerated_and_marked_unless_strict(kb):
    text = "The libarry opens every morning before the students have finished their breakfast."
    ciphertext = encipher(kb, text, seed=1).ciphertext
    best = solve_cipher(kb, ciphertext).solutions[0]
    assert (best.plaintext, best.unknown_words) == (text, ["libarry"])
    assert solve_cipher(kb, ciphertext, strict=True).solutions == []


def test_each_line_is_its_own_puzzle(cli, kb):
    texts = [
        "Nobody remembers where the little garden used to be.",
        "Their children always wanted another story before sleeping.",
    ]
    first, second = (encipher(kb, text, seed=seed).ciphertext for seed, text in enumerate(texts))
    rows = cli(
        "cipher", "solve", "-", "--each-line", "--limit", 1, "--format", "json", stdin=f"{first}\n\n{second}"
    ).rows
    assert [(row["line"], row["plaintext"]) for row in rows] == [(1, texts[0]), (3, texts[1])]
    partly = cli(
        "cipher", "solve", "-", "--each-line", stdin=f"{'abcdefghij' * 3} αβγδεζηθικλμνξοπρστυ\n{first}"
    )
    assert (partly.code, texts[0] in partly.out, "Line 1:" in partly.err) == (2, True, True)


def test_each_kind_is_saved_read_back_and_removed(kb, small):
    with KnowledgeBase(small) as saved:
        puzzles = {
            "text": encipher(kb, PROSE, seed=1).ciphertext,
            "grid": "1 2 2\n3 . 4\n1 3 5",
            "rows": "1 1 1 1 1 1 1",
        }
        results = {kind: solve_cipher(kb, text, strict=kind == "rows") for kind, text in puzzles.items()}
        for kind, result in results.items():
            save_cipher(result, kind, path=small)
        with pytest.raises(InputError, match="replace=True"):
            save_cipher(results["rows"], "text", path=small)
        saved.refresh()
        for kind, result in results.items():
            assert (
                saved.ciphers.puzzle(kind).kind,
                saved.ciphers.solutions(kind),
                saved.ciphers.rows(kind),
            ) == (
                kind,
                result.solutions,
                result.rows,
            )
        assert not any(check.failures for check in saved.verify())
        remove_cipher("grid", path=small)
        saved.refresh()
        with pytest.raises(NotBuiltError):
            saved.ciphers.solutions("grid")


@pytest.mark.parametrize("seed", range(3))
def test_a_made_puzzle_has_one_solution_of_common_words(cli, kb, seed):
    made = make_cipher(kb, rows=8, length=5, min_zipf=3.5, seed=seed)
    printed = cli("cipher", "make", "--rows", 8, "--min-zipf", 3.5, "--seed", seed).out
    [only] = solve_cipher(kb, printed).solutions
    assert (only.plaintext, only.key, only.exhaustive) == (made.plaintext, made.key, True)
    assert set(made.plaintext.split()) <= {row.word for row in kb.words.search(length=5, min_zipf=3.5)}
