"""Prose without spaces, in other languages and under keyed alphabets; cribs, and what is a guess."""

import random
import string
import sys

import pytest
from support import REFERENCE, SLOT_MACHINE, needs_reference

from letterbase.builders import (
    add_lexicon,
    hint_cipher,
    prepare_language,
    read_puzzle,
    save_cipher,
    solve_cipher,
)
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.query import InputError, KnowledgeBase

LETTERS = string.ascii_lowercase
TEXT = "the farmer walked down to the river every morning and counted his sheep before the village was awake"
SPANISH = "los niños del pueblo construyeron una casa de madera junto al rio durante el verano pasado"


def shuffled(text, alphabet=LETTERS):
    return text.translate(str.maketrans(alphabet, "".join(random.Random(1).sample(alphabet, len(alphabet)))))


def grouped(text, size=5):
    run = text.replace(" ", "")
    return " ".join(run[start : start + size] for start in range(0, len(run), size))


def keyed(text, scheme, keyword, shift=7):
    mixed = "".join(dict.fromkeys(keyword.replace(" ", "") + LETTERS))
    plain, cipher = {"k1": (mixed, LETTERS), "k2": (LETTERS, mixed), "k3": (mixed, mixed)}[scheme]
    return text.translate(str.maketrans(plain, cipher[shift:] + cipher[:shift]))


def best(kb, text, **options):
    return solve_cipher(kb, text, **options).solutions[0]


@pytest.mark.parametrize("size", [1, 5, 200])
def test_a_text_without_spaces_comes_back_in_words(kb, size):
    result = solve_cipher(kb, grouped(shuffled(TEXT), size))
    assert (result.puzzle.kind, result.solutions[0].plaintext) == ("unspaced", TEXT)
    assert result.notes == ["Read as unspaced: 17 groups, 22 symbols. If that is wrong, use `kind=`."]
    assert [len(row.symbols) for row in result.rows] == list(map(len, TEXT.split()))


@pytest.mark.parametrize("size", [5, 200])
def test_a_text_without_spaces_keeps_its_marks_and_case(kb, size):
    text = TEXT.replace("morning", "morning,") + "."
    assert best(kb, grouped(shuffled(text), size).upper()).plaintext == text.upper()


@pytest.mark.parametrize("text", ["abcde\nfghij\nklmno\npqrst\nuvwxy\nzabcd", "a b c d e\nf g h i j"])
def test_a_word_on_each_line_is_still_rows(text):
    assert parse_puzzle(text).kind == "rows"


def test_too_many_letters_are_refused():
    with pytest.raises(InputError, match="limit is 10,000"):
        parse_puzzle("abc" * 4000)


def test_a_crib_settles_a_short_text(kb):
    text = "meet the queen at the bridge before dark"
    for puzzle in (shuffled(text), shuffled(text).replace(" ", "")):
        solutions = solve_cipher(kb, puzzle, crib=["Queen", "the bridge"]).solutions
        assert all("queen" in row.plaintext.replace(" ", "") for row in solutions)
        assert text in [row.plaintext for row in solutions[:5]]


def test_a_crib_keeps_the_exact_search_exact(kb):
    [only] = solve_cipher(kb, SLOT_MACHINE, crib="ontic").solutions
    assert ("ontic" in only.plaintext, only.exhaustive, only.guessed) == (True, True, [])


@pytest.mark.parametrize(
    ("crib", "cause"), [("zzz", "fits nowhere"), ("r2", "not a word"), ("", "not a word")]
)
def test_a_bad_crib_is_named(kb, crib, cause):
    with pytest.raises(InputError, match=cause):
        solve_cipher(kb, shuffled(TEXT), crib=crib)


@pytest.mark.parametrize(
    ("puzzle", "alphabet"),
    [
        ("KHOOR ZRUOG", "caesar"),
        ("KHOOR\nZRUOG", "caesar"),
        ("SVOOL DLIOW", "atbash"),
        ("RCLLA OAPLX", "affine"),
    ],
)
def test_a_simple_key_is_preferred(kb, puzzle, alphabet):
    found = best(kb, puzzle)
    assert (found.plaintext.upper(), found.alphabet, found.keyword) == ("HELLO WORLD", alphabet, None)


def test_a_rule_never_overrides_a_given(kb):
    assert {row.key["k"] for row in solve_cipher(kb, "KHOOR ZRUOG", givens="k=s").solutions} == {"s"}


@pytest.mark.parametrize(
    ("scheme", "keyword"),
    [("k1", "playground"), ("k2", "playground"), ("k3", "playground"), ("k2", "purple night")],
)
def test_a_keyed_alphabet_gives_its_keyword(kb, scheme, keyword):
    found = best(kb, keyed(TEXT, scheme, keyword))
    assert (found.plaintext, found.alphabet, found.keyword) == (TEXT, scheme, keyword)


def test_a_keyword_settles_a_letter_that_occurs_once(kb):
    text = "the children found an old jug behind the shed and carried it home to their mother"
    unkeyed, settled = best(kb, shuffled(text)), best(kb, keyed(text, "k1", "playground"))
    assert (unkeyed.alphabet, unkeyed.keyword) == (None, None)
    assert shuffled("j") in unkeyed.guessed
    assert (settled.plaintext, settled.guessed) == (text, [])


def test_a_table_marks_the_guesses(cli):
    table = cli("cipher", "show", "slot-machine").out
    assert all(mark in table for mark in ("after optic", "o[p]tic", "dollar=p?"))
    assert cli("cipher", "show", "slot-machine", "--format", "json").rows[0]["guessed"] == ["dollar"]


@needs_reference
def test_a_letter_of_an_unknown_word_alone_is_a_guess(kb):
    assert "y" in best(kb, read_puzzle(REFERENCE / "faults/flag_leet.txt")).guessed


def test_nonsense_is_called_that_and_another_language_suggested(cli):
    answer = cli("cipher", "solve", "--text", shuffled(SPANISH.replace("ñ", "n")))
    assert ("probably nonsense" in answer.err, "--language es" in answer.err) == (True, True)


def test_another_language_needs_no_list(kb):
    puzzle = shuffled(SPANISH, LETTERS + "ñ")
    assert best(kb, puzzle, language="es").plaintext == SPANISH
    assert best(kb, grouped(puzzle), language="es-MX").plaintext == SPANISH
    assert hint_cipher(kb, puzzle, language="es").plaintext == SPANISH


def test_a_lexicon_without_frequencies_prefers_its_words_to_unknown_ones(kb, small, tmp_path):
    (tmp_path / "list.txt").write_text(
        "\n".join(row.word for row in kb.words.search(min_zipf=4.5, min_length=2))
    )
    add_lexicon(tmp_path / "list.txt", "plain", language="none", path=small)
    text = "there is no place like home and no time like the present to think about the people there"
    with KnowledgeBase(small) as plain:
        assert best(plain, shuffled(text), lexicon="plain").plaintext == text


def test_another_script_needs_no_list(kb):
    text = "בחורפ שעבר ילדי הכפר בנו בית גדול משלג ליד בית הספר הישנ והנהר עבור החברימ שלהמ"
    assert best(kb, shuffled(text, "".join(sorted(set(text) - {" "}))), language="he").plaintext == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"language": "xx"}, "no language 'xx'. Choose one of"),
        ({"language": "zh"}, "no alphabet"),
        ({"language": "es", "lexicon": "english-huge"}, "Choose one"),
    ],
)
def test_a_language_that_cannot_be_used_is_named(kb, options, cause):
    with pytest.raises(InputError, match=cause):
        solve_cipher(kb, TEXT, **options)


def test_a_hint_takes_the_word_breaks_of_the_best_key(kb):
    puzzle = grouped(shuffled(TEXT))
    hint = hint_cipher(kb, puzzle)
    assert hint.plaintext == TEXT
    assert hint_cipher(kb, puzzle, givens=hint.givens).unique


def test_all_of_it_is_saved_and_a_stored_language_answers_alike(kb, small):
    spanish = solve_cipher(kb, grouped(shuffled(SPANISH, LETTERS + "ñ")), language="es")
    english = solve_cipher(kb, grouped(keyed(TEXT + ".", "k1", "playground")).upper(), crib="river")
    save_cipher(spanish, "spanish", path=small)
    save_cipher(english, "english", path=small)
    prepare_language("es", path=small)
    with KnowledgeBase(small) as stored:
        assert stored.ciphers.solutions("english") == english.solutions
        assert list(stored.sql("SELECT lexicon, cribs FROM cipher_puzzles ORDER BY puzzle")) == [
            ("english", ["river"]),
            ("wordfreq:es", []),
        ]
        assert solve_cipher(stored, spanish.puzzle, language="es").solutions == spanish.solutions
        assert not any(check.failures for check in stored.verify())


def test_a_model_needs_its_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    answer = cli("cipher", "solve", "--text", "KHOOR ZRUOG", "--model", "any")
    assert (answer.code != 0, "`model` extra" in answer.err) == (True, True)
    assert "HELLO WORLD" in cli("cipher", "solve", "--text", "KHOOR ZRUOG").out
