"""The options that a list keeps when it replaces another."""

import pytest
from support import unpacked_fixture

from letterbase.builders import add_lexicon
from letterbase.query import InputError, KnowledgeBase

AFFIXES = "SFX S Y 1\nSFX S 0 s .\n"


@pytest.fixture
def add(small, tmp_path):
    """Add or replace a lexicon from a text, and give its words."""

    def run(text, name="mine", file="list.txt", path=small, **options):
        (tmp_path / "list.aff").write_text(AFFIXES)
        (tmp_path / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        run.added = add_lexicon(tmp_path / file, name, replace=True, path=path, **options)
        with KnowledgeBase(path) as kb:
            return " ".join(row.word for row in kb.words.search(name, sort="alphabet"))

    return run


def test_what_describes_the_lexicon_is_kept_until_it_is_turned_off(add):
    assert add("été\naño", fold_accents=True, alphabet="a-zñ", language="fr") == "año ete"
    assert (add("où\nniño"), add.added.language) == ("niño ou", "fr")
    assert "Kept the earlier `alphabet=`, `fold_accents=True`, `language=`." in add.added.notes[0]
    assert add("où\nniño", fold_accents=False) == add("où\nniño") == "niño"
    assert add("où\nniño", forget_options=True, language="none") == add("où\nniño") == "niño où"


def test_a_guessed_language_is_guessed_again(add):
    add("house\nwater\nnight")
    add("und\nnicht\nzwischen\nvielleicht")
    assert add.added.language == "de"


def test_stems_stay_stems_until_they_are_expanded(add):
    assert add("1\ncat/S", file="list.dic", expand=False, language="none") == "cat"
    assert add("1\ndog/S", file="list.dic") == "dog"
    assert add("1\ndog/S", file="list.dic", expand=True) == add("1\ndog/S", file="list.dic") == "dog dogs"


@pytest.mark.parametrize(
    ("options", "text", "words", "other", "others_words"),
    [
        ({"encoding": "cp1251"}, b"caf\xe9", "cafй", "café", "café"),
        ({"header": False}, "word\ncat\ndog", "cat dog word", "word,n\ncat,1\nemu,2", "cat emu"),
        ({"column": "keys"}, '{"cat": ["a"], "dog": ["b"]}', "cat dog", '{"words": ["emu"]}', "emu"),
        ({"column": 2}, "cat,chat\ndog,chien", "chat chien", "word,fr\ncat,chat\ndog,chien", "cat dog"),
    ],
)
def test_what_describes_a_file_is_kept_only_for_that_file(add, options, text, words, other, others_words):
    assert add(text, language="none", **options) == add(text) == words
    assert add(other) == others_words
    assert add.added.notes[0].startswith("Did not keep")


def test_a_columns_name_is_kept_and_a_file_without_it_is_refused(add):
    add("word,fr\ncat,chat\ndog,chien", column="fr", language="none")
    assert add("fr,word\nloup,wolf\nours,bear") == "loup ours"
    for text in ("word,de\ncat,katze\ndog,hund", "cat\ndog\nemu"):
        with pytest.raises(InputError, match=r"no column 'fr'.*forget_options=True"):
            add(text)


def test_a_kept_alphabet_that_does_not_fit_is_refused(add):
    add("cat\ndog", alphabet="a-z", language="none")
    with pytest.raises(InputError, match="would be skipped"):
        add("кот\nпёс\nok")
    assert add("кот\nпёс\nok", alphabet="a-z") == "ok"


def test_lexicons_of_earlier_releases_keep_their_options(add, tmp_path):
    first, second = (unpacked_fixture(format, tmp_path) for format in (1, 2))
    assert (add("1\nzqx/S", file="list.dic", path=first), add.added.language) == ("zqx zqxs", "en")
    assert (add("où\nniño", "accents", path=second), add.added.language) == ("niño ou", "fr")


def test_the_flags(cli, small):
    def alphabet(*flags):
        arguments = "lexicon", "add", "-", "--name", "mine", "--replace", "--format", "json", *flags
        return cli(*arguments, "--language", "none", db=small, stdin="café").rows[0]["alphabet"][-1]

    steps = [["--fold-accents"], [], ["--no-fold-accents"], ["--fold-accents"], ["--forget-options"]]
    assert [alphabet(*flags) for flags in steps] == list("zzézé")
