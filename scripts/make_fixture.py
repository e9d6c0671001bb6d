"""Write tests/fixtures/format-N.duckdb.xz, with one of everything that a user can store, and its answers.

Run it for the release that brings format N. A released fixture is never written again.
"""

import lzma
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import duckdb
from records import FIXTURES, answers, write_record

from letterbase.builders import (
    add_game,
    add_lexicon,
    add_wordle,
    build,
    build_sets,
    evolve_sets,
    prepare_language,
    remove_lexicon,
    save_cipher,
    save_table,
    solve_cipher,
)
from letterbase.db.connection import FORMAT_VERSION
from letterbase.query import KnowledgeBase

PROSE = "the quick brown fox jumps over the lazy dog and then runs back to her den"
FILES = {
    "mine.txt": "café chunk fjord gymps lunch salad vibex waltz",
    "prose.txt": f"{PROSE} pen hen ten",
    "tiny.txt": "ab ba cd ef abc def ace bad",
    "accents.txt": "été façade Straße año",
    "forms.txt": "ĳs ﬁets ΟΔΟΣ",
    "turkish.txt": "ILIK İKİ ırmak",
    "stems.dic": "2 walk/S talk/S",
}
AFFIXES = "SET UTF-8\nSFX S Y 2\nSFX S 0 s .\nSFX S 0 ed .\n"
# wordfreq's shortest list.
LANGUAGE = "vi"

USERS_OWN = """
CREATE TABLE my_notes AS SELECT 'keep me' AS note;
CREATE VIEW my_view AS FROM my_notes;
CREATE MACRO shout(text) AS upper(text);
CREATE VIEW my_games AS SELECT * FROM blind_games;
CREATE MACRO my_odds(board) AS TABLE SELECT win_probability FROM blind_odds(board, game := 'skipping');
CREATE SCHEMA own;
CREATE TABLE own.scores (player VARCHAR PRIMARY KEY, score INTEGER);
INSERT INTO own.scores VALUES ('a', 3);
"""

GAMES = ("nine", "harsh", "die", "dice", "cards", "skipping", "farthest", "spelled", "bounded")
PLAINTEXTS = {
    "riddle": "salad",
    "codeword": "the her",
    "keyed": PROSE,
    "shifted": "the lazy dog.",
    "foreign": "anh cho em con chim.",
    "unspaced": "em cho anh con chim",
}
WORDLE_QUESTIONS = ("openers", "next", "next hen:_gg", "answers hen:_gg", "deal --seed 2027-01-01")
QUESTIONS = (
    "blind list",
    *(f"blind {question} --game {game}" for game in GAMES for question in ("odds", "deal --seed 1")),
    "blind best _,_,_ 5 --game nine",
    "blind rank _,3,_,_,_ 3 --game die",
    "blind rank _,_,_ J --game cards",
    "blind rank _,4,_ 9 --game skipping --skips-left 1",
    "blind review 5:0 1:2 --game skipping",
    "blind rank _,_,_ 7 --game farthest",
    "blind best _,_,_,_,150,_,_,_,_,_ 150 --game bounded",
    "blind compare --game dice",
    "lexicon list",
    "lexicon check CAFÉ cafe --lexicon mine",
    "lexicon check ÉTÉ strasse AÑO ano --lexicon accents",
    "lexicon check ĳs fiets οδος --lexicon forms",
    "lexicon check ILIK İKİ IKI --lexicon turkish",
    "words --lexicon stems --sort alphabet",
    "words --lexicon mine --has u --sort score",
    "sets list --lexicon mine",
    "sets count --lexicon mine --shape 2x5",
    "sets searches",
    *(f"sets list --name {name}" for name in ("narrowed", "near", "pangrams")),
    "sets count --name counted",
    "sets runs",
    "wordle games",
    *(f"wordle {question} --game {game}" for game in ("small", "strict") for question in WORDLE_QUESTIONS),
    "cipher list",
    *(f"cipher show {puzzle} --limit 2" for puzzle in PLAINTEXTS),
    "cipher show codeword --rows",
    "SELECT puzzle, givens, cribs, no_self, strict FROM cipher_puzzles WHERE lexicon <> 'english' ORDER BY 1",
    "SELECT language, count(*) AS n, max(zipf) AS zipf FROM language_words GROUP BY language",
    f"SELECT count(*) AS n FROM letter_grams WHERE language = '{LANGUAGE}'",
    "SELECT fold_for('Façade', 'accents') AS a, fold_for('IRMAK', 'turkish') AS b",
    "FROM count_sets('pangram', lexicon := 'tiny')",
    "FROM solve_rows('abcbd', lexicon := 'mine')",
    "SELECT shout(note) AS shouted FROM my_view",
    "FROM my_games WHERE game = 'cards'",
    "FROM my_odds('_,4,_')",
    "FROM own.scores",
    "FROM mine.short ORDER BY word",
    "SELECT puzzle, model FROM cipher_puzzles WHERE model IS NOT NULL",
)


def add_lexicons(path: Path) -> None:
    for name, words in FILES.items():
        Path(name).write_text("\n".join(words.split()), encoding="utf-8")
    Path("stems.aff").write_text(AFFIXES, encoding="utf-8")
    add_lexicon("mine.txt", "mine", language="en", path=path)
    add_lexicon("prose.txt", "prose", language="en", path=path)
    add_lexicon("tiny.txt", "tiny", alphabet="a-f", language="none", path=path)
    add_lexicon("accents.txt", "accents", fold_accents=True, alphabet="a-zñ", language="fr", path=path)
    add_lexicon("forms.txt", "forms", language="none", path=path)
    add_lexicon("turkish.txt", "turkish", language="tr", path=path)
    add_lexicon("stems.dic", "stems", language="en", path=path)
    prepare_language(LANGUAGE, path=path)


def add_games(path: Path) -> None:
    add_game("nine", "1-9", 3, path=path)
    add_game("harsh", "1-9", 3, repeats="lose", path=path)
    add_game("die", "1-6", 5, repeats="allow", path=path)
    add_game("dice", "2-12", 5, weights="1,2,3,4,5,6,5,4,3,2,1", repeats="allow", path=path)
    add_game("cards", "10,J,Q,K,A", 3, weights="4,4,4,4,4", bag=True, repeats="allow", path=path)
    add_game("skipping", "1-9", 3, skips=2, path=path)
    add_game("farthest", "1-9", 3, goal="placed", path=path)
    add_game("spelled", "qwerty", 3, path=path)
    assert not add_game("bounded", "1-300", 10, repeats="allow", path=path).exact


def add_wordles(path: Path) -> None:
    add_wordle("small", "prose", "prose", length=3, openers=["hen", "the"], path=path)
    add_wordle("strict", "prose", length=3, hard=True, max_guesses=4, openers="hen", path=path)


def add_sets(path: Path) -> None:
    build_sets("mine", path=path)
    build_sets("mine", "2x5", count_only=True, path=path)
    build_sets("mine", "2x5", with_words="fjord", name="narrowed", path=path)
    build_sets("mine", min_letters=24, name="near", path=path)
    build_sets("tiny", "pangram", name="pangrams", path=path)
    build_sets("tiny", "2,3", name="counted", count_only=True, path=path)
    add_lexicon("tiny.txt", "gone", language="none", path=path)
    build_sets("gone", "2x2", name="waiting", path=path)
    remove_lexicon("gone", path=path)
    evolve_sets("mine", population=160, seed=1, path=path)
    evolve_sets("mine", "4,5", scheme="classic", population=160, seed=2, path=path)


def enciphered(puzzle: str, keyword: str = "") -> str:
    keyed = "".join(dict.fromkeys(keyword + ascii_lowercase))
    return PLAINTEXTS[puzzle].translate(str.maketrans(ascii_lowercase, keyed[7:] + keyed[:7]))


def add_puzzles(path: Path) -> None:
    unspaced = enciphered("unspaced").replace(" ", "")
    with KnowledgeBase(path) as kb:
        results = {
            "riddle": solve_cipher(kb, "sun moon star moon comet", kind="rows", lexicon="mine", strict=True),
            "codeword": solve_cipher(kb, "1 2 3\n. 3 .\n. 4 .", kind="grid", lexicon="prose", givens="1=t"),
            "keyed": solve_cipher(kb, enciphered("keyed", "brown"), lexicon="prose", crib="lazy"),
            "shifted": solve_cipher(kb, enciphered("shifted"), lexicon="prose", no_self=True),
            "foreign": solve_cipher(kb, enciphered("foreign"), language=LANGUAGE),
            "unspaced": solve_cipher(kb, unspaced, kind="unspaced", language=LANGUAGE, crib=["anh", "chim"]),
        }
    # Only its name is stored, so the model need not be at hand.
    results["keyed"] = replace(results["keyed"], model="distilbert/distilgpt2")
    for name, result in results.items():
        assert result.solutions[0].plaintext == PLAINTEXTS[name], result.solutions[0]
        save_cipher(result, name, path=path)


def main() -> None:
    name = f"format-{FORMAT_VERSION}"
    with tempfile.TemporaryDirectory() as folder:
        # The file keeps each word list's path, so those are relative.
        os.chdir(folder)
        path = Path("fixture.duckdb")
        build(path, only="twenty")
        for add in (add_lexicons, add_games, add_wordles, add_sets, add_puzzles):
            add(path)
        save_table("short", "SELECT word FROM words WHERE lexicon = 'tiny' AND length = 2", path=path)
        with duckdb.connect(path) as client:
            client.execute(USERS_OWN)
        with KnowledgeBase(path) as kb:
            write_record(FIXTURES / f"{name}.json", {"answers": answers(kb, QUESTIONS)})
        (FIXTURES / f"{name}.duckdb.xz").write_bytes(lzma.compress(path.read_bytes(), preset=9))


if __name__ == "__main__":
    main()
