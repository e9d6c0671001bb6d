"""Word lists as people save them."""

import gzip
import json
import lzma
import unicodedata
from itertools import product
from types import SimpleNamespace

import pytest
from support import REFERENCE, SEVEN_WORDS, needs_reference, zipped

from letterbase.db.messages import Message
from letterbase.formats.files import read_file, unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError

CLEAN = "\n".join(SEVEN_WORDS)


def read(content, name="list.txt", notes=None, **options):
    data = content.encode() if isinstance(content, str) else content
    options = ListOptions(**{"language": "none", **options})
    found = read_word_list(unpack(data, name, 10**6), options, ([] if notes is None else notes).append)
    return SimpleNamespace(words=sorted(found.words), skipped=found.skipped.first, alphabet=found.alphabet)


def lines(template, head=""):
    return head + "".join(
        template.format(w=word, W=word.upper(), n=n) + "\n" for n, word in enumerate(SEVEN_WORDS, 1)
    )


SAME_WORDS = {
    "crlf and bom": "\ufeff" + lines("{W}\r"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "spaces and repeats": lines(" {w}\xa0\t\n\n{W}\u200b"),
    "comments": lines("{w} # note", "# mine\n// also\n"),
    "title": lines("{w}", "My word list\n"),
    "one-word title": lines("{w}", "Favourites\n\n"),
    "underlined title": lines("{w}", "favourites\n==========\n"),
    "header": lines("{w}", "Word\n"),
    "quoted": lines('"{w}",'),
    "csv": lines("{n},{w},noun", "id,word,kind\n"),
    "csv with # as a header": lines("{n},{w}", "#,word\n"),
    "csv with other headers": lines("{w},{n}", "name,uses\n"),
    "csv without a header": lines("{w},noun,{n}.5"),
    "csv with a missing number": lines("{w},{n}", "word,uses\n").replace(",1", ",n/a"),
    "csv with a total": lines("{w},{n}") + "Total,28",
    "colours and padding": lines("\x1b[32m{w}\x1b[0m") + "\0\0",
    "code fence": f"```json\n{json.dumps(SEVEN_WORDS)}\n```",
    "csv with a title": lines("{n};{w}", "sep=;\nMine;\n;\nCount;Word\n"),
    "csv with a cell of two lines": lines('{w},"a thing,\nor two"', "word,meaning\n"),
    "tsv with a stray quote": lines('{w}\t"a {n} inch thing'),
    "markdown": lines("| {w} | {n} |", "| word | uses |\n|---|---|\n"),
    "counts": lines("{w} {n}"),
    "counts first": lines("   {n} {w}"),
    "numbered": lines("{n}. {w}"),
    "bullets": lines("- {w}"),
    "definitions": lines("{W} a thing, or two [n -S]"),
    "plain definitions": lines("{w} a kind of thing"),
    "dashes": lines("{w} - some thing"),
    "dashes and commas": lines("{w} - to lessen, reduce{w}"),
    "brackets and commas": lines("{w} (glad, merry{w}, happy)"),
    "plain definitions and commas": lines("{w} to lessen, reduce{w}"),
    "clues and answers": lines("Some thing,{W}", "Clue,Answer\n"),
    "colons": lines("{w}: some thing"),
    "one line": " ".join(SEVEN_WORDS),
    "wrapped": "chunk, fjord, gymps,\nvibex, waltz, salad,\nlunch",
    "hunspell": lines("{w}/MS po:noun", "7\n"),
    "json": json.dumps(SEVEN_WORDS, indent=1),
    "json keys": json.dumps(dict.fromkeys(SEVEN_WORDS, 1)),
    "json inside an object": json.dumps({"title": "mine", "words": SEVEN_WORDS}),
    "json lines": lines('{{"word": "{w}", "kind": "noun"}}'),
    "json pairs": json.dumps([[word, 1] for word in SEVEN_WORDS]),
    "python": f"WORDS = {SEVEN_WORDS}",
    "gz": gzip.compress(CLEAN.encode(), mtime=0),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(**{"list.txt": CLEAN, "README": "hello", "__MACOSX/._list.txt": "x"}),
}


@pytest.mark.parametrize("form", SAME_WORDS)
def test_each_form_gives_the_same_words(form):
    assert read(SAME_WORDS[form], expand=form != "hunspell").words == SEVEN_WORDS


@needs_reference
def test_each_messy_reference_file_gives_the_same_words():
    files = sorted(REFERENCE.glob("messy/words-*"))
    assert len(files) >= 12
    for file in files:
        options = ListOptions(expand=file.suffix != ".dic")
        assert sorted(read_word_list(read_file(file, 10**6), options, print).words) == SEVEN_WORDS, file.name


@pytest.mark.parametrize("template", ["{}", "{},1", "{} 1", "1. {}", "{}\ta thing"])
def test_entries_with_non_letters_are_skipped_whole(template):
    odd = ["gucks's", "x-ray", "r2d2x", "ice cream", "and/or"]
    found = read("\n".join(map(template.format, SEVEN_WORDS + odd)))
    assert (found.words, found.skipped) == (SEVEN_WORDS, odd)


def test_a_non_joiner_is_no_letter():
    assert read("کتاب\u200cها\nآب").words == ["آب", "کتابها"]


def test_the_word_word_is_not_lost():
    assert read("word\nlist").words == ["list", "word"]
    assert read("a,1\nword,2\nlist,3").words == ["a", "list", "word"]
    assert read("cat,1\ndog,2\ntotal,7").words == ["cat", "dog", "total"]
    assert read("word\nlist", "list.csv").words == ["list"]
    assert read("word\nlist", "list.csv", header=False).words == ["list", "word"]


@pytest.mark.parametrize(
    "text",
    [
        "ice cream,glace\nhot dog,saucisse\npolar bear,ours\ncat,chat",
        "piece of cake\nbreak a leg\nonce in a while",
    ],
)
def test_phrases_are_neither_cut_short_nor_passed_over_for_another_column(text):
    with pytest.raises(InputError, match="column='line'"):
        read(text)


def test_phrases_among_words_are_skipped():
    assert read("ice cream,food\nhot dog,food\npolar bear,animal\ncat,animal").words == ["cat"]
    assert read("ice cream\napple pie\nhot dog\nbanana\nfish and chips").words == ["banana"]
    assert read("\n".join(["hot dog"] * 9 + ["banana"]), column="line").words == ["banana"]


@pytest.mark.parametrize("name", ["list.dict", "list.dic", "list.txt"])
@pytest.mark.parametrize(
    ("head", "template"),
    [
        ("", "{};50"),
        ("", "{}; 50"),
        ("", "{};50;"),
        ("# scored\n", "{},50"),
        ("", "50\t{}"),
        ("", "{} 50"),
        ("", "{};50;it's a clue"),
        ("answer;clue\n", "{};it's a clue"),
    ],
)
@pytest.mark.parametrize("phrases", [3, 20])
def test_a_scored_list_may_be_mostly_phrases(name, head, template, phrases):
    skipped = ["and/or", "ice cream", *(f"take a {'o' * length}" for length in range(3, phrases + 1))]
    found = read(head + "\n".join(map(template.format, ["APPLE", *skipped, "lemon"])), name)
    assert (found.words, found.skipped) == (["apple", "lemon"], skipped[:10])


def test_a_list_of_many_blocks_loses_and_repeats_nothing():
    words = sorted(map("".join, product("abcdefghijké", repeat=5)))[:120_000]
    assert read("\n".join([*reversed(words), *words[:9], "x-ray"])).words == words


def test_two_columns_of_words_need_a_choice():
    table = "english,german\ndog,hund\ncat,katze\nbird,vogel"
    with pytest.raises(InputError, match="`column=`"):
        read(table)
    assert (
        read(table, column="German").words
        == read(table, column="2", header=True).words
        == ["hund", "katze", "vogel"]
    )
    assert len(read(table, column="all").words) == 8
    for column in ("french", "3"):
        with pytest.raises(InputError, match="column"):
            read(table, column=column)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("größe über schön", "cp1252"),
        ("été déjà garçon", "mac-roman"),
        ("größe über schön", "cp850"),
        ("może będzie właśnie", "iso8859-2"),
        ("время человек жизнь", "cp1251"),
        ("время человек жизнь", "koi8-r"),
    ],
)
def test_a_legacy_encoding_is_found_and_named(words, encoding):
    notes = []
    assert read(words.replace(" ", "\n").encode(encoding), notes=notes).words == sorted(words.split())
    assert "`encoding=`" in Message(notes[0])


def test_encoding_settles_what_cannot_be_found():
    data = "щщщъ\nъъъщ".encode("cp1251")
    with pytest.raises(InputError, match=r"not valid utf-8.*`encoding=`"):
        read(data, encoding="utf-8")
    assert read(data, encoding="cp1251").words == ["щщщъ", "ъъъщ"]
    with pytest.raises(InputError, match="no text encoding"):
        read(data, encoding="rot13")


def test_accents_are_kept_unless_folded():
    text = unicodedata.normalize("NFD", "Café\nStraße\ncafe")
    assert (read(text).words, read(text).alphabet) == (
        ["cafe", "café", "straße"],
        "abcdefghijklmnopqrstuvwxyzßé",
    )
    assert read(text, fold_accents=True).words == ["cafe", "strasse"]
    assert read(text, alphabet="a-zé").skipped == ["straße"]


def test_stray_characters_do_not_sink_a_list():
    strays = ["".join(map(chr, range(0x4E00 + start, 0x4E0A + start))) for start in range(0, 60, 10)]
    data = "\n".join(SEVEN_WORDS * 3 + strays).encode() + b"\nbro\xffken"
    with pytest.raises(InputError, match="encoding='utf-8'"):
        read(data)
    found = read(data, encoding="utf-8")
    assert set(SEVEN_WORDS) <= set(found.words)
    assert len(found.alphabet) <= 64
    assert "bro\ufffdken" in found.skipped


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b"# only a comment", "no words"),
        (b"1\n2\n3", "no words"),
        (bytes(range(256)) * 4, "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0", "not text"),
        (b"{\\rtf1 chunk}", "formatted document"),
        (b'["chunk", "fjo', "JSON"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "damaged"),
        (zipped(a="x", b="y"), "one file"),
        (zipped(**{"[Content_Types].xml": ""}), "Save it as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
