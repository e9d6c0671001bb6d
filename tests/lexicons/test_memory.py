"""A lexicon in memory answers as SQL does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import outcome

from letterbase.builders import add_lexicon
from letterbase.query import KnowledgeBase
from letterbase.query.memory import ONLY_LOOKUPS, NotInMemory

LETTERS = "aenstéß"
letters = st.text(LETTERS + "Az", max_size=4)
racks = st.text(LETTERS * 3 + "?_.Az 1\u0301", max_size=7)
lengths = st.integers(-1, 8) | st.sampled_from([300, 2**70, 3.5, "4"])
FILTERS = {
    "length": lengths,
    "min_length": lengths,
    "max_length": lengths,
    "wildcard": st.text(LETTERS + "???****z", max_size=7),
    "anagram": racks,
    "subanagram": racks,
    "has": letters,
    "lacks": letters,
    "no_repeats": st.booleans(),
    "disjoint_from": st.lists(letters, max_size=2),
    "min_zipf": st.sampled_from([0, 2.5, 4, float("nan"), float("inf")]),
    "regex": st.just("^a"),
}
filters = st.lists(st.sampled_from(list(FILTERS)), max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: FILTERS[name] for name in names})
)
pages = st.fixed_dictionaries(
    {},
    optional={
        "sort": st.sampled_from(["common", "length", "alphabet", "score", "best"]),
        "limit": st.integers(-1, 30),
        "offset": st.integers(-1, 5),
    },
)


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """A dense lexicon, where most questions have many answers: from memory, and by SQL."""
    folder = tmp_path_factory.mktemp("dense")
    words = [""]
    for _ in range(4):
        words = [word + letter for word in words for letter in ("", *LETTERS)]
    (folder / "words.txt").write_text(
        "\n".join([*words, *(word * 2 for word in words[::3])]), encoding="utf-8"
    )
    add_lexicon(folder / "words.txt", "dense", language="en", path=folder / "file.duckdb")
    with KnowledgeBase(folder / "file.duckdb") as fast, KnowledgeBase(fast.path, memory=False) as slow:
        fast.preload()
        yield fast.words, slow.words


@settings(max_examples=300)
@given(filters, pages)
def test_a_search_and_its_count(both, wanted, page):
    fast, slow = both
    assert outcome(fast.search, "dense", **wanted, **page) == outcome(slow.search, "dense", **wanted, **page)
    assert outcome(fast.count, "dense", **wanted) == outcome(lambda: len(slow.search("dense", **wanted)))


@given(st.text("aenstAz", max_size=8))
def test_plain_anagrams(both, rack):
    fast, slow = both
    assert fast.search("dense", anagram=rack) == slow.search("dense", anagram=rack)


@settings(max_examples=200)
@given(st.text("aas??***", max_size=9))
def test_wildcards_with_many_stars(both, wildcard):
    fast, slow = both
    assert fast.count("dense", wildcard=wildcard) == slow.count("dense", wildcard=wildcard)


@given(st.lists(racks | st.sampled_from(["\ud800", "a\0", "ÉE\u0301"])), st.sampled_from(["dense", "none"]))
def test_checking(both, words, lexicon):
    fast, slow = both
    assert outcome(fast.check, words, lexicon) == outcome(slow.check, words, lexicon)
    assert [fast.has(word, "dense") for word in words] == [row.found for row in slow.check(words, "dense")]


def test_real_words(built):
    with KnowledgeBase(built) as fast, KnowledgeBase(built, memory=False) as slow:
        fast.preload(lexicons="english")
        for wanted in (
            {"anagram": "Listen"},
            {"anagram": "retain?"},
            {"subanagram": "quixe??", "sort": "score"},
            {"wildcard": "*z*z?*s", "sort": "alphabet"},
            {"min_length": 4, "sort": "length", "limit": 9},
            {"offset": 251_130},
        ):
            assert fast.words.search(**wanted) == slow.words.search(**wanted) != []


def test_only_a_lookup_is_answered_without_sql(both):
    fast, slow = both
    with ONLY_LOOKUPS:
        assert (fast.has("Tea", "dense"), fast.count("dense", anagram="tea")) == (True, 6)
        with pytest.raises(NotInMemory):
            fast.search("dense", subanagram="tea")
        with pytest.raises(NotInMemory):
            slow.has("tea", "dense")
