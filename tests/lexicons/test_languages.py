"""Deciding a list's language, and looking its words up as wordfreq does."""

import random
from itertools import islice

import pytest
import wordfreq

from letterbase.builders import add_lexicon
from letterbase.db.folding import Folding
from letterbase.db.text import is_letter
from letterbase.formats.lexicons.frequencies import Frequencies, frequency_bands, language_of, zipf_values
from letterbase.formats.lexicons.languages import decided_language
from letterbase.query import InputError, KnowledgeBase

NEEDS_A_TOKENIZER = {"ja", "ko", "zh"}
# Spellings that wordfreq stores in another way.
RESPELLED = {
    "ar": "كَلِمَة مرحـبا",
    "de": "Straße GRÖSSE",
    "el": "ΟΔΌΣ άνθρωπος μαΐου",
    "fa": "کِتاب",
    "he": "שָׁלוֹם מים",
    "ro": "şi ţară ȘTIU",
    "sh": "љубав Човек ђак",
    "tr": "IŞIK İyi KIZ șey",
}
WELSH = "ci cath bara dŵr ysgol afon mynydd cariad llyfr bore nos heddiw diolch croeso plant gwaith coch glas"


def common_words(language, count):
    words = (word for _, band in frequency_bands(language, "small") for word in band)
    return list(islice((word for word in words if all(map(is_letter, word))), count))


@pytest.mark.parametrize("language", sorted(set(wordfreq.available_languages()) - NEEDS_A_TOKENIZER))
def test_zipf_values_are_wordfreqs_in_each_language(language, monkeypatch):
    # The small lists are spelled as the large ones are, and load ten times as fast.
    monkeypatch.setattr(
        "letterbase.formats.lexicons.frequencies.zipf_values",
        lambda name: zipf_values.__wrapped__(name, "small"),
    )
    folding = Folding("forms turkish" if language == "tr" else "forms")
    respelled = RESPELLED.get(language, "").split()
    expected = {}
    for word in common_words(language, 300) + respelled:
        zipf = wordfreq.zipf_frequency(word, language, "small")
        assert zipf > 0
        expected[folding(word)] = max(zipf, expected.get(folding(word), 0))
    assert Frequencies(language, folding).of(list(expected)).tolist() == list(expected.values())
    wordfreq.get_frequency_dict.cache_clear()
    wordfreq.get_frequency_list.cache_clear()


def test_a_lexicon_gets_wordfreqs_best_list_however_it_is_folded(small, tmp_path):
    (tmp_path / "de.txt").write_text("Straße\nüber\nZwetschgenbaum", encoding="utf-8")
    expected = [wordfreq.zipf_frequency(word, "de") for word in ("über", "straße", "zwetschgenbaum")]
    assert add_lexicon(tmp_path / "de.txt", "de", language="de_AT", path=small).language == "de"
    add_lexicon(tmp_path / "de.txt", "folded", language="de", fold_accents=True, path=small)
    assert add_lexicon(tmp_path / "de.txt", "none", language="none", path=small).notes == []
    with KnowledgeBase(small) as kb:
        found = [[row.zipf for row in kb.words.search(name)] for name in ("de", "folded", "none")]
    assert found == [expected, expected, [0, 0, 0]]


def test_tags_name_wordfreqs_languages():
    tags = {"pt-BR": "pt", "pt_BR": "pt", "no": "nb", "sr-Cyrl": "sh", "DE": "de", "iw": "he", "tl": "fil"}
    tags |= {"fr_FR.UTF-8": "fr", "deu": "de"} | {name: name for name in wordfreq.available_languages()}
    assert {tag: language_of(tag) for tag in tags} == tags
    for tag in ("chinese", "cy", "xx", "", "en-", "é"):
        with pytest.raises(InputError, match="wordfreq has no language"):
            language_of(tag)


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("acqua albero amico anno bello cane casa cielo come dare fare luna mare sole", "it"),
        ("IŞIK KIZ KAPI KADIN YILDIZ", "tr"),
        ("colour pikachu sunday london garden", "en"),
        ("aahed abamp zymic yclad", "en"),
        (WELSH, None),
        ("ci cath bara mam tad car nos dydd haul mor tir gwin pen llaw coed bach mawr da drwg oer", None),
        ("12 34", None),
    ],
)
def test_the_words_decide_the_language(words, language):
    notes = []
    assert decided_language([words.replace(" ", "\n")], notes.append) == language
    assert (f"for {language}," if language else "every Zipf value is 0") in notes[0]


def test_a_long_list_is_known_by_having_the_common_words():
    shuffle = random.Random(0).sample
    common = common_words("pl", 2000)
    rare = ["".join(shuffle(word, len(word))) + "ami" for word in common * 5]
    assert decided_language(["\n".join(common + rare)], len) == "pl"


def test_a_close_relative_is_not_taken_for_a_language():
    words = "\n".join(common_words("pt", 3000))
    assert decided_language([Folding("forms accents")(words)], len) == "pt"
    galician = words.replace("ão", "ón").replace("ç", "z").replace("nh", "ñ").replace("j", "x")
    assert decided_language([galician], len) is None
