"""Files of every released format stay readable, and come through a migration whole."""

import lzma

import pytest
from clients import answers_of, our_answers
from support import ROOT, change_directly

from letterbase.builders import add_lexicon, build
from letterbase.db import definitions, migrations
from letterbase.query import KnowledgeBase, NotBuiltError, WriteError
from letterbase.query.blind.rows import Move

USERS_OWN = """
CREATE SCHEMA app;
CREATE VIEW every_game AS SELECT * FROM blind_games;
CREATE VIEW "odd ""name"" (1)" AS SELECT * FROM every_game JOIN blind_strategies USING (game);
CREATE VIEW app.lists(title) AS SELECT *, 1 AS one FROM main.lexicons;
CREATE VIEW ranked AS FROM blind_rank('_,_,_', 5, game := 'nine');
CREATE VIEW reviewed AS FROM blind_review('5:2', game := 'nine');
CREATE VIEW stamp AS SELECT * EXCLUDE (format_version, definitions_hash) FROM meta;
CREATE MACRO odds_of(board) AS TABLE SELECT win_probability FROM blind_odds(board, game := 'nine');
CREATE INDEX by_word ON words (word);
CREATE INDEX by_game ON blind_games (game);
CREATE UNIQUE INDEX by_lexicon ON lexicons (lexicon);
CREATE INDEX by_puzzle ON cipher_solutions (puzzle);
COMMENT ON VIEW every_game IS 'Mine.'
"""
USERS_QUESTIONS = [
    "FROM every_game WHERE game = 'nine'",
    """FROM "odd ""name"" (1)" WHERE game = 'nine' ORDER BY strategy""",
    "FROM app.lists WHERE title = 'mine'",
    "FROM ranked",
    "FROM reviewed",
    "FROM stamp",
    "FROM odds_of('_,5,_')",
    "SELECT shout(note) FROM my_view",
    "SELECT comment FROM duckdb_views() WHERE view_name = 'every_game'",
]


def assert_format_1_is_whole(path):
    with KnowledgeBase(path) as kb:
        assert [row.word for row in kb.words.search("mine", length=5, has="u")] == ["lunch", "chunk"]
        assert [row.word for row in kb.words.search("mine", has="é")] == ["café"]
        assert [row.words for row in kb.sets.list("mine")] == [["chunk", "fjord", "gymps", "vibex", "waltz"]]
        assert kb.blind.best("_,_,_", 5, "nine") == Move("_,_,_", "5", 2, [2], 32, 56, 32 / 56)
        assert [(row.plaintext, row.key["moon"]) for row in kb.ciphers.solutions("riddle")] == [
            ("salad", "a")
        ]
        assert [(run.fitness, run.stored_set) for run in kb.sets.runs()] == [(25, True)]
        assert kb.sql("SELECT shout(note) FROM my_view") == [("KEEP ME",)]
        assert [check for check in kb.verify() if check.failures] == []


@pytest.fixture
def format_1(tmp_path):
    """Written once, by the first release. Never regenerate it."""
    path = tmp_path / "old.duckdb"
    path.write_bytes(lzma.decompress((ROOT / "tests" / "fixtures" / "format-1.duckdb.xz").read_bytes()))
    return path


def test_a_format_1_file_answers_without_being_written(format_1, cli):
    format_1.chmod(0o444)
    before = format_1.read_bytes()
    assert_format_1_is_whole(format_1)
    with KnowledgeBase(format_1) as kb, KnowledgeBase(format_1, memory=False) as by_sql:
        kb.preload()
        for asked in (kb, by_sql):
            assert asked.words.has("CAFÉ", "mine")
            assert [row.slot for row in asked.blind.rank("_,_,_", 5, "nine")] == [2, 1, 3]
            assert [row.best_slot for row in asked.blind.review("5:1", "nine")] == [2]
            with pytest.raises(NotBuiltError, match="Run `letterbase build`"):
                asked.words.search("mine", sort="score")
    for command in (
        *("info", "schema", "blind list", "lexicon list", "cipher list", "sets runs", "cipher show riddle"),
        *(f"blind {question} --game nine" for question in ("odds", "openings", "compare", "best _,_,_ 5")),
    ):
        assert cli(*command.split(), "--format", "json", db=format_1).rows, command
    assert "letterbase build" in cli("sql", "SELECT word_score('a')", db=format_1).err
    assert (format_1.read_bytes(), list(format_1.parent.iterdir())) == (before, [format_1])


def test_what_the_user_stored_gives_the_same_answers_after_migration(format_1, seven_words, kb):
    def answers():
        with KnowledgeBase(format_1) as opened:
            return our_answers(opened, USERS_QUESTIONS)

    change_directly(format_1, USERS_OWN)
    before = answers()
    for write in (lambda: add_lexicon(seven_words, "newer", path=format_1), lambda: build(format_1)):
        write()
        assert answers() == answers_of("duckdb-1.4", format_1, USERS_QUESTIONS) == before
        assert_format_1_is_whole(format_1)
    with KnowledgeBase(format_1) as migrated:
        assert migrated.sql("SELECT format_version FROM meta") == [(2,)]
        ours = {row.relation for row in kb.catalog.columns()}
        assert [row for row in migrated.catalog.columns() if row.relation in ours] == kb.catalog.columns()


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
