"""The Python entry point, and the default build's bookkeeping."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from string import ascii_lowercase

import pytest
import sqlalchemy as sa

from letterbase.builders import add_lexicon
from letterbase.db.schema import metadata
from letterbase.query import KnowledgeBase, QueryError


def test_a_row_reads_by_place_name_or_attribute(kb):
    rows = kb.sql(
        "SELECT count(*) AS n, 'x' AS word FROM words WHERE lexicon = 'english' AND length = $n", {"n": 1}
    )
    assert rows.columns == ["n", "word"]
    assert rows[0][0] == rows[0]["n"] == rows[0].n == 26
    assert dict(pickle.loads(pickle.dumps(rows[0]))) == {"n": 26, "word": "x"}


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TEMP TABLE t AS SELECT 1",
        "USE memory",
        "ATTACH '{0}'",
        "COPY meta TO '{0}'",
        "EXPLAIN ANALYZE COPY meta TO '{0}'",
        "WITH x AS (COPY meta TO '{0}') SELECT 1",
        "EXPLAIN ANALYZE DELETE FROM meta",
    ],
)
def test_sql_changes_nothing(kb, tmp_path, statement):
    with pytest.raises(QueryError):
        kb.sql(statement.format(tmp_path / "out"))
    assert list(tmp_path.iterdir()) == []
    assert len(kb.sql("FROM meta")) == 1


def test_threads_share_one_knowledge_base(kb):
    def ask(draw):
        return kb.blind.best("_____", draw).best_slot, kb.sql("SELECT ?", [draw])[0][0]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(ask, ascii_lowercase * 8)) == list(map(ask, ascii_lowercase)) * 8


def test_the_pinned_dialect_works_with_duckdb_2(kb):
    assert kb.sql("SELECT version()")[0][0].startswith("v2.")
    reflected = sa.Table("word_sets", sa.MetaData(), autoload_with=kb.engine)
    assert reflected.columns.keys() == metadata.tables["word_sets"].columns.keys()
    with kb.engine.connect() as connection:
        query = (
            sa.select(reflected.c.words, reflected.c.mask)
            .where(reflected.c.lexicon == "english")
            .order_by(reflected.c.rank)
        )
        assert connection.execute(query.offset(1)).one() == (
            ["chunk", "fjord", "gymps", "vibex", "waltz"],
            2**26 - 1 - 2**16,
        )
        with pytest.raises(sa.exc.DBAPIError, match="read-only"):
            connection.execute(reflected.delete())


def test_an_open_file_stays_until_it_is_refreshed(small, seven_words):
    def lexicons(kb):
        with kb.engine.connect() as connection:
            return len(kb.words.lexicons()), connection.scalar(sa.text("SELECT count(*) FROM lexicons"))

    with KnowledgeBase(small) as kb:
        assert not kb.refresh()
        _, under_way = kb.stream("FROM range(100000)")
        add_lexicon(seven_words, "again", path=small)
        with KnowledgeBase(small) as newer:
            assert (lexicons(kb), lexicons(newer)) == ((1, 1), (2, 2))
        assert kb.refresh()
        assert lexicons(kb) == (2, 2)
        assert len(list(under_way)) == 100_000
    with pytest.raises(QueryError, match="closed"):
        kb.words.lexicons()


def test_everything_has_a_comment(kb):
    assert [row for row in [*kb.catalog.definitions(), *kb.catalog.columns()] if not row.comment] == []


def test_the_file_records_its_format_builds_and_sources(kb):
    assert kb.sql("SELECT application, format_version FROM meta") == [("letterbase", 3)]
    assert kb.sql("SELECT count(*), count(DISTINCT (builder, target)), min(seconds) > 0 FROM builds") == [
        (11, 11, True)
    ]
    assert kb.sql("SELECT source FROM sources WHERE length(notice) > 200 ORDER BY 1") == [
        ("offensive-words",),
        ("scowl",),
        ("sotu",),
        ("wordfreq",),
        ("wordnet",),
    ]
    assert kb.path.stat().st_size < 80e6
