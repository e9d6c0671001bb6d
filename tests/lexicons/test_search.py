"""Checking words, and counting and sorting a search."""

import pytest

from letterbase.builders import add_lexicon
from letterbase.query import CheckedWord, KnowledgeBase
from letterbase.query.lexicons.orders import word_score


def test_words_are_checked_in_order_and_as_given(kb, cli):
    assert (kb.words.has("Fjord"), kb.words.has("fjordd"), kb.words.has("")) == (True, False, False)
    assert kb.words.check(["zzz?", "CAT", "CAT"]) == [
        CheckedWord("zzz?", False),
        *[CheckedWord("CAT", True)] * 2,
    ]
    rows = [{"word": "Cat", "found": True}, {"word": "ice cream", "found": False}]
    assert cli("lexicon", "check", "Cat", "ice cream", "--format", "json").rows == rows
    assert cli("lexicon", "check", "-", "--format", "json", stdin="\ufeffCat \r\n\r\nice cream").rows == rows


def test_a_count_ignores_the_page(kb, cli):
    assert kb.words.count() == 251_138
    assert cli("words", "--length", "1", "--count", "--limit", "3", "--format", "csv").out == "words\n26\n"


@pytest.mark.parametrize(
    ("sort", "words"),
    [
        ("common", "it quite quiet quit tie quiz"),
        ("length", "quite quiet quit quiz tie it"),
        ("alphabet", "it quiet quit quite quiz tie"),
        ("score", "quiz quite quiet quit tie it"),
    ],
)
def test_each_order(cli, sort, words):
    command = "words --subanagram quitez --regex ^(it|tie|qui.+)$ --min-zipf 3 --format json --sort"
    rows = cli(*command.split(), sort).rows
    assert ([row["word"] for row in rows], "score" in rows[0]) == (words.split(), sort == "score")


def test_a_racks_blanks_score_nothing(cli):
    command = "words --subanagram QUIZ_es --regex ^(quizzes|quinze|quiz|seize)$ --sort score --format json"
    scores = [(row["word"], row["score"]) for row in cli(*command.split()).rows]
    assert scores == [("quizzes", 24), ("quinze", 23), ("quiz", 22), ("seize", 13)]


def test_scores(kb):
    words = ["quiz", "oxyphenbutazone", "café", "", *"abcdefghijklmnopqrstuvwxyz"]
    [(scores,)] = kb.sql("SELECT list_transform(?, lambda word: word_score(word))", [words])
    assert (scores[:4], sum(scores[4:])) == ([22, 41, None, 0], 87)
    assert scores == list(map(word_score, words))


def test_every_question_is_folded_as_its_lexicon_was(small, tmp_path):
    (tmp_path / "list.txt").write_text("Été\nhiver", encoding="utf-8")
    add_lexicon(tmp_path / "list.txt", "fr", fold_accents=True, path=small)
    add_lexicon(tmp_path / "list.txt", "accented", path=small)
    for memory in (True, False):
        with KnowledgeBase(small, memory=memory) as kb:
            kb.preload()
            assert kb.words.has("ÉTÉ", "fr")
            assert kb.words.count("accented", in_lexicon="fr") == 2
            for wanted in ({"regex": "^été$"}, {"anagram": "téé"}, {"wildcard": "é?é"}):
                assert [row.word for row in kb.words.search("fr", **wanted)] == ["ete"]
