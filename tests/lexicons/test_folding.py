"""Letters as their players count them, in a list and in every question about it."""

import shutil
import unicodedata
from itertools import product

import pytest
from support import change_directly

from letterbase.builders import add_lexicon, build_sets, count_sets, list_sets
from letterbase.db.folding import Folding
from letterbase.formats.files import unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError, KnowledgeBase, LimitError, QueryError, SetFilter
from letterbase.query.lexicons.letters import folded_regex

FOLDED = {"fold_accents": True}
# Each list, its options, and its words as they are stored.
LISTS = {
    "dutch": ("wĳn ĲS ﬁets ǆak ｋａｔ æøœß", {}, "wijn ijs fiets džak kat æøœß"),
    "hebrew": ("מים לחם עץ", {"alphabet": "א-ת"}, "מימ לחמ עצ"),
    "persian": ("کتاب\u200cها آب", {}, "کتابها آب"),
    "korean": ("각 " + unicodedata.normalize("NFD", "닭") + " 과 ㅋㅋ", {}, "ㄱㅏㄱ ㄷㅏㄺ ㄱㅘ ㅋㅋ"),
    "french": ("Été cœur ça nul où Straße", FOLDED, "ete coeur ca nul ou strasse"),
    "vietnamese": ("tặn tần tàn Đường", FOLDED | {"alphabet": "a-zăâđêôơư"}, "tăn tân tan đương"),
    "spanish": ("AÑO canción pingüino", FOLDED | {"alphabet": "a-zñ"}, "año cancion pinguino"),
    "cyrillic": ("мой їжа ёж ру\u0301ка ўсё ѓон", FOLDED, "мой їжа еж рука ўсе ѓон"),
    "turkish": ("IŞIK İYİ KIZ i\u0307p", {"language": "tr"}, "ışık iyi kız ip"),
    "pointed": ("שָׁלוֹם كَلِمَة أم", FOLDED, "שלומ كلمة أم"),
    "marks as letters": ("किताब", FOLDED | {"alphabet": "कतबिा"}, "किताब"),
    "catalan": ("col·legi NOVEĿLA goriŀla", {}, "collegi novella gorilla"),
    "named": ("wĳn ﬁets", {"alphabet": "a-zĳ"}, "wĳn fiets"),
}


def read(words, **options):
    file = unpack("\n".join(words).encode(), "list.txt", 10**6)
    return read_word_list(file, ListOptions(**{"language": "none", **options}), len)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folded")
    for name in ("catalan", "hebrew", "korean", "french", "vietnamese", "turkish"):
        typed, options, _ = LISTS[name]
        (folder / name).write_text(typed.replace(" ", "\n"), encoding="utf-8")
        add_lexicon(folder / name, name, **{"language": "none", **options}, path=folder / "lists.duckdb")
    with KnowledgeBase(folder / "lists.duckdb") as kb:
        yield kb


@pytest.mark.parametrize("name", LISTS)
def test_a_list_and_a_question_are_folded_alike(name):
    typed, options, words = LISTS[name]
    found = read(typed.split(), **options)
    assert sorted(found.words) == sorted(words.split())
    assert Folding(found.folding, found.alphabet)(typed) == words


@pytest.mark.parametrize(
    ("word", "size"), [("அப்பா", "3 letters in 5"), ("మనిషి", "3 letters in 5"), ("שָׁלוֹם", "4 letters in 7")]
)
def test_letters_of_several_code_points_are_never_miscounted(word, size):
    with pytest.raises(InputError, match=size):
        read([word])
    found = read([*map("".join, product("abcde", repeat=2)), word])
    assert (len(found.words), found.skipped.count) == (25, 1)


def test_a_range_has_no_final_forms():
    assert len(read(["מים"], alphabet="א-ת").alphabet) == 22


def test_each_word_is_found_as_it_was_typed_in_python_and_sql(stored):
    for name in (lexicon.lexicon for lexicon in stored.words.lexicons()):
        typed, _, words = LISTS[name]
        assert stored.sql("SELECT fold_for(?, ?)", [typed, name]) == [(words,)]
        for text, word in zip(typed.split(), words.split(), strict=True):
            assert [row.word for row in stored.words.search(name, anagram=text, wildcard=text)] == [word]
            assert stored.words.has(text, lexicon=name)
    assert not any(check.failures for check in stored.verify())


def test_the_macro_takes_columns_and_nulls_and_refuses_an_unknown_lexicon(stored):
    query = (
        "SELECT fold_for('ÉI', lexicon) FROM lexicons WHERE lexicon IN ('french', 'turkish') ORDER BY lexicon"
    )
    assert stored.sql(query) == [("ei",), ("éı",)]
    query = "SELECT fold_for(NULL, 'french'), fold_for('a', NULL), fold_for('', (SELECT 'french'))"
    assert stored.sql(query) == [(None, None, "")]
    with pytest.raises((InputError, QueryError), match="no lexicon 'klingon'"):
        stored.sql("SELECT fold_for('a', 'klingon')")


def test_a_regex_is_folded_but_for_its_escapes_and_ranges():
    assert folded_regex(r"^É\pL[èàç-ñ]œ+\W", Folding("forms accents")) == r"^(?:e)\pL[eaç-ñ](?:oe)+\W"
    assert folded_regex(r"I[A-I]\p{Inherited}", Folding("forms turkish")) == r"(?:ı)[A-I]\p{Inherited}"


def test_set_filters_are_folded_searched_or_stored(stored, tmp_path):
    path = shutil.copy(stored.path, tmp_path / "sets.duckdb")
    narrowed = [
        ("french", SetFilter(with_words=["ÇA"]), [["ca", "nul"]]),
        ("french", SetFilter(without_words=["ça"]), []),
        ("french", SetFilter(without_letters="ù"), []),
        ("turkish", SetFilter(with_words=["KIZ"]), [["ip", "kız"]]),
        ("turkish", SetFilter(without_letters="I"), []),
    ]
    for is_stored in (False, True):
        for lexicon in ("french", "turkish") * is_stored:
            build_sets(lexicon, "2,3", path=path)
        with KnowledgeBase(path) as kb:
            for lexicon, narrow, sets in narrowed:
                assert [row.words for row in list_sets(kb, lexicon, "2,3", narrow=narrow)] == sets
                assert count_sets(kb, lexicon, "2,3", narrow=narrow).sets == len(sets)
    build_sets("french", "2,3", narrow=SetFilter(with_words=["ça"]), name="ça", path=path)
    with KnowledgeBase(path) as kb:
        assert kb.sets.count(name="ça", narrow=SetFilter(with_words=["ca"])).sets == 1


def test_a_lexicon_without_a_folding_is_asked_as_before(stored, tmp_path):
    path = shutil.copy(stored.path, tmp_path / "old.duckdb")
    change_directly(path, "UPDATE lexicons SET folding = NULL; DELETE FROM letter_folds")
    with KnowledgeBase(path) as kb:
        assert kb.words.search("french", anagram="été") == []
        assert kb.sql("SELECT fold_for('ÉTÉ', 'french')") == [("été",)]


@pytest.mark.parametrize("language", ["fr", "none"])
def test_past_64_letters_junk_goes_first(language):
    plain = list(map("".join, product("bcdfglm", "aeiou", "lnrst", "aeio")))
    odd = [start + letter for letter in "àáâäåæçèéêëíîïñóôöúûüćōœᵈᵉⁿδωɴꜱαβγλπσφχψθ" for start in ("ta", "mi")]
    found = read([*plain, *odd, "où"], language=language)
    assert ("où" in found.words, len(found.alphabet), set("ᵈᵉⁿ") & set(found.alphabet)) == (True, 64, set())


def test_past_64_letters_those_of_common_words_stay():
    plain = list(map("".join, product("bcdfglm", "aeiou", "lnrst", "aeio")))
    letters = [letter for letter in map(chr, range(0x100, 0x17F)) if letter.islower()][:45]
    words = [*plain, *(start + letter for letter in letters for start in ("ta", "mi")), "où"]
    assert ["où" in read(words, language=language).words for language in ("fr", "none")] == [True, False]


def test_too_many_letters_bring_only_advice_that_is_new():
    with pytest.raises(LimitError, match=r"Choose some with `alphabet=`\.$"):
        read(map(chr, range(0x4E00, 0x4F00)), fold_accents=True)
