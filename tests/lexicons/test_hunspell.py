"""Hunspell dictionaries, checked against Hunspell itself."""

import gzip
import os
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from support import require, zipped

from letterbase.db.messages import Message
from letterbase.formats.files import File, read_file, unpack
from letterbase.formats.lexicons import hunspell
from letterbase.formats.lexicons.hunspell import dictionary_words
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError, LimitError

# A capital in braces is a flag, and several are written without a gap.
AFF = """
FORBIDDENWORD {F}
ONLYINCOMPOUND {O}
NEEDAFFIX {N}
CIRCUMFIX {C}
PFX {U} Y 1
PFX {U} 0 un .
PFX {R} N 1
PFX {R} 0 re [^r]
PFX {G} Y 1
PFX {G} 0 ge/{C} .
SFX {S} Y 2
SFX {S} y ies [^aeiou]y
SFX {S} 0 s [^y]
SFX {A} Y 1
SFX {A} 0 able/{SU} .
SFX {T} Y 1
SFX {T} 0 t/{CG} .
SFX {I} Y 1
SFX {I} 0 ing/{NS} .
SFX {J} Y 1
SFX {J} 0 o/{O} .
SFX {Z} Y 1
SFX {Z} 0 0 .
"""
DIC = """12
café/{S} po:noun
fly/{S}
lock/{SUR}
drink/{A}\tan old field
mach/{T}
find/{IJ}
scissor/{NS}
chat/{NZ}
electro/{OS}
recieve/{FS}
relock/{F}
"""
STEMS = sorted(["café", "fly", "lock", "drink", "mach", "find", "chat"])
FORMS = (
    "cafés flies locks unlock unlocks drinkable drinkables undrinkable undrinkables gemacht findings scissors"
)
WORDS = sorted(STEMS + FORMS.split())
FLAG_FORMS = {
    "": "".join,
    "FLAG long": lambda flags: "".join(flag + "x" for flag in flags),
    "FLAG num": lambda flags: ",".join(str(ord(flag) * 7) for flag in flags),
    "FLAG UTF-8": lambda flags: "".join(chr(ord(flag) + 0x3D0) for flag in flags),
}


def dictionary(form="", encoding="UTF-8"):
    class Flags(dict):
        __missing__ = staticmethod(FLAG_FORMS[form])

    return [text.format_map(Flags()).encode(encoding) for text in (DIC, f"SET {encoding}\n{form}{AFF}")]


def words_of(file, notes=None, **options):
    options = ListOptions(language="none", **options)
    return sorted(read_word_list(file, options, ([] if notes is None else notes).append).words)


def packed(dic, aff):
    return unpack(zipped(**{"xx.dic": dic, "xx.aff": aff}), "xx.zip", 10**7)


def refused_by_hunspell(path, words):
    command = [require(shutil.which("hunspell"), "hunspell"), "-i", "utf-8", "-d", path, "-l"]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, input="\n".join(words).encode(), capture_output=True, check=True, env=environment
    )
    return set(done.stdout.decode().split())


@pytest.mark.parametrize("form", FLAG_FORMS)
def test_only_words_are_read_in_each_form_of_flags(form):
    file, notes = packed(*dictionary(form)), []
    assert (words_of(file, notes, expand=False), words_of(file)) == (STEMS, WORDS)
    assert notes[0].endswith("parts of words: 'scissor', 'electro', 'recieve', 'relock'.")
    assert "`expand=True`" in Message(notes[1])


def test_hunspell_accepts_just_those_words(tmp_path):
    for suffix, content in zip(("dic", "aff"), dictionary(), strict=True):
        (tmp_path / f"xx.{suffix}").write_bytes(content)
    stems = [*STEMS, "fl", "scissor", "electro", "recieve"]
    ends = ["", "s", "ies", "able", "t", "ing", "o"]
    tried = set(map("".join, product(["", "un", "re", "ge"], stems, ends, ["", "s"])))
    assert sorted(tried - refused_by_hunspell(tmp_path / "xx", tried)) == WORDS


@pytest.mark.parametrize(("name", "inflected"), [("de_DE", "Häusern"), ("nl", "wĳnen")])
def test_hunspell_accepts_the_forms_of_a_real_dictionary(name, inflected):
    path = Path("/usr/share/hunspell", name)
    require(path.with_suffix(".dic").exists(), f"the Hunspell dictionary {name}")
    whole = read_file(path.with_suffix(".dic"), 10**8)
    lines = whole.data.splitlines()
    part = [line for line in lines if line.startswith((b"Hau", b"H\xc3\xa4u", b"w\xc4\xb3", b"ver"))]
    file = packed(b"\n".join(part), whole.affixes)
    words = set(filter(str.isalpha, dictionary_words(file, file.affixes, ListOptions(), len)))
    assert (inflected in words, len(words) > 5000, refused_by_hunspell(path, words)) == (True, True, set())


def test_aliases_ignored_letters_and_output_conversion():
    aff = "AF 2\nAF S\nAF F\nFORBIDDENWORD F\nIGNORE -\nOCONV 1\nOCONV X ch\nSFX S Y 1\nSFX S 0 s .\n"
    assert words_of(packed("2\nXa-t/1\t7\nbad/2\n", aff)) == ["chat", "chats"]


def test_numbered_flags_are_numbers():
    aff = "FLAG num\nFORBIDDENWORD 09\nSFX 01 Y 1\nSFX 1 0 s/002 .\nSFX 2 Y 1\nSFX 2 0 y ."
    assert words_of(packed("2\ncat/1\nbad/9", aff)) == ["cat", "cats", "catsy"]


def test_a_header_is_known_by_its_place_whatever_follows_its_count():
    aff = "SFX S Y 2 plural\nSFX S 0 s .\nSFX S Y 2 Y\nPFX U Y 1 negation\nPFX U 0 un ."
    assert words_of(packed("1\nlock/SU", aff)) == ["lock", "locks", "unlock", "unlocks"]


def test_without_set_the_encoding_is_latin_1():
    assert words_of(packed("2\nþú/S\nðað".encode("latin-1"), "SFX S Y 1\nSFX S 0 s .")) == [
        "ðað",
        "þú",
        "þús",
    ]


def test_prefixes_may_be_the_ones_that_come_twice():
    aff = "COMPLEXPREFIXES\nPFX A Y 1\nPFX A 0 a/B .\nPFX B Y 1\nPFX B 0 b .\n"
    aff += "FULLSTRIP\nSFX W Y 1\nSFX W go went go"
    assert words_of(packed("2\nxy/A\ngo/W\n", aff)) == ["axy", "baxy", "go", "went", "xy"]


def test_the_aff_names_the_encoding_unless_the_dic_is_unicode():
    assert words_of(packed("1\nщщъ\n".encode("cp1251"), "SET microsoft-cp1251")) == ["щщъ"]
    dic, aff = dictionary(encoding="ISO8859-1")
    for saved in (
        dic,
        dic.replace(b"\n", b"\r\n"),
        *map(dic.decode("latin-1").encode, ("utf-8-sig", "utf-16")),
    ):
        assert words_of(packed(saved, aff.replace(b"\n", b"\r\n"))) == WORDS


@pytest.mark.parametrize(
    ("dic", "aff"),
    [
        (b"2\ncaf\xe9\nbad/\xa7", b"FORBIDDENWORD \xa7"),
        (b"2\ncaf\xc3\xa9\nbad/\xc2\xa7", b"SET ISO8859-1\nFORBIDDENWORD \xa7"),
        (b"2\ncaf\xc3\xa9/\xa8\nbad/\xa7", b"SET UTF-8\nFORBIDDENWORD \xa7"),
    ],
)
def test_a_flag_may_be_any_byte(dic, aff):
    assert words_of(packed(dic, aff)) == ["café"]


def test_the_aff_is_found_beside_the_dic_or_in_its_archive(tmp_path):
    dic, aff = dictionary()
    extension = {"mimetype": "x", "description.xml": "", "hyph_xx.dic": "", "d/xx.dic": dic, "d/xx.aff": aff}
    files = {
        "a.dic": dic,
        "a.aff": aff,
        "B.DIC": dic,
        "B.AFF": aff,
        "c.dic.gz": gzip.compress(dic),
        "c.aff": aff,
    }
    for name, content in (files | {"d.oxt": zipped(**extension)}).items():
        (tmp_path / name).write_bytes(content)
    for name in ("a.dic", "B.DIC", "c.dic.gz", "d.oxt"):
        assert words_of(read_file(tmp_path / name, 10**6)) == WORDS
    with pytest.raises(InputError, match=r"Name the \.dic"):
        words_of(read_file(tmp_path / "a.aff", 10**6))


@pytest.mark.parametrize(("aff", "lack"), [(None, "without its .aff"), (b"\n", "is empty")])
def test_flags_without_rules_are_refused_unless_stems_are_asked_for(aff, lack):
    file, notes = File("xx.dic", ".dic", dictionary()[0], affixes=aff), []
    with pytest.raises(InputError, match=f"{lack}.*expand=False"):
        words_of(file)
    assert "recieve" in words_of(file, notes, expand=False)
    assert lack in notes[0]
    assert words_of(File("xx.dic", ".dic", b"2\ncat\ndog", affixes=aff)) == ["cat", "dog"]


def test_a_real_dictionary_has_its_inflections(cli, small):
    path = Path("/usr/share/hunspell/en_US.dic")
    require(path.exists(), "the Hunspell dictionary en_US")
    assert cli("lexicon", "add", path, "--name", "us", "--language", "none", db=small).code == 0
    checked = cli("lexicon", "check", "cats", "walked", "--lexicon", "us", "--format", "csv", db=small)
    assert checked.out.lower().count("true") == 2


def test_a_list_that_starts_with_a_number_is_no_dictionary():
    assert words_of(unpack(b"1\nand/or\ncat\ndog\nemu", "list.txt", 10**6)) == ["cat", "dog", "emu"]


@pytest.mark.parametrize(
    ("aff", "cause"),
    [
        ("SET klingon\nTRY \xff", "no text encoding"),
        ("FLAG wide", "not valid"),
        ("AF x", "not valid"),
        ("AF 1\nAF S", "'7'"),
    ],
)
def test_a_broken_aff_is_refused(aff, cause):
    with pytest.raises(InputError, match=cause):
        words_of(packed("1\ncat/7\n", aff.encode("latin-1")))


def test_too_many_forms_are_foreseen():
    endings = list(map("".join, product("abcdefghij", repeat=3)))
    aff = "SFX S Y 1000\n" + "".join(f"SFX S 0 {ending}/S .\n" for ending in endings)
    with pytest.raises(LimitError, match=r"10,000,000 entries.*expand=False"):
        words_of(packed("".join(f"{stem}/S\n" for stem in endings), aff))


def test_a_dictionary_just_past_the_limit_is_refused_alike(monkeypatch):
    stems = list(map("".join, product("abcdefghij", repeat=2)))
    file = packed("".join(f"{stem}/S\n" for stem in stems), "SFX S Y 1\nSFX S 0 s .")
    monkeypatch.setattr(hunspell, "_FORMS_TO_JUDGE_BY", 10)
    monkeypatch.setattr(hunspell, "MAX_ENTRIES", 200)
    assert len(words_of(file)) == 200
    monkeypatch.setattr(hunspell, "MAX_ENTRIES", 199)
    with pytest.raises(LimitError, match="expand=False"):
        words_of(file)
