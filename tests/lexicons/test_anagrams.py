"""Anagrams of several words."""

import shutil
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REFERENCE, needs_reference

from letterbase.builders import add_lexicon
from letterbase.query import InputError, KnowledgeBase, LimitError, Phrase
from letterbase.solvers.anagrams import Anagrams

letters = st.text("abc", min_size=1, max_size=3)


@settings(max_examples=150)
@given(st.text("abc", min_size=1, max_size=6), st.lists(letters, max_size=7), st.none() | st.integers(0, 4))
def test_the_solver_agrees_with_trying_every_combination(text, words, most):
    words = [word for word in words if Counter(word) <= Counter(text)]
    expected = sorted(
        list(ids[::-1])
        for size in range(1, 7 if most is None else most + 1)
        for ids in combinations_with_replacement(range(len(words)), size)
        if sorted("".join(words[id] for id in ids)) == sorted(text)
    )
    rows = np.array([[each.count(letter) for letter in sorted(set(text))] for each in [text, *words]])
    solver = Anagrams(rows[0], rows[1:], most)
    assert (solver.count(), list(solver.phrases())) == (len(expected), expected)


@needs_reference
def test_the_reference_counts(small_original, tmp_path):
    path = shutil.copy(small_original, tmp_path)
    [listed] = (REFERENCE / "wordlists").glob("twl06.txt*")
    add_lexicon(listed, "twl", language="none", path=path)
    asked = {
        ("dormitory", 2): 14,
        ("dormitory", None): 238,
        ("astronomer", 3): 5050,
        ("eleven plus two", 3): 1963,
    }
    with KnowledgeBase(path) as kb:
        for (text, most), count in asked.items():
            assert kb.words.count_anagrams(text, "twl", max_words=most).phrases == count
            assert len({tuple(row.words) for row in kb.words.anagrams(text, "twl", max_words=most)}) == count


def test_the_most_familiar_come_first_and_pages_join_up(kb):
    found = kb.words.anagrams("Eleven, plus two?", max_words=3, max_size=35, limit=20)
    assert ["one", "plus", "twelve"] in [row.words for row in found]
    assert [row.min_zipf for row in found] == sorted((row.min_zipf for row in found), reverse=True)
    assert kb.words.anagrams("eleven plus two", max_words=3, max_size=35, limit=5, offset=15) == found[15:]


def test_lone_letters_come_last_but_are_counted(kb):
    found = kb.words.anagrams("a word")
    has_scraps = [any(len(word) == 1 and word != "a" for word in row.words) for row in found]
    assert has_scraps == sorted(has_scraps) and set(has_scraps) == {False, True}
    assert len(found) == kb.words.count_anagrams("a word").phrases


def test_a_letter_that_the_lexicon_lacks_is_named(kb):
    found, count = kb.words.anagrams("cat π"), kb.words.count_anagrams("cat π")
    assert (found, count.phrases) == ([], 0)
    assert found.notes == count.notes == ["No word of 'english' has 'π'."]


def test_a_name_loses_the_accents_that_the_lexicon_lacks(kb):
    assert kb.words.anagrams("Beyoncé") == kb.words.anagrams("beyonce") != []


def test_words_to_include_may_be_names_and_others_are_left_out(kb):
    assert kb.words.anagrams("dormitory", with_words="Dirty room") == [Phrase(["dirty", "room"], 4.55)]
    found = kb.words.anagrams(
        "dormitory", with_words=["Tiryd"], without_words="ROOM", max_words=2, max_size=50
    )
    assert found == [Phrase(["moor", "tiryd"], 0.0)]


@pytest.mark.parametrize(
    ("text", "options", "error", "cause"),
    [
        ("…", {}, InputError, "has no letters"),
        ("qu?z", {}, InputError, "is not a letter"),
        ("retain?", {}, InputError, "is not a letter"),
        ("cat", {"with_words": "dog"}, InputError, "too few of 'dog'"),
        ("cat", {"with_words": "act", "without_words": "ACT"}, InputError, "'act' is also in"),
        ("a cat", {"with_words": "a cat", "max_words": 1}, InputError, "more words to include"),
        ("the quick brown fox jumps over the lazy dog", {"limit": 1}, LimitError, "too large"),
        ("william shakespeare", {}, LimitError, "Only the first 1,000,000"),
    ],
)
def test_what_cannot_be_answered_says_why(kb, text, options, error, cause):
    with pytest.raises(error, match=cause):
        kb.words.anagrams(text, **options)
