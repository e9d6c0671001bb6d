"""Adding, replacing and removing lexicons, and searching their words."""

import re
import sys
import unicodedata
from collections import Counter

import pytest
import wordfreq
from support import SEVEN_WORDS, notices_of

from letterbase.builders import (
    add_lexicon,
    build_sets,
    evolve_sets,
    remove_lexicon,
    save_cipher,
    solve_cipher,
)
from letterbase.db.text import fold
from letterbase.query import InputError, KnowledgeBase, NotBuiltError

WIDE_ALPHABET = "abcdefghijklmnopqrstuvwxyz" + "αβγδεζ" + "абвгдежзийклмнопрстуфхцчшщъыьэюя"


def test_the_built_in_lexicons(kb):
    assert [(row.lexicon, row.words) for row in kb.words.lexicons()] == [
        ("english", 251_138),
        ("english-huge", 435_735),
    ]
    [three] = kb.sql("FROM words WHERE lexicon = 'english' AND word = 'three'")
    assert dict(three) == {
        "lexicon": "english", "word": "three", "length": 5, "mask": 1 << 4 | 1 << 7 | 1 << 17 | 1 << 19,
        "distinct_letters": 4, "pattern": "ABCDD", "alphagram": "eehrt",
        "zipf": wordfreq.zipf_frequency("three", "en"), "scowl_size": 10,
    }  # fmt: skip


def test_zipf_values_are_wordfreqs(kb):
    for word, zipf in kb.sql("SELECT word, zipf FROM words WHERE hash(word) % 1000 = 0"):
        assert zipf == wordfreq.zipf_frequency(word, "en")


def test_python_and_sql_fold_alike(kb):
    characters = [
        chr(code) for code in range(1, sys.maxunicode) if unicodedata.category(chr(code))[0] in "LM"
    ]
    texts = [*characters, "ΟΔΟΣ", "İSTANBUL", "I\u0307", "CAFE\u0301", "STRAẞE"]
    [(folded,)] = kb.sql("SELECT list_transform(?, lambda text: fold_text(text))", [texts])
    assert [text for text, in_sql in zip(texts, folded, strict=True) if fold(text) != in_sql] == []


def test_the_scalar_macros(kb):
    assert kb.sql(
        "SELECT letter_mask('CAB'), letter_mask(''), letter_mask('ß', alphabet := 'aß'), mask_letters(5), "
        "word_pattern('Three'), alphagram('Three'), blanks_needed('three', 'HET'), alphagram(NULL)"
    ) == [(7, 0, 2, "ac", "ABCDD", "eehrt", 2, None)]


def test_the_scalar_macros_take_subqueries_aggregates_and_nulls(kb):
    assert kb.sql(
        "SELECT word_pattern((SELECT 'three')), mask_letters(bit_or(5), alphabet := (SELECT 'xyz')), "
        "letter_mask('z', alphabet := (SELECT 'xyz')), blanks_needed('abc', (SELECT 'ab')), "
        "blanks_needed('abc', NULL), letter_mask(NULL), mask_letters(NULL), word_pattern(NULL)"
    ) == [("ABCDD", "xz", 4, 1, None, None, None, None)]


def test_repeated_letter_options_combine(cli):
    def found(*options):
        return cli("words", "--length", 5, *options, "--format", "json").rows

    assert found("--has", "q", "--has", "z") == found("--has", "qz") != []
    assert found("--lacks", "aeio", "--lacks", "u") == found("--lacks", "aeiou") != []
    assert (
        cli("sets", "list", "--without-letters", "z", "--without-letters", "q", "--format", "json").rows == []
    )


def test_an_alphabet_of_64_letters(small, tmp_path):
    (tmp_path / "wide.txt").write_text("aя\nbю\nяюэ\n" + WIDE_ALPHABET)
    assert add_lexicon(tmp_path / "wide.txt", "wide", language="none", path=small).alphabet == WIDE_ALPHABET
    build_sets("wide", "2x2", path=small)
    with KnowledgeBase(small) as kb:
        assert kb.sql("SELECT mask FROM words WHERE word = 'aя'") == [(2**63 + 1,)]
        assert [row.word for row in kb.words.search("wide", has="Я", max_length=3)] == ["aя", "яюэ"]
        assert [row.words for row in kb.sets.list("wide", "2x2")] == [["aя", "bю"]]
        assert not any(check.failures for check in kb.verify())


def test_standard_input_and_the_summary(cli, small):
    result = cli(
        "lexicon", "add", "-", "--name", "piped", "--format", "json", db=small, stdin="Cat\ncat\nx-ray\n"
    )
    assert [(row["words"], row["repeats"], row["skipped"]) for row in result.rows] == [(1, 1, 1)]
    assert "'x-ray'" in result.err


def test_a_refused_list_changes_nothing(cli, small):
    before = small.read_bytes()
    assert (
        cli("lexicon", "add", "-", "--name", "seven", "--replace", db=small, stdin=b"\0\1\2\3" * 9).code == 2
    )
    assert "--replace" in cli("lexicon", "add", "-", "--name", "seven", db=small, stdin="cat").err
    assert (
        "built-in" in cli("lexicon", "add", "-", "--name", "english", "--replace", db=small, stdin="cat").err
    )
    assert small.read_bytes() == before


def test_replacing_and_removing_keep_what_is_derived_in_step(small, tmp_path):
    build_sets("seven", path=small)
    run = evolve_sets("seven", population=2000, seed=1, path=small)
    with KnowledgeBase(small) as kb:
        save_cipher(solve_cipher(kb, [[1, 2, 3, 2, 4]], lexicon="seven"), "mine", path=small)
        (tmp_path / "new.txt").write_text("\n".join([*SEVEN_WORDS, "gucks", "nymph", "canal"]))
        assert len(add_lexicon(tmp_path / "new.txt", "seven", replace=True, path=small).notes) == 4
        assert kb.refresh()
        assert (kb.sets.count("seven").sets, kb.sets.runs()) == (2, [run])
        assert {row.plaintext for row in kb.ciphers.solutions("mine")} == {"salad", "canal"}
        assert notices_of(remove_lexicon, "seven", path=small) == [
            "Dropped the 2 sets of the shape 5x5 in 'seven'. The lexicon 'seven' was removed.",
            "Kept 1 puzzle solved with it: 'mine'.",
        ]
        kb.refresh()
        assert (kb.words.lexicons(), kb.sets.shapes(), kb.sql("FROM words"), kb.sql("FROM word_sets")) == (
            [],
            [],
            [],
            [],
        )
        assert len(kb.ciphers.solutions("mine")) == 2
        assert [(row.words, row.stored_set) for row in kb.sets.runs()] == [(run.words, False)]
        assert len(kb.sets.generations(run.run)) == run.generations + 1
        assert [check for check in kb.verify() if check.failures] == []


@pytest.fixture(scope="module")
def english(kb):
    return dict(kb.sql("SELECT word, zipf FROM words WHERE lexicon = 'english' AND length <= 7"))


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"wildcard": "F???d", "lacks": "e,i"}, lambda w: re.fullmatch("f[^ei]{3}d", w)),
        ({"wildcard": "*zz?", "min_length": 5}, lambda w: re.fullmatch("..+zz.", w)),
        ({"regex": "^Q[^u]"}, lambda w: re.match("q[^u]", w)),
        ({"pattern": "12321"}, lambda w: len(w) == 5 and w == w[::-1] and len(set(w)) == 3),
        ({"anagram": "Listen"}, lambda w: sorted(w) == sorted("listen")),
        ({"anagram": "qu??t"}, lambda w: len(w) == 5 and set("qut") <= set(w)),
        ({"subanagram": "zeeb?"}, lambda w: len(w) <= 5 and (Counter(w) - Counter("zeeb")).total() <= 1),
        ({"has": "zza", "length": 5}, lambda w: len(w) == 5 and w.count("z") >= 2 and "a" in w),
        (
            {"no_repeats": True, "disjoint_from": ["crane", "moist"]},
            lambda w: len(set(w) - set("cranemoist")) == len(w),
        ),
    ],
)
def test_each_filter_agrees_with_plain_python(kb, english, filters, passes):
    expected = sorted(filter(passes, english), key=lambda word: (-english[word], word))
    assert [row.word for row in kb.words.search(**filters, max_length=7)] == expected != []


def test_filters_by_frequency_and_by_another_lexicon(kb):
    assert [row.word for row in kb.words.search(min_zipf=7.4, limit=2, offset=1)] == ["to", "and"]
    assert len(kb.words.search("english-huge", not_in_lexicon="english", length=3)) + len(
        kb.words.search("english-huge", in_lexicon="english", length=3)
    ) == len(kb.words.search("english-huge", length=3))
    assert kb.words.search(not_in_lexicon="english-huge") == kb.words.search(has="é") == []


@pytest.mark.parametrize(
    "filters", [{"regex": "("}, {"wildcard": "a%"}, {"anagram": "a1"}, {"pattern": "A?"}, {"limit": -1}]
)
def test_a_bad_filter_is_refused(kb, filters):
    with pytest.raises(InputError):
        kb.words.search(**filters)


def test_an_unknown_lexicon_is_not_an_empty_one(kb):
    with pytest.raises(NotBuiltError, match="no lexicon 'klingon'"):
        kb.words.search(not_in_lexicon="klingon")
