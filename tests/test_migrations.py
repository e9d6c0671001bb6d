"""What an old file cannot answer, and what stops its migration."""

import pytest
from support import change_directly, unpacked_fixture

from letterbase.builders import add_lexicon, build
from letterbase.db import definitions, migrations
from letterbase.query import KnowledgeBase, NotBuiltError, WriteError


@pytest.fixture
def format_1(tmp_path):
    return unpacked_fixture(1, tmp_path)


def test_a_newer_question_says_to_build(format_1, cli):
    before = format_1.read_bytes()
    with KnowledgeBase(format_1) as kb, KnowledgeBase(format_1, memory=False) as by_sql:
        kb.preload()
        for asked in (kb, by_sql):
            with pytest.raises(NotBuiltError, match="Run `letterbase build`"):
                asked.words.search("mine", sort="score")
    assert "letterbase build" in cli("sql", "SELECT word_score('a')", db=format_1).err
    assert format_1.read_bytes() == before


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
