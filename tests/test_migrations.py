"""How an older file is read, and what stops its migration."""

import os
from pathlib import Path

import pytest
from support import change_directly, unpacked_fixture

from letterbase.builders import add_lexicon, build
from letterbase.db import definitions, migrations
from letterbase.query import KnowledgeBase, WriteError


@pytest.fixture
def format_1(tmp_path):
    return unpacked_fixture(1, tmp_path)


def copies():
    return list(Path(os.environ["XDG_CACHE_HOME"]).rglob("*.duckdb"))


def test_an_older_file_answers_this_releases_questions_from_one_copy(format_1, seven_words):
    before = format_1.read_bytes()
    with KnowledgeBase(format_1) as kb:
        assert kb.words.search("mine", sort="score")[0].word == "waltz"
        assert kb.sql("SELECT word_score('a')") == [(1,)]
    [copy] = copies()
    made = copy.stat().st_mtime_ns
    KnowledgeBase(format_1).close()
    assert (format_1.read_bytes(), copy.stat().st_mtime_ns) == (before, made)

    change_directly(format_1, "CREATE TABLE later AS SELECT 7")
    with KnowledgeBase(format_1) as kb:
        assert (kb.sql("FROM later"), len(copies())) == ([(7,)], 1)
    add_lexicon(seven_words, "newer", path=format_1)
    assert copies() == []


def test_an_older_file_opens_without_a_cache_folder(format_1, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(format_1 / "not a folder"))
    with KnowledgeBase(format_1) as kb:
        assert kb.words.has("café", "mine")


def test_a_copy_renames_what_this_release_needs_and_the_users_views_follow(format_1, caplog):
    change_directly(
        format_1,
        """CREATE TABLE Named_Sets AS SELECT 5 AS n; CREATE INDEX by_n ON named_sets (n);
        CREATE MACRO word_score(n, times := 2) AS n * times;
        ALTER TABLE lexicons ADD COLUMN folding VARCHAR DEFAULT 'mine';
        CREATE SCHEMA app;
        CREATE VIEW app.scores AS SELECT word_score(n) AS word_score, 'named_sets' FROM main.named_sets;
        CREATE MACRO folded() AS TABLE SELECT DISTINCT folding FROM lexicons;
        CREATE VIEW unclear AS SELECT bag FROM blind_games, (SELECT 1 AS bag)""",
    )
    with KnowledgeBase(format_1) as kb:
        assert kb.sql("SELECT word_score, * EXCLUDE (word_score) FROM app.scores") == [(10, "named_sets")]
        assert kb.sql("FROM folded()") == [("mine",)]
        assert kb.sql("SELECT word_score('q'), word_score_of_mine(n) FROM named_sets_of_mine") == [(10, 10)]
        assert (kb.words.lexicon("mine").folding, kb.sets.searches()) == (None, [])
    assert "the table 'Named_Sets', so yours is read as Named_Sets_of_mine" in caplog.text
    assert "cannot run the view 'unclear'" in caplog.text


def test_a_failed_step_changes_nothing(format_1, seven_words, monkeypatch):
    failing = migrations.Step(
        2, lambda connection: connection.execute("DROP TABLE words; SELECT error('No.')")
    )
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, failing))
    before = format_1.read_bytes()
    with pytest.raises(WriteError, match="unchanged"):
        add_lexicon(seven_words, "newer", path=format_1)
    assert format_1.read_bytes() == before


@pytest.mark.parametrize(
    ("made", "named"),
    [
        ("CREATE TABLE Letterbase_Names (n INTEGER)", "the table 'Letterbase_Names'"),
        ("CREATE VIEW letterbase_names AS SELECT 1", "the view 'letterbase_names'"),
        ("CREATE MACRO word_score(word) AS 1", "the macro 'word_score'"),
    ],
)
def test_a_name_that_the_user_has_stops_the_write(format_1, made, named):
    change_directly(format_1, made)
    before = format_1.read_bytes()
    with pytest.raises(WriteError, match=f"Rename {named}"):
        build(format_1)
    assert format_1.read_bytes() == before


@pytest.mark.parametrize(
    "made",
    [
        "MACRO mine() AS TABLE SELECT bag FROM blind_games, (SELECT 1 AS bag)",
        "MACRO mine(n := 1) AS n + (SELECT max(bag) FROM blind_games, (SELECT 1 AS bag))",
        "MACRO mine(b) AS TABLE FROM blind_odds(b, game := 'nine') UNION ALL SELECT 'x', 0.5, 1, 2",
        "VIEW mine AS SELECT bag FROM blind_games, (SELECT 1 AS bag)",
    ],
)
def test_what_new_columns_would_break_stops_the_write(format_1, made):
    change_directly(format_1, f"CREATE {made}")
    with pytest.raises(WriteError, match="'mine' would not survive"):
        build(format_1)


def test_a_later_release_leaves_a_users_macro_alone_too(small, seven_words, monkeypatch):
    change_directly(small, "CREATE MACRO newest() AS 'mine'")
    script = definitions.script() + "\nCREATE OR REPLACE MACRO newest() AS 'ours';"
    monkeypatch.setattr(definitions, "script", lambda: script)
    with pytest.raises(WriteError, match="Rename the macro 'newest'"):
        add_lexicon(seven_words, "newer", path=small)
