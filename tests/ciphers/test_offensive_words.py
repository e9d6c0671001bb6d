"""The table of offensive words, and the puzzles that leave them out."""

import pytest
from support import REFERENCE, change_directly, needs_reference, unpacked_fixture

from letterbase.builders import add_lexicon, encipher, make_cipher, solve_cipher
from letterbase.db.errors import InputError
from letterbase.query import KnowledgeBase


@pytest.fixture(scope="module")
def english(kb):
    return {word for (word,) in kb.sql("SELECT word FROM offensive_words WHERE language = 'en'")}


def test_slurs_and_inflections_are_listed_and_their_lookalikes_are_not(english):
    assert {"pussy", "pussies", "raped", "rapes", "shitting", "whored", "dagos", "squaws"} <= english
    assert {"labia", "mammy", "prostitution", "seduced"} <= english
    assert english.isdisjoint(
        {"spiced", "butter", "assess", "pudding", "testing", "heroines", "black", "gay"}
    )


@needs_reference
def test_few_everyday_words_are_listed(english):
    answers = (REFERENCE / "wordlists/wordle_answers_2315.txt").read_text(encoding="utf-8").split()
    assert len(english.intersection(answers)) < 0.012 * len(answers)


def test_a_file_with_only_a_lexicon_has_the_table_and_its_notice(kb, small):
    with KnowledgeBase(small) as alone:
        for question in (
            "FROM offensive_words ORDER BY ALL",
            "FROM sources WHERE source = 'offensive-words'",
        ):
            assert alone.sql(question) == kb.sql(question) != []


def test_an_older_file_has_the_table(kb, tmp_path):
    with KnowledgeBase(unpacked_fixture(2, tmp_path)) as older:
        assert older.sql("FROM offensive_words ORDER BY ALL") == kb.sql("FROM offensive_words ORDER BY ALL")


@pytest.mark.parametrize("seed", [74, 79])
def test_a_made_puzzle_has_none(kb, english, seed):
    assert english.isdisjoint(make_cipher(kb, seed=seed).plaintext.split())


@pytest.mark.parametrize("options", [{}, {"language": "es"}, {"language": "es", "fold_accents": True}])
def test_a_users_lexicon_loses_them_too(small, tmp_path, options):
    (file := tmp_path / "mine.txt").write_text("cabrón\nmierda\nfucked\nfuerte\n", encoding="utf-8")
    add_lexicon(file, "mine", path=small, **options)
    with KnowledgeBase(small) as kb, pytest.raises(InputError, match="has 1 such word,"):
        make_cipher(kb, lexicon="mine", length=6, min_zipf=0)


def test_a_cryptogram_spells_none_by_chance(small):
    def enciphered():
        with KnowledgeBase(small) as kb:
            return encipher(kb, "lunch salad", seed=1).ciphertext.split()

    word = enciphered()[0]
    assert word in enciphered()
    change_directly(small, f"INSERT INTO offensive_words BY NAME SELECT 'en' AS language, '{word}' AS word")
    assert word not in enciphered()


def test_searches_stay_complete(kb):
    assert kb.words.has("raped")
    solved = solve_cipher(kb, "1 2 3 4 5", givens=["1 2 3 4=rape"])
    assert "raped" in [each.plaintext for each in solved.solutions]
