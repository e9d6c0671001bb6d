"""Near misses, pangrams and statistics: in Python, in SQL and by trying every combination."""

import random
import shutil
from collections import Counter
from dataclasses import astuple
from itertools import combinations

import pytest
from support import REFERENCE, needs_reference

from letterbase.builders import add_lexicon, best_sets, count_sets, list_sets, set_stats
from letterbase.query import InputError, KnowledgeBase, QueryError, SetCount, SetFilter

RANDOM = random.Random(5)
WORDS = sorted(
    {"".join(RANDOM.choices("abcdefgé", k=RANDOM.choice([1, 2, 2, 3, 3, 4]))) for _ in range(22)}
    | {"ab", "ba", "cde", "fgé", "aab", "abb"}
)
QUESTIONS = [
    ("3x2", {}),
    ("1,2,3", {"without_letters": "É"}),
    ("2,3,3", {"with_words": ["CDE"], "merge_anagrams": True}),
    ("2x2", {"with_words": ["ab", "ba"]}),
    ("2,3", {"with_words": ["ab", "cde"]}),
    ("3x3", {"min_letters": 7}),
    ("2,2,3,4", {"min_letters": 6, "without_words": ["cde"]}),
    ("2,2,3", {"min_letters": 3, "with_words": ["aab"]}),
    ("2,2,3", {"min_letters": 4, "merge_anagrams": True}),
    ("pangram", {}),
    ("pangram", {"min_length": 1, "with_words": ["ba"]}),
]


@pytest.fixture(scope="module")
def made_up(small_original, tmp_path_factory):
    path = shutil.copy(small_original, folder := tmp_path_factory.mktemp("made-up"))
    (folder / "list.txt").write_text("\n".join(WORDS), encoding="utf-8")
    add_lexicon(folder / "list.txt", "made-up", alphabet="abcdefgé", language="none", path=path)
    with KnowledgeBase(path) as kb:
        yield kb


def every_set(shape, narrow):
    """With no frequencies, the more familiar word is the earlier in the alphabet."""
    required = [word.lower() for word in narrow.get("with_words", ())]
    words = [
        word
        for word in WORDS
        if word not in narrow.get("without_words", ())
        and not set(word) & set(narrow.get("without_letters", "").lower())
        and len(word) >= (narrow.get("min_length") or (2 if shape == "pangram" else 1))
    ]
    if narrow.get("merge_anagrams"):
        words = sorted({"".join(sorted(word)): word for word in [*words[::-1], *required]}.values())
    count, _, length = shape.partition("x")
    lengths = [length] * int(count) if length else shape.split(",")
    for size in range(1, 7) if shape == "pangram" else [len(lengths)]:
        for chosen in combinations(words, size):
            text = "".join(chosen)
            fits = len(text) == 8 if shape == "pangram" else sorted(str(len(w)) for w in chosen) == lengths
            if (
                fits
                and len(set(text)) >= (narrow.get("min_letters") or len(text))
                and set(required) <= set(chosen)
            ):
                unused = "".join(letter for letter in "abcdefgé" if letter not in text)
                yield list(chosen), unused, "".join(sorted(c for c in set(text) if text.count(c) > 1))


def in_sql(kb, macro, lexicon, shape, filters):
    arguments = "".join(f", {name} := ${name}" for name in filters)
    return kb.sql(f"FROM {macro}('{shape}', lexicon := '{lexicon}'{arguments})", filters or None)


@pytest.mark.parametrize(("shape", "filters"), QUESTIONS, ids=str)
def test_python_and_sql_agree_with_trying_every_combination(made_up, shape, filters):
    narrow = SetFilter(**filters)
    question = {"kb": made_up, "lexicon": "made-up", "shape": shape, "narrow": narrow}
    expected = sorted(every_set(shape, narrow), key=lambda row: row[0][::-1])
    assert expected or shape == "2x2"
    assert [
        (row.words, row.unused, getattr(row, "repeated", "")) for row in list_sets(**question)
    ] == expected
    assert in_sql(made_up, "find_sets", "made-up", shape, filters) == expected
    letter_sets = len({frozenset(map(frozenset, words)) for words, *_ in expected})
    count = SetCount(None if narrow.get("min_letters") else letter_sets, len(expected))
    assert count_sets(**question) == count
    assert in_sql(made_up, "count_sets", "made-up", shape, filters) == [(count.sets, count.letter_sets)]
    for column, by in enumerate(["word", "unused"]):
        tally = Counter(item for row in expected for item in row[column])
        assert list(map(astuple, set_stats(**question, by=by))) == sorted(
            sorted(tally.items()), key=lambda row: -row[1]
        )


def test_sql_ranks_and_filters_real_words_as_python_does(kb):
    filters = {"min_zipf": 3.9, "max_size": 50, "merge_anagrams": True, "without_letters": "k"}
    found = [row.words for row in list_sets(kb, "english", "4,4,5,6", narrow=SetFilter(**filters))]
    assert len(found) > 100
    assert [row.words for row in in_sql(kb, "find_sets", "english", "4,4,5,6", filters)] == found


@pytest.mark.parametrize(
    ("shape", "filters", "cause"),
    [
        ("banana", {}, "not a shape"),
        ("13x5", {}, "64 letters"),
        ("2x5", {"min_letters": 11}, "min_letters"),
        ("2x5", {"min_letters": 0}, "min_letters"),
        ("pangram", {"min_letters": 20}, "every letter"),
        ("2x5", {"with_words": ["chunx"]}, "not in the lexicon"),
        ("2x4", {"with_words": ["chunk"]}, "5 letters"),
        ("2x5", {"with_words": ["salad"]}, "repeats a letter"),
    ],
)
def test_a_slip_is_refused_in_python_and_in_sql(made_up, shape, filters, cause):
    with pytest.raises(InputError, match=cause):
        count_sets(made_up, "seven", shape, narrow=SetFilter(**filters))
    with pytest.raises(Exception, match=cause):
        in_sql(made_up, "count_sets", "seven", shape, filters)


def test_a_name_s_frequency_does_not_make_a_word_familiar(kb):
    [first] = list_sets(kb, "english", "4x5", limit=1)
    sizes = "SELECT max(scowl_size) FROM words WHERE lexicon = 'english' AND list_contains(?, word)"
    assert kb.sql(sizes, [first.words])[0][0] <= 35
    assert count_sets(kb, shape="2x5", narrow=SetFilter(with_words="james", min_zipf=5)).sets > 0
    assert count_sets(kb, shape="2x5", narrow=SetFilter(with_words="james", max_size=70)).sets == 0


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (
            "list --min-zipf 3",
            "passes the filter --min-zipf. Without the filter, 'english' has 2 sets. --min-letters 24 finds",
        ),
        ("count --shape 3x9", "That takes 27 different letters, and 'english' has only 26."),
        ("stats --shape 2x12", "'english' has no 2x12 set. --min-letters 21 finds"),
    ],
)
def test_an_empty_answer_says_why(cli, command, why):
    result = cli("sets", *command.split())
    assert (result.code, why in result.err) == (0, True), result.err


def test_a_size_that_no_word_has_is_refused(cli, small):
    assert "no SCOWL sizes" in cli("sets", "list", "--lexicon", "seven", "--max-size", 35, db=small).err


@pytest.mark.parametrize(
    ("guess", "answer", "clue"),
    [
        ("speed", "abide", "__y_y"),
        ("speed", "erase", "y_yy_"),
        ("geese", "those", "___gg"),
        ("LLAMA", "hello", "yy___"),
        ("crane", "crane", "ggggg"),
        ("crane", "cranes", None),
    ],
)
def test_wordle_clues(made_up, guess, answer, clue):
    assert made_up.sql("SELECT wordle_clue(?, ?)", [guess, answer]) == [(clue,)]


def test_the_best_sets_are_those_that_the_macros_score_highest(made_up):
    scored = made_up.sql("""
        SELECT found.words, round(avg(len(replace(clues, '_', ''))), 6),
            round(avg(len(clues) - len(replace(clues, 'g', ''))), 6)
        FROM (FROM find_sets('2x3', lexicon := 'made-up')) found,
            (SELECT word FROM words WHERE lexicon = 'made-up' AND length = 3),
            (SELECT wordle_clue(found.words[1], word) || wordle_clue(found.words[2], word) AS clues)
        GROUP BY found.words ORDER BY 2 DESC, 3 DESC, list_reverse(found.words)
    """)
    best = best_sets(made_up, "made-up", "2x3", limit=3, offset=1)
    assert [astuple(row)[:3] for row in best] == scored[1:4] != []
    for row in best:
        assert made_up.sql("FROM opener_quality(?, 'made-up')", [row.words]) == [astuple(row)[3:]]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"shape": "2,3"}, "one length"),
        ({"shape": "2x3", "against": "seven"}, "no word of 3 letters"),
        ({"shape": "2x3", "narrow": SetFilter(min_letters=5)}, "repeat no letter"),
        ({"shape": "2x3", "limit": 10**6}, "Ask for fewer"),
    ],
)
def test_openers_that_cannot_be_ranked(made_up, question, cause):
    with pytest.raises(InputError, match=cause):
        best_sets(made_up, "made-up", **question)


@needs_reference
def test_reference_near_misses_and_openers(small):
    add_lexicon(REFERENCE / "wordlists" / "wordle_12972.txt", "guesses", language="none", path=small)
    add_lexicon(REFERENCE / "wordlists" / "wordle_answers_2315.txt", "answers", language="none", path=small)
    with KnowledgeBase(small) as kb:
        for shape, letters, sets in [
            ("5x5", 24, 58),
            ("5x5", 23, 101_344),
            ("4x5", 19, 6_431_743),
            ("4x5", 20, 45_147),
        ]:
            assert count_sets(kb, "answers", shape, narrow=SetFilter(min_letters=letters)) == SetCount(
                None, sets
            )
        assert in_sql(kb, "count_sets", "answers", "5x5", {"min_letters": 24}) == [(58, None)]
        assert in_sql(kb, "count_sets", "guesses", "5x5", {}) == [(11, 10)]
        for shape, sums in {"1x5": (4142, 1254), "2x5": (7062, 2506), "3x5": (9022, 3588)}.items():
            [best] = best_sets(kb, "guesses", shape, against="answers", limit=1)
            assert (round(best.letters * 2315), round(best.greens * 2315)) == sums
        for guesses, figures in {
            "roate": (60.424622, 5.882779, 195),
            "soare clint": (4.369330, 9.632906, 25),
            "geese": (328.099784, 3.861085, 756),
        }.items():
            assert kb.sql("FROM opener_quality(?, 'answers')", [guesses]) == [figures]


def test_reference_pangrams(kb):
    assert count_sets(kb, shape="pangram").sets == 20_790_356
    assert count_sets(kb, shape="pangram", narrow=SetFilter(min_length=3)).sets == 73_342


def test_sql_refuses_sizes_that_a_lexicon_lacks(made_up):
    with pytest.raises(QueryError, match="no SCOWL sizes"):
        in_sql(made_up, "count_sets", "made-up", "2x2", {"max_size": 35})
