"""What a user types is spelled as the lexicon's words are."""

import pytest

from letterbase.builders import add_lexicon, encipher, hint_cipher, solve_cipher
from letterbase.query import KnowledgeBase

LISTS = {
    "fr": ("été ère œuf", {"fold_accents": True}),
    "he": ("שלום שמים", {}),
    "tr": ("kırık kirik ilik", {"language": "tr"}),
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("letters")
    for name, (words, options) in LISTS.items():
        (folder / name).write_text(words.replace(" ", "\n"), encoding="utf-8")
        add_lexicon(folder / name, name, path=folder / "letters.duckdb", **options)
    with KnowledgeBase(folder / "letters.duckdb") as opened:
        yield opened


@pytest.mark.parametrize(
    ("lexicon", "puzzle", "given", "plaintext"),
    [
        ("fr", "1 2 1", "1 2 1=Été", "ete"),
        ("fr", "1 2 3 4", "1 2 3 4=œuf", "oeuf"),
        ("he", "1 2 3 4", "4=ם", "שלומ"),
        ("tr", "1 2 3 2 1", "2=I", "kırık"),
        ("tr", "1 2 3 2 1", "2=İ", "kirik"),
    ],
)
def test_a_given_is_folded(kb, lexicon, puzzle, given, plaintext):
    [only] = solve_cipher(kb, puzzle, lexicon=lexicon, givens=given).solutions
    assert (only.plaintext, only.exhaustive) == (plaintext, True)
    assert hint_cipher(kb, puzzle, lexicon=lexicon, givens=given).unique


@pytest.mark.parametrize(
    ("lexicon", "text", "plaintext"),
    [("fr", "Été, œuf !", "Ete, oeuf !"), ("he", "שלום!", "שלומ!"), ("tr", "İlik, KIRIK!", "İlik, KıRıK!")],
)
def test_a_text_to_encipher_is_folded(kb, lexicon, text, plaintext):
    made = encipher(kb, text, lexicon=lexicon, seed=1)
    assert made.plaintext == plaintext
    best = solve_cipher(kb, made.ciphertext, lexicon=lexicon).solutions[0]
    assert best.key == made.key


def test_dotted_and_dotless_capitals_are_two_symbols(kb):
    [only] = solve_cipher(kb, "IİKİI!", lexicon="tr", givens=["I=k", "İ=i"], strict=True).solutions
    assert only.key == {"ı": "k", "i": "i", "k": "r"}
