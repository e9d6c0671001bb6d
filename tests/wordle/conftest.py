import shutil

import pytest

from letterbase.builders import add_lexicon, add_wordle
from letterbase.query import KnowledgeBase

ANSWERS = "bat cat fat hat mat bee eel eke tee ace"
GUESSES = "cab fib him elf tab eye"


@pytest.fixture(scope="session")
def toys_original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toys")
    path = folder / "toys.duckdb"
    for name, words in {"answers": ANSWERS, "guesses": GUESSES}.items():
        (folder / name).write_text(words.replace(" ", "\n"))
        add_lexicon(folder / name, name, path=path)
    add_wordle("toy", "guesses", "answers", length=3, openers=["cab", "eye"], path=path)
    add_wordle("hard", "guesses", "answers", length=3, hard=True, path=path)
    add_wordle("tight", "guesses", "answers", length=3, max_guesses=3, path=path)
    return path


@pytest.fixture(scope="session")
def toys(toys_original):
    """Three games of ten answers: `toy`, `hard` and `tight`."""
    with KnowledgeBase(toys_original) as kb:
        yield kb


@pytest.fixture
def toy_file(toys_original, tmp_path):
    return shutil.copy(toys_original, tmp_path / "toys.duckdb")
