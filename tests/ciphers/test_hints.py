"""The givens that make a solution unique."""

import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import REFERENCE, SLOT_MACHINE, SLOT_MACHINE_ANSWERS, SLOT_MACHINE_ROWS, needs_reference

from letterbase.builders import Hint, encipher, hint_cipher, solve_cipher
from letterbase.query.ciphers import hints
from letterbase.solvers.ciphers.exact_keys import Steps, all_keys, fewest_givens, smallest_telling_set
from letterbase.solvers.ciphers.keys import cipher


def test_one_given_makes_the_slot_machine_unique(kb):
    hint = hint_cipher(kb, SLOT_MACHINE)
    assert (hint.unique, hint.solutions, hint.givens) == (False, 2, {"dollar": "p"})
    assert hint_cipher(kb, SLOT_MACHINE, givens=hint.givens).unique
    assert hint_cipher(kb, "1 1 1 1 1 1 1") == Hint(False, 0, {}, None)


def test_a_hint_for_a_loose_puzzle_leaves_one_key_and_has_no_spare_given(kb):
    puzzle = "1 2 3 4 5\n5 6 7 8"
    hint = hint_cipher(kb, puzzle)
    assert [row.plaintext for row in solve_cipher(kb, puzzle, givens=hint.givens).solutions] == [
        hint.plaintext
    ]
    for fewer in combinations(hint.givens.items(), len(hint.givens) - 1):
        assert len(solve_cipher(kb, puzzle, givens=dict(fewer)).solutions) > 1


def assert_singles_out_the_best_key(kb, text):
    hint, best = hint_cipher(kb, text), solve_cipher(kb, text).solutions[0]
    assert hint.plaintext == best.plaintext
    assert hint.givens.items() <= best.key.items()
    # The strict beam search is another way to the keys that a hint counts.
    left = solve_cipher(kb, text, givens=hint.givens, strict=True).solutions
    assert [row.plaintext for row in left] == ([] if best.unknown_words else [best.plaintext])
    return hint


@pytest.mark.parametrize(
    ("text", "word"),
    [("Ozwa Vpota uwao ozwtm uopkwaou ahoztaf.", "Putin"), ("Ozw lxo kha'o utou ha ozw qxo.", "don't")],
)
def test_names_and_contractions_are_known_words_in_a_text(kb, text, word):
    hint = assert_singles_out_the_best_key(kb, text)
    assert word in hint.plaintext.split()
    assert (hint.unique, hint.fewest, hint.guessed) == (False, False, True)
    assert hint_cipher(kb, text, givens=hint.givens) == Hint(True, 1, {}, hint.plaintext)


def test_a_text_counts_the_keys_that_a_strict_search_finds(kb):
    text, givens = "Ozwa Vpota uwao ozwtm uopkwaou ahoztaf.", {"v": "p"}
    found = solve_cipher(kb, text, givens=givens, strict=True).solutions
    assert 1 < hint_cipher(kb, text, givens=givens).solutions == len(found) < 20


@needs_reference
def test_published_cryptograms_get_givens_that_single_out_their_key(kb):
    lines = (REFERENCE / "ciphers" / "cryptograms.jsonl").read_text(encoding="utf-8").splitlines()
    for line in lines[::40]:
        assert_singles_out_the_best_key(kb, json.loads(line)["cipher"])


def test_the_letters_that_only_an_unknown_word_has_are_given(kb):
    text = "The students always finished their breakfast before the Zblorqx opened every morning."
    made = encipher(kb, text, seed=1)
    givens = {symbol: letter for symbol, letter in made.key.items() if letter in "zq"}
    hint = hint_cipher(kb, made.ciphertext, givens=givens)
    [only_there] = [symbol for symbol, letter in made.key.items() if letter == "x"]
    assert (hint.unique, hint.solutions, hint.fewest) == (False, 0, False)
    assert hint.plaintext == solve_cipher(kb, made.ciphertext, givens=givens).solutions[0].plaintext
    assert only_there in hint.givens


def test_a_row_that_is_no_word_does_not_stop_a_hint(kb):
    hint = hint_cipher(kb, [*SLOT_MACHINE_ROWS, ["club"] * 7])
    assert hint == Hint(False, 0, {"dollar": "p"}, SLOT_MACHINE_ANSWERS[0] + " ttttttt", guessed=True)


def test_givens_that_are_not_proved_fewest_say_so(cli, kb, monkeypatch):
    arguments = ["cipher", "hint", "--text", "1 2 3 4 5\n5 6 7 8", "--format", "json"]
    assert "not proved" not in cli(*arguments).err
    monkeypatch.setattr(hints, "MAX_PROOF_STEPS", 1000)
    printed = cli(*arguments)
    [hint] = printed.rows
    assert (hint["fewest"], "not proved" in printed.err) == (False, True)
    [only] = solve_cipher(kb, arguments[3], givens=hint["givens"]).solutions
    assert only.plaintext == hint["plaintext"]


@settings(max_examples=40)
@given(
    st.sets(st.text("abcde", min_size=2, max_size=3), min_size=30, max_size=90),
    st.sampled_from([0, 400, 10**9]),
)
def test_givens_are_enough_at_any_budget_and_fewest_when_they_say_so(words, steps):
    rows, start = cipher("012 23", " ".join(sorted(words)))
    keys, count = all_keys(rows, start, 1000, Steps(10**6))
    assume(count)

    def are_enough(symbols):
        return (keys.letters == keys.letters[0])[:, list(symbols)].all(axis=1).sum() == 1

    chosen, fewest = fewest_givens(rows, start, keys.letters[0], keys.take(slice(2)), Steps(steps))
    assert are_enough(chosen)
    assert fewest or steps < 10**9
    if chosen:
        assert not any(map(are_enough, combinations(range(4) if fewest else chosen, len(chosen) - 1)))


@given(st.lists(st.integers(1, 127), max_size=12))
def test_the_smallest_telling_set_is_smallest(differences):
    symbols = smallest_telling_set(np.array(differences, dtype=np.uint64), Steps(10**9))
    chosen = sum(1 << symbol for symbol in symbols)
    enough = [mask for mask in range(128) if all(mask & difference for difference in differences)]
    assert chosen in enough
    assert chosen.bit_count() == min(map(int.bit_count, enough))
