"""A saved puzzle keeps its model. A stand-in scores here, and `model_check.py` has real ones."""

import shutil
from pathlib import Path

import pytest

from letterbase.builders import add_lexicon, save_cipher, solve_cipher
from letterbase.query import InputError, KnowledgeBase
from letterbase.query.ciphers import rescoring

PUZZLE = "Xqi gzx wzx kr xqi bzx."


class FondOfLateLetters:
    def __init__(self, name):
        if name != "hub/model" and not Path(name).is_dir():
            raise InputError("It is gone.", field="model")

    def scores(self, texts):
        return [float(sum(text.encode())) for text in texts]


@pytest.fixture
def replace_lexicon(small, tmp_path, monkeypatch):
    """A function that replaces the lexicon `mine`, as a new process in another directory would."""
    monkeypatch.setattr(rescoring, "CausalModel", FondOfLateLetters)
    (tmp_path / "private-folder").mkdir()
    (file := tmp_path / "mine.txt").write_text("the\ncat\nsat\non\nmat\nbat\nrat\n")

    def replace():
        rescoring.load_model.cache_clear()
        monkeypatch.chdir(tmp_path.parent)
        return add_lexicon(file, "mine", language="en", replace=True, path=small).notes

    replace()
    monkeypatch.chdir(tmp_path)
    yield replace
    rescoring.load_model.cache_clear()


def saved_with(model, path):
    with KnowledgeBase(path) as kb:
        plain, result = (solve_cipher(kb, PUZZLE, lexicon="mine", model=each) for each in (None, model))
    assert result.solutions != plain.solutions
    save_cipher(result, "saved", path=path)
    return stored(path)


def stored(path):
    with KnowledgeBase(path) as kb:
        return kb.ciphers.solutions("saved"), kb.sql("FROM cipher_puzzles")


@pytest.mark.parametrize("model", ["hub/model", "private-folder"])
def test_it_is_solved_again_with_its_model(small, replace_lexicon, model):
    before = saved_with(model, small)
    assert any(note.startswith("Solved 'saved' again") for note in replace_lexicon())
    assert stored(small) == before
    assert "private-folder" not in str(before)


@pytest.mark.parametrize(
    ("removed", "cause"),
    [("private-folder", "It is gone."), ("models", "Its model is a folder of another user or machine.")],
)
def test_nothing_is_lost_when_the_model_cannot_be_loaded(small, replace_lexicon, tmp_path, removed, cause):
    before = saved_with("private-folder", small)
    shutil.rmtree(next(tmp_path.rglob(removed)))
    assert f"Kept 'saved' with its earlier solutions: {cause}" in replace_lexicon()
    assert stored(small) == before
