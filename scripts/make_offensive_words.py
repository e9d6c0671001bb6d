"""Write the bundled offensive words from the packages `naughty-words` and `cuss`.

pip install simplemma && npm install --prefix FOLDER naughty-words@1.2.0 cuss@2.2.0
python scripts/make_offensive_words.py FOLDER/node_modules
"""

import json
import lzma
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import simplemma
import wordfreq

from letterbase.db.folding import ACCENTS, FORMS, Folding
from letterbase.db.text import fold, is_letter

DATA = Path(__file__).parents[1] / "db" / "data"

# The lists' names for languages that wordfreq, or simplemma, calls otherwise.
WORDFREQ_CODES = {"no": "nb", "fr-CA-u-sd-caqc": "fr"}
SIMPLEMMA_CODES = {"fil": "tl"}
# simplemma knows no inflections of the others.
INFLECTED = "ar cs da de es fa fi fil fr hi hu it nb nl pl pt ru sv tr"
MOST_COMMON = 100_000

# The next two lists are model-labelled. These words are listed, or look like a listed word's inflection,
# but their everyday sense is harmless.
HARMLESS = """
abiding abuse addict addicts assess babe balls banging barf beanbag beanbags blacks boonies bung butted
butting chug chugs chunky clansman clansmen clanswoman clanswomen cocked cocking cocky crack cracker crappies
cummings cunning demon devil dike domination dope drug drunk drunken dumb eros escort fingering flange
foursome fruitcake gable gables geez geezer gob god gross guinea guineas hardcore heroines hiv hoe hoed hoeing
hoes homicide homosexual homosexuals hos ike interracial jeez jesus jig jigged jigger jiggers jigging jigs
kumquat limy liquor looser loser mafia mams murder murderer narcotic nigerian nigerians niggle niggled niggles
niggling nip nook nuke nymph oral paddy pansies pansy peck pegging piker pistol pixie pixies pollock pom poms
protestant pud pudding puke pussycat radical radicals ribbed rigger scatted scatting scissoring screw septic
shrimping skeet slaughter smack snatch snowballing sooty spade spades spiced spices spicing spit spreadeagled
stringer stroking swallow tang tested testing tinker tinkers tinkle tnt tramp trap triplex trots vomit welfare
whacker whit whites whiz whop yank yankee yankees yanks
"""
# Missing from both packages.
ADDED = """
ballsy bimbo bitchier bitchiest bollock breast bustier bustiest buttock castrate copulate copulation crappier
crappiest cripple darky dykey erotica faggy fanny fetishist fornicate fornication gangbang genocide gigolo
glans harlot hell hornier incestuous kinkier kinkiest labia lesbo mammy midget nazi necrophilia nonce nudie
nudist nymphomaniac orgasmic orgiastic paedophilia pederast pervert phallic phallus pinko ponce pornographer
pornographic porny promiscuity promiscuous prostitution pubis rectal seduce seduction sexier sexiest sext shat
shite shittier shittiest slag sleaze sluttier sluttiest smutty sodding stripper suicidal tranny urinate urine
virginity wench whorish
"""


def listed_words(packages: Path) -> dict[str, set[str]]:
    """Each language's single words."""
    listed: dict[str, set[str]] = defaultdict(set)
    for file in (packages / "naughty-words").glob("*.json"):
        if file.stem not in ("bower", "package", "package-lock"):
            listed[WORDFREQ_CODES.get(file.stem, file.stem)] |= set(json.loads(file.read_bytes()))
    # A rating of 0 is for words that are seldom meant to offend, such as banana.
    rated = (packages / "cuss" / "index.js").read_text(encoding="utf-8")
    listed["en"] |= {*re.findall(r"(?m)^  (\w+): [12],?$", rated), *ADDED.split()}
    return {
        language: {word for word in map(fold, words) if all(map(is_letter, word))}
        for language, words in listed.items()
    }


def english_forms(word: str) -> Iterator[str]:
    """The word with each regular ending, whether or not anyone writes it so."""
    yield word
    if re.search("[^aeiou]y$", word):
        yield from (word[:-1] + "ies", word[:-1] + "ied", word + "s", word + "ing")
    elif not re.search("(ed|ing|[^aisu]s)$", word):
        yield from [word + "s"] * (word[-1] != "s") + [word + "es"] * bool(re.search("([osxz]|[cs]h)$", word))
        stems = {word.removesuffix("e")}
        if re.search("[^aeiou][aeiou][^aeiouwxy]$", word):
            # A word of one syllable must double its last letter, and a longer one may.
            stems = {word + word[-1]} | (stems if len(re.findall("[aeiouy]+", word)) > 1 else set())
        yield from (stem + ending for stem in stems for ending in ("ed", "ing"))


def with_inflections(words: set[str], language: str) -> set[str]:
    if language == "en":
        harmless = set(HARMLESS.split())
        return {form for word in words - harmless for form in english_forms(word)} - harmless
    if language not in INFLECTED.split():
        return words
    code, common = SIMPLEMMA_CODES.get(language, language), wordfreq.top_n_list(language, MOST_COMMON)
    return words | {word for word in common if fold(simplemma.lemmatize(word, code)) in words}


def spellings(word: str) -> set[str]:
    """The word as any lexicon may hold it: with all of its accents, some or none."""
    accented = {letter for letter in word if Folding(ACCENTS)(letter) != letter}
    kept = ["".join(some) for count in range(len(accented) + 1) for some in combinations(accented, count)]
    return {word} | {Folding(f"{FORMS} {ACCENTS}", letters)(word) for letters in kept}


def main(packages: Path) -> None:
    lines = sorted(
        {
            f"{language} {spelling}"
            for language, words in listed_words(packages).items()
            for word in with_inflections(words, language)
            for spelling in spellings(word)
        }
    )
    (DATA / "offensive_words.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode(), preset=9))
    cuss_licence = (packages / "cuss" / "license").read_text(encoding="utf-8")
    (DATA / "offensive_words.NOTICE").write_text(NOTICE + cuss_licence, encoding="utf-8")
    print(f"{len(lines):,} words")


NOTICE = """\
offensive_words.txt.xz is adapted from two lists. Phrases and harmless everyday words were left out. A few
words, inflections and spellings without accents were added.

The List of Dirty, Naughty, Obscene, and Otherwise Bad Words, (c) 2012-2020 Shutterstock, Inc., is from
version 1.2.0 of the package naughty-words:
https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words
It is offered as it is, without warranties, under Creative Commons Attribution 4.0 International:
https://creativecommons.org/licenses/by/4.0/

More English words are from version 2.2.0 of the package cuss, https://github.com/words/cuss,
under these terms:

"""

if __name__ == "__main__":
    main(Path(sys.argv[1]))
