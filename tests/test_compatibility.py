"""Files of every released format stay readable, and come through a write whole.

Each fixture was written by its release, and format-N.json has what that release answered from it.
All of them hold the lexicon `mine`, the game `nine`, the puzzle `riddle` and the view `my_view`.
"""

import shutil
import signal
import subprocess
import sys

import duckdb
import pytest
from clients import answers_of, our_answers
from records import FIXTURES, answers, breaches, read_record
from support import ROOT, change_directly, unpacked_fixture

from letterbase.builders import add_lexicon, build
from letterbase.db.connection import FORMAT_VERSION
from letterbase.db.schema import metadata
from letterbase.query import KnowledgeBase, Move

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


# All but those that are internal, or describe the release that last wrote the file.
STORED_TABLES = """
SELECT schema_name, table_name, string_agg(format('"{}"', column_name), ', ')
FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (database_name, schema_name, table_name)
WHERE database_name = 'old' AND NOT starts_with(table_name, '_lb_')
    AND table_name NOT IN ('build_choice', 'meta', 'letterbase_names', 'sources')
GROUP BY ALL
"""
FROM_THE_DEFAULT_BUILD = {
    "build_choice",
    "blind_moves",
    "blind_states",
    "vocabulary",
    "word_pairs",
    "words.scowl_size",
}
# Format 2's fixture has this narrowed build without a name, which the migration gives one.
NARROWED = ("mine", "2x5", 10, 10, False, '{"without_words": ["lunch"]}')

RELEASED_FORMATS = range(1, len(list(FIXTURES.glob("format-*.json"))) + 1)
each_format = pytest.mark.parametrize("format", RELEASED_FORMATS)


def assert_is_whole(path, format, *, grown=False):
    """If it has `grown`, its lists of games, lexicons and puzzles are not compared."""
    recorded = read_record(FIXTURES / f"format-{format}.json")["answers"]
    if format == 2:
        searches = recorded["sets searches"]
        named = dict(zip(searches["columns"], (*NARROWED, "mine-2x5-narrowed"), strict=True))
        searches["rows"].insert(1, named)
        searches["count"] += 1
    with KnowledgeBase(path) as kb, KnowledgeBase(path, memory=False) as by_sql:
        asked = [question for question in recorded if not (grown and question.endswith((" list", " games")))]
        assert list(breaches({each: recorded[each] for each in asked}, answers(by_sql, asked))) == []
        assert [check for check in kb.verify() if check.failures] == []
        kb.preload()
        for each in (kb, by_sql):
            assert each.words.has("CAFÉ", "mine")
            assert [row.word for row in each.words.search("mine", length=5, has="u")] == ["lunch", "chunk"]
            assert each.blind.best("_,_,_", 5, "nine") == Move("_,_,_", "5", 2, [2], 32, 56, 32 / 56)
            assert [row.slot for row in each.blind.rank("_,_,_", 5, "nine")] == [2, 1, 3]
            assert [row.best_slot for row in each.blind.review("5:1", "nine")] == [2]


def lost_rows(old, new):
    """By table, the rows of the file `old` that `new` lacks, in the columns of `old`."""
    with duckdb.connect() as client:
        client.execute(f"ATTACH '{old}' AS old (READ_ONLY); ATTACH '{new}' AS new (READ_ONLY)")
        lost = {}
        for schema, table, columns in client.execute(STORED_TABLES).fetchall():
            rows = f"SELECT {columns} FROM {{}}.{schema}.{table}"
            lost[table] = client.execute(f"{rows.format('old')} EXCEPT ALL {rows.format('new')}").fetchall()
    assert "my_notes" in lost
    return {table: rows for table, rows in lost.items() if rows}


@each_format
def test_a_file_answers_without_being_written(format, tmp_path, cli):
    path = unpacked_fixture(format, tmp_path)
    path.chmod(0o444)
    before = path.read_bytes()
    assert_is_whole(path, format)
    for command in ("info", "schema"):
        assert cli(command, "--format", "json", db=path).rows
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.thorough
@each_format
def test_nothing_is_lost_by_a_write_or_a_build(format, tmp_path, seven_words, kb):
    def users_answers():
        with KnowledgeBase(path) as opened:
            return our_answers(opened, USERS_QUESTIONS)

    path = unpacked_fixture(format, tmp_path)
    change_directly(path, USERS_OWN)
    old, before = shutil.copy(path, tmp_path / "before.duckdb"), users_answers()
    for write in (lambda: add_lexicon(seven_words, "newer", path=path), lambda: build(path, all=True)):
        write()
        assert lost_rows(old, path) == ({"word_set_shapes": [NARROWED]} if format == 2 else {})
        assert users_answers() == answers_of("duckdb-1.4", path, USERS_QUESTIONS) == before
        assert_is_whole(path, format, grown=True)
    with KnowledgeBase(path) as written:
        assert written.sql("SELECT format_version FROM meta") == [(FORMAT_VERSION,)]
        ours = {row.relation for row in kb.catalog.columns()}
        assert [row for row in written.catalog.columns() if row.relation in ours] == kb.catalog.columns()


@pytest.mark.thorough
@pytest.mark.parametrize("format", [1, 2])
def test_a_migration_killed_at_each_step_leaves_the_old_file_or_the_new_one_whole(format, tmp_path):
    path = unpacked_fixture(format, tmp_path)
    old = shutil.copy(path, tmp_path / "before")
    command = [sys.executable, ROOT / "tests" / "dying_writer.py", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writers:
        # Each write finds what the one before it left behind.
        for step in range(1, 100):
            print(step, file=writers.stdin, flush=True)
            ending = int(writers.stdout.readline())
            if path.read_bytes() != old.read_bytes():
                break
            assert ending == -signal.SIGKILL
    assert step > 5
    assert lost_rows(old, path) == ({"word_set_shapes": [NARROWED]} if format == 2 else {})
    assert_is_whole(path, format)


def test_the_newest_fixture_has_a_value_in_every_column(tmp_path):
    """If not, store one in scripts/make_fixture.py, and run that."""
    newest = RELEASED_FORMATS[-1]
    with KnowledgeBase(unpacked_fixture(newest, tmp_path)) as kb:
        empty = {
            f"{table.name}.{column.name}"
            for table in metadata.tables.values()
            if table.name not in FROM_THE_DEFAULT_BUILD and table.info["since"] <= newest
            for column in table.columns
            if column.info["since"] <= newest
            and kb.sql(f"""FROM {table.name} WHERE "{column.name}"::VARCHAR <> '[]' LIMIT 1""") == []
        }
    assert empty - FROM_THE_DEFAULT_BUILD == {"word_set_shapes.narrowed_by"}, "Only that one is always NULL."
