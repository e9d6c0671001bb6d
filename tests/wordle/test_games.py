"""Adding games, keeping them in step with their lexicons, and verifying them."""

from dataclasses import astuple

import duckdb
import pytest
from clients import INSTALLED, PYTHON_CLIENTS, outcomes_and_peak_bytes
from plain_wordle import least_total, reference_files, total_with

from letterbase.builders import add_lexicon, add_wordle, remove_lexicon, remove_wordle
from letterbase.query import InputError, KnowledgeBase, LetterbaseError, LimitError

TOY = {"guesses": "guesses", "answers": "answers", "length": 3}


def replace_list(path, name, words, **options):
    (file := path.with_name("list.txt")).write_text(words.replace(" ", "\n"), encoding="utf-8")
    return add_lexicon(file, name, replace=True, path=path, **options)


def failed_checks(path):
    with KnowledgeBase(path) as kb:
        return [
            astuple(check)[0] for check in kb.verify() if "Wordle" in astuple(check)[0] and check.failures
        ]


def test_the_only_lexicon_of_a_file_is_the_default(tmp_path):
    replace_list(path := tmp_path / "own.duckdb", "own", "bat cat eel", language="none")
    [opener] = add_wordle("own", length=3, path=path)
    assert opener.total_guesses == 5


def test_each_opener_has_its_least_total_and_the_start_has_the_best(toys):
    rows = toys.sql("SELECT word, is_answer FROM wordle_words WHERE game = 'toy'")
    words, answers = tuple(word for word, _ in rows), tuple(word for word, is_answer in rows if is_answer)
    totals = {opener: total_with(opener, answers, words, 6, False) for opener in ("cab", "eye")}
    assert {row.opener: row.total_guesses for row in toys.wordle.openers("toy")} == totals
    start = toys.wordle.next("", "toy")
    assert start.total_guesses == totals[start.guess] == min(totals.values())
    assert start.exact == (start.total_guesses == least_total(answers, words, 6, False))
    picked = toys.wordle.next("", "hard")
    assert (picked.total_guesses, picked.exact) == (least_total(answers, words, 6, True), True)
    assert failed_checks(toys.path) == []


def test_a_stored_opener_is_not_called_the_best_of_all(toy_file, kb):
    reports = []
    [row] = add_wordle("poor", **TOY, openers="EYE", path=toy_file, progress=reports.append)
    assert row.exact and "Solving eye [####################] 10 of 10 answers" in reports
    with KnowledgeBase(toy_file) as poor:
        assert not poor.wordle.next("", "poor").exact
    assert not kb.wordle.next().exact


def test_an_opener_that_cannot_assure_a_win_is_said_to_be_so(toy_file):
    rows = add_wordle("two", **TOY, max_guesses=2, openers="cab", path=toy_file)
    assert list(map(astuple, rows)) == [("cab", None, None, None, True)]
    assert rows.notes[0] == "'cab' cannot assure a win within 2 guesses, so it has no tree."
    assert failed_checks(toy_file) == []


def test_with_no_steps_a_game_still_gets_a_sound_tree(toy_file):
    [row] = add_wordle("rough", **TOY, steps=0, path=toy_file)
    assert row.total_guesses and not row.exact and failed_checks(toy_file) == []


def test_a_game_in_another_alphabet_reads_words_as_its_lexicon_does(toy_file):
    replace_list(toy_file, "greek", "θάλασσας κάλεσμας ελέφαντα άνθρωπος", fold_accents=True)
    add_wordle("greek", "greek", length=8, path=toy_file)
    with KnowledgeBase(toy_file) as kb:
        clue = kb.wordle.clue("ΘΆΛΑΣΣΑΣ", "κάλεσμας", "greek").clue
        assert (clue, kb.wordle.next(f"Θάλασσας:{clue}", "greek").guess) == ("_gg_g_gg", "καλεσμασ")
        assert list(map(astuple, kb.wordle.rank("", "greek"))) == kb.sql("FROM wordle_rank('', 'greek')")


@pytest.mark.parametrize(
    ("name", "options", "field", "problem"),
    [
        ("toy", {}, "name", "already"),
        ("wordle", {}, "name", "built-in"),
        ("new", {"answers": "klingon"}, "answers", "no lexicon 'klingon'"),
        ("new", {"length": 4}, "guesses", "no word of 4 letters"),
        ("new", {"length": 9}, "length", "limit of 8"),
        ("new", {"openers": ["cab", "dog"]}, "openers", "'dog' is not a guess"),
    ],
)
def test_a_game_that_cannot_be_made_is_refused(toy_file, name, options, field, problem):
    before = toy_file.read_bytes()
    with pytest.raises(LetterbaseError, match=problem) as raised:
        add_wordle(name, **TOY | options, path=toy_file)
    assert raised.value.field == field and toy_file.read_bytes() == before


def test_too_many_clues_are_refused(copy):
    with pytest.raises(LimitError, match="past the limit of 250,000,000"):
        add_wordle("huge", "english", "english", length=8, path=copy)


def test_replacing_a_lexicon_solves_its_games_again(toy_file):
    assert "Solved the Wordle game 'toy' again." in replace_list(toy_file, "answers", "bat cat rat").notes
    with KnowledgeBase(toy_file) as kb:
        assert [row.opener for row in kb.wordle.openers("toy")] == ["cab", "eye"]
        assert kb.wordle.next("", "toy").answers == kb.wordle.next("", "hard").answers == 3
    assert failed_checks(toy_file) == []


def test_a_lexicon_that_would_break_a_game_is_refused_first(toy_file):
    before = toy_file.read_bytes()
    with pytest.raises(InputError, match=r"game 'toy' cannot be made .* 'eye' is not a guess"):
        replace_list(toy_file, "guesses", "cab fib")
    assert toy_file.read_bytes() == before


def test_a_game_outlives_its_lexicons_until_it_is_removed(toy_file, toys):
    remove_lexicon("guesses", path=toy_file)
    assert "its other lexicon is gone" in replace_list(toy_file, "answers", "rat").notes[-1]
    remove_wordle("hard", path=toy_file)
    with KnowledgeBase(toy_file) as kb:
        assert kb.wordle.next("HIM:___", "toy") == toys.wordle.next("him:___", "toy")
        assert [game.game for game in kb.wordle.games()] == ["tight", "toy"]
    assert failed_checks(toy_file) == []


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("DELETE FROM wordle_moves WHERE game = 'toy' AND history = 'eye:___'", "finds every answer"),
        ("UPDATE wordle_openers SET total_guesses = total_guesses - 1", "finds every answer"),
        ("UPDATE wordle_games SET max_guesses = 2", "finds every answer"),
        ("UPDATE wordle_moves SET answers = 4 WHERE history = 'eye:___'", "pass through it"),
        ("UPDATE wordle_moves SET guess = 'eye' WHERE game = 'toy' AND history = ''", "pass through it"),
        ("UPDATE wordle_games SET hard = true", "are legal"),
        ("DELETE FROM wordle_words WHERE word = 'tab'", "words that it says"),
    ],
)
def test_verify_finds_damage(toy_file, damage, check):
    with duckdb.connect(toy_file) as client:
        client.execute(damage)
    assert any(check in name for name in failed_checks(toy_file))


@pytest.mark.thorough
def test_the_original_lists_give_the_published_figures(small):
    for name, file in zip(("guesses", "answers"), reference_files(), strict=True):
        add_lexicon(file, name, path=small)
    [row] = add_wordle("real", "guesses", "answers", openers="salet", path=small)
    assert (row.total_guesses, row.exact) == (7920, True) and failed_checks(small) == []
    with KnowledgeBase(small) as kb:
        assert [kb.wordle.next(f"crane:{clue}").total_guesses for clue in ("_yg__", "_____")] == [57, 735]
        assert kb.wordle.review("crane:__y_y slate:__y_y")[1].choice == pytest.approx((111 - 130) / 46)
        ranking = kb.wordle.rank(by="answers_left")
        assert [row.guess for row in ranking[:5]] == ["roate", "raise", "raile", "soare", "arise"]
        assert len(ranking) == 12972 and astuple(ranking[0]) == ("roate", 5.882779, 60.424622, 195, False)
        for shape, words, bits in [("1x5", ["soare"], 5.88596), ("2x5", ["clint", "soare"], 9.632906)]:
            [best] = kb.sets.best("guesses", shape, against="answers", by="bits", limit=1)
            assert (best.words, best.bits) == (words, bits)


@pytest.mark.thorough
@pytest.mark.parametrize("client", [INSTALLED, *PYTHON_CLIENTS])
def test_ranking_in_sql_answers_or_names_its_limit(copy, client):
    # Long words have the most different clues, and so take the most memory. Ranking needs no tree.
    with duckdb.connect(copy) as connection:
        for game, answers in {"long": 1070, "past": 1100}.items():
            connection.execute(f"""
                INSERT INTO wordle_games SELECT * REPLACE ('{game}' AS game, 8 AS length)
                FROM wordle_games LIMIT 1;
                INSERT INTO wordle_words
                SELECT '{game}', word, row_number() OVER (ORDER BY hash(word)) <= {answers}, true, 0
                FROM words WHERE lexicon = 'english' AND length = 8
            """)
    queries = [
        f"SELECT count(*) > 10000 FROM wordle_rank('', '{game}')" for game in ("wordle", "long", "past")
    ]
    (*answered, refused), peak = outcomes_and_peak_bytes(client, copy, queries)
    assert answered == ["[(True,)]"] * 2 and "40,000,000 guesses times answers" in refused and peak < 2e9
