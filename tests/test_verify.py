"""Each kind of wrong value is caught by its own check."""

import shutil

import pytest
from support import change_directly

from letterbase.builders import build_sets, evolve_sets, save_cipher, solve_cipher
from letterbase.query import KnowledgeBase


def failed_checks(path):
    with KnowledgeBase(path) as kb:
        return {check.check: check.example for check in kb.verify() if check.failures}


def contents(kb):
    """A digest of each table but the log of builds, and the definitions."""
    tables = kb.sql("SELECT table_name FROM duckdb_tables() WHERE table_name <> 'builds'")
    digests = {name: kb.sql(f"SELECT count(*), sum(hash(each)) FROM {name} each") for (name,) in tables}
    return digests, kb.catalog.definitions()


@pytest.fixture(scope="module")
def sound(small_original, tmp_path_factory):
    path = shutil.copy(small_original, tmp_path_factory.mktemp("verify") / "sound.duckdb")
    build_sets("seven", "2x5", path=path)
    evolve_sets("seven", population=64, seed=1, path=path)
    with KnowledgeBase(path) as kb:
        save_cipher(solve_cipher(kb, "1 2 3 2 4", lexicon="seven"), "saved", path=path)
    assert failed_checks(path) == {}
    return path


def test_the_default_build_passes(cli):
    assert {row["failures"] for row in cli("verify", "--format", "json").rows} == {0}


@pytest.mark.thorough
def test_wrong_blind_values_are_caught_and_a_forced_build_mends_them(cli, copy, kb):
    # Most of a check's time goes to the words, which the build brings back.
    emptied = ("words", "lexicons", "word_sets", "word_set_shapes")
    change_directly(copy, "; ".join(f"DELETE FROM {table}" for table in emptied))
    change_directly(
        copy,
        """UPDATE blind_states SET wins = 9, win_probability = 9 / 22 WHERE board = 'abc_z';
        UPDATE blind_moves SET best_slot = 2 WHERE board = '___ux' AND draw = 'e';
        UPDATE blind_gaps SET wins = wins * 1.01
        WHERE game = 'twenty' AND value_count = 500 AND slots = 10;
        UPDATE blind_strategies SET win_probability = 0.9 WHERE game = 'twenty' AND strategy = 'even'""",
    )
    result = cli("verify", "--format", "csv", db=copy)
    assert result.code == 3
    assert "as many rows as it says,0," in result.out.replace('"', "")
    for caught in (
        "sum of its best moves,1,abc_z",
        "___ux e",
        "twenty even",
        "mean of its openings,1,twenty",
    ):
        assert caught in result.out
    assert cli("build", "--all", "--force", db=copy).code == 0
    with KnowledgeBase(copy) as mended:
        assert contents(mended) == contents(kb)


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ("UPDATE words SET mask = xor(mask, 3) WHERE word = 'salad'", "Each word's"),
        ("UPDATE words SET pattern = 'ABCDE' WHERE word = 'salad'", "Each word's"),
        ("UPDATE words SET word = 'sala7' WHERE word = 'salad'", "Each word's"),
        ("UPDATE word_sets SET words = ['chunk', 'lunch'] WHERE rank = 1", "Each set's"),
        ("UPDATE word_sets SET words = [reverse(words[1]), words[2]] WHERE rank = 1", "Each set's"),
        ("UPDATE word_sets SET unused = 'q' WHERE rank = 1", "Each set's"),
        ("DELETE FROM word_sets WHERE rank = 1", "Each lexicon"),
        ("UPDATE word_set_shapes SET narrowed_by = '{}'", "Each stored shape"),
        ("UPDATE evolution_runs SET fitness = 24", "Each genetic run"),
        ("UPDATE cipher_keys SET letter = 'z' WHERE symbol = '1'", "Each key"),
        (
            "UPDATE cipher_keys SET letter = 'a' WHERE symbol = '1'; "
            "UPDATE cipher_solutions SET plaintext = 'aalad'",
            "Each key",
        ),
        ("DELETE FROM cipher_keys WHERE symbol = '1'", "Each key"),
        ("DROP MACRO TABLE blind_rank", "Every view"),
        ("INSERT INTO sources FROM sources", "No row"),
    ],
)
def test_one_wrong_value_is_caught(sound, tmp_path, change, check):
    path = shutil.copy(sound, tmp_path / "spoiled.duckdb")
    change_directly(path, change)
    assert [name for name in failed_checks(path) if name.startswith(check)]
