"""Sets of words that share no letter."""

import shutil
from pathlib import Path

import pytest
from support import REFERENCE, needs_reference, require

from letterbase.builders import add_lexicon, build_sets, count_sets, list_sets
from letterbase.query import InputError, KnowledgeBase, LimitError
from letterbase.query.sets.filters import SetFilter, Shape
from letterbase.query.sets.rows import SetCount

REFERENCE_COUNTS = {
    "words_alpha": {
        "5x5": (538, 831), "4x6": (5, 5), "3x7": (1593, 1877), "2x10": (1, 1), "3x8": (0, 0),
        "5,6,6,7": (103, 122), "4x5": (26_133_319, 56_692_666),
    },
    "wordle_12972": {"5x5": (10, 11), "4x5": (12_917_729, 25_456_119)},
    "wordle_answers_2315": {"4x5": (37_741, 45_147)},
    "twl06": {"5x5": (0, 0), "6x4": (87_085, 144_321), "4,5,5,5,6": (16, 16)},
}  # fmt: skip


def listed_in(name):
    return sorted(line.split() for line in (REFERENCE / "wordlists" / name).read_text().splitlines())


def test_the_built_in_sets(kb):
    assert [(row.letter_sets, row.sets) for row in kb.sets.shapes()] == [(2, 2), (396, 535)]
    assert sorted(kb.sql("FROM five_word_sets WHERE lexicon = 'english'")) == [
        ("english", "chunk", "fjord", "gymps", "vibex", "waltz", "q"),
        ("english", "fjord", "gucks", "nymph", "vibex", "waltz", "q"),
    ]


@needs_reference
def test_the_built_in_sets_are_the_reference_ones(kb):
    assert sorted(row.words for row in kb.sets.list("english-huge")) == listed_in("scowl95.5x5.txt")


@needs_reference
@pytest.mark.parametrize("name", REFERENCE_COUNTS)
def test_reference_counts(small, name):
    add_lexicon(REFERENCE / "wordlists" / f"{name}.txt", name, path=small)
    with KnowledgeBase(small) as kb:
        for shape, counts in REFERENCE_COUNTS[name].items():
            assert count_sets(kb, name, shape) == SetCount(*counts), shape
        if name in ("words_alpha", "wordle_12972"):
            assert sorted(row.words for row in list_sets(kb, name)) == listed_in(f"{name}.5x5.txt")


def test_reference_count_in_german(small):
    require(Path("/usr/share/dict/ngerman").exists(), "Debian's wngerman")
    assert len(add_lexicon("/usr/share/dict/ngerman", "german", language="de", path=small).alphabet) == 35
    built = build_sets("german", path=small)
    assert (built.letter_sets, built.sets) == (25_956, 32_701)


@pytest.mark.parametrize(
    ("text", "spelling"),
    [("5,5,5,5,5", "5x5"), ("7, 6,5,6", "5,6,6,7"), ("4 X 6", "4x6"), ("6,3×5", "5,5,5,6"), ("9", "1x9")],
)
def test_a_shape_has_one_spelling(text, spelling):
    assert str(Shape.parse(text)) == spelling


@pytest.mark.parametrize("text", ["", "0x5", "5x0", "5x", "5 5", "5x5x5", "five", "5,,5", "13x5"])
def test_a_bad_shape_is_refused(text):
    with pytest.raises(InputError, match="shape"):
        Shape.parse(text)


@pytest.fixture(scope="module")
def with_3x7(built, tmp_path_factory):
    path = shutil.copy(built, tmp_path_factory.mktemp("sets") / "stored.duckdb")
    build_sets("english-huge", "7,7,7", path=path)
    with KnowledgeBase(path) as opened:
        yield opened


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({}, lambda row: True),
        ({"with_words": ["Jackbox"]}, lambda row: "jackbox" in row.words),
        ({"without_words": "jackbox, dumpily"}, lambda row: not {"jackbox", "dumpily"} & set(row.words)),
        ({"without_letters": "XZ"}, lambda row: {"x", "z"} <= set(row.unused)),
        ({"max_size": 80, "without_letters": "q"}, lambda row: "q" in row.unused),
        ({"min_zipf": 1.1}, lambda row: row.min_zipf >= 1.1),
    ],
)
def test_the_table_and_the_search_give_the_same_answers(kb, with_3x7, options, passes):
    lexicon = "english" if "max_size" in options else "english-huge"
    expected = list(filter(passes, list_sets(with_3x7, lexicon, "3x7")))
    assert expected
    for merge in (False, True):
        question = {
            "lexicon": "english-huge",
            "shape": "3x7",
            "narrow": SetFilter(**options, merge_anagrams=merge),
        }
        assert list(list_sets(kb, **question)) == list(with_3x7.sets.list(**question)) == expected
        assert list(list_sets(kb, **question, limit=3, offset=1)) == expected[1:4]
        firsts = {}
        for row in expected:
            firsts.setdefault(frozenset(map(frozenset, row.words)), row)
        assert (
            count_sets(kb, **question)
            == with_3x7.sets.count(**question)
            == SetCount(len(firsts), len(expected))
        )
        expected = list(firsts.values())


def test_sets_come_most_familiar_first_however_many_there_are(kb):
    rows = list(list_sets(kb, "english", "5x4", limit=3000))
    known = dict(
        map(
            tuple,
            kb.sql("SELECT word, familiarity(zipf, scowl_size) FROM words WHERE length = 4"),
        )
    )
    least = [min(map(known.get, row.words)) for row in rows]
    assert least == sorted(least, reverse=True)
    assert len({tuple(row.words) for row in rows}) == 3000
    assert all(len(set("".join(row.words) + row.unused)) == 26 for row in rows)


def test_required_words(kb):
    def count(*words):
        return count_sets(kb, "english", "2x5", narrow=SetFilter(with_words=words)).sets

    assert (count("crane", "moist"), count("crane", "react"), count("crane", "moist", "bulky")) == (1, 0, 0)
    for word, cause in (("cranx", "not in the lexicon"), ("cat", "3 letters"), ("three", "repeats")):
        with pytest.raises(InputError, match=cause):
            count(word)


def test_a_shape_with_no_sets_is_stored_as_that(small):
    with KnowledgeBase(small) as kb:
        assert (kb.sets.count("seven", "6x5"), kb.sets.shapes()) == (SetCount(0, 0), [])
        build_sets("seven", "6x5", path=small)
        kb.refresh()
        assert [row.shape for row in kb.sets.shapes()] == ["6x5"]
        assert (kb.sets.count("seven", "6x5"), list(kb.sets.list("seven", "6x5"))) == (SetCount(0, 0), [])


def test_a_count_adds_no_sets_and_deletes_none(small):
    for name in (None, "mine"):
        stored = build_sets("seven", "2x5", name=name, path=small)
        assert build_sets("seven", "2x5", name=name, count_only=True, replace=True, path=small) == stored
    build_sets("seven", "3x5", count_only=True, path=small)
    with KnowledgeBase(small) as kb:
        assert kb.sql("SELECT shape, count(*) FROM word_sets GROUP BY shape") == [("2x5", 13)]
        assert len(list(kb.sets.list(name="mine"))) == 13
        assert kb.sets.count("seven", "3x5").sets == len(list(list_sets(kb, "seven", "3x5"))) == 13


def test_a_lexicon_without_sizes_refuses_a_filter_by_size(small):
    build_sets("seven", path=small)
    with KnowledgeBase(small) as kb:
        for stored_or_not in ("5x5", "2x5"):
            with pytest.raises(InputError, match="no SCOWL sizes"):
                count_sets(kb, "seven", stored_or_not, narrow=SetFilter(max_size=35))


def test_a_build_past_the_limit_says_how_many_and_how_to_narrow_it(copy):
    with pytest.raises(LimitError, match=r"There are 13,962,421 sets.*min_zipf"):
        build_sets("english", "4x5", path=copy)
