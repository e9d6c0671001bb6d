"""Deciding from a list's words which language it is in."""

import lzma
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import islice

import numpy as np

from letterbase.db.folding import ACCENTS, FORMS, Folding
from letterbase.db.messages import option
from letterbase.db.text import fold, is_letter
from letterbase.formats.decoding import Notify, bare
from letterbase.formats.lexicons.blocks import entries_in
from letterbase.formats.lexicons.frequencies import as_wordfreq_spells, frequency_bands, languages
from letterbase.solvers.arrays import Array

_SAMPLE = 2000
_COMMONEST = 500
# Other languages' lists are up to half English words by chance, and a few words can all be.
_PLAINLY_ENGLISH = 0.7
_FEW_WORDS = 50
# wordfreq finds English words in the texts of every language.
_ENGLISH_HEAD_START = 1.2
# A letter is foreign to some words if it is this many times as common in others.
_FOREIGN_RATIO = 15
# In Debian's lists, up to 5% of the words have a foreign letter, and in those of close relatives 7% or more.
_MOST_FOREIGN = 0.06


@cache
def scowl() -> tuple[Array, Array]:
    """SCOWL's English words, which are bundled, and the smallest size of list that has each."""
    fields = lzma.decompress((files("letterbase.db.data") / "scowl.txt.xz").read_bytes()).decode().split()
    return np.array(fields[::2], dtype=object), np.fromiter(map(int, fields[1::2]), dtype=np.int32)


def decided_language(blocks: list[str], notify: Notify) -> str | None:
    """One of wordfreq's languages, or `None` if the words do not bear any out."""
    language = _language(blocks)
    if language:
        notify(f"Took the language for {language}, by the words. If that is wrong, use {option('language')}.")
    else:
        notify(
            "The words are not clearly of any language that wordfreq has, so every Zipf value is 0. "
            f"To rank by familiarity, name one with {option('language')}."
        )
    return language


def _language(blocks: list[str]) -> str | None:
    step = 1 + sum(block.count("\n") for block in blocks) // _SAMPLE
    entries = map(bare, islice(entries_in(blocks), 0, None, step))
    if not (sample := sorted({entry for entry in entries if entry and all(map(is_letter, entry))})):
        return None
    folded = set(map(fold, sample))
    english = _share(folded.intersection(scowl()[0]), folded)
    if english >= (_PLAINLY_ENGLISH if len(folded) >= _FEW_WORDS else 1):
        return "en"
    known = {language: _known_zipf_values(sample, language) for language in languages()}
    best = max(
        known, key=lambda each: sum(known[each].values()) * (_ENGLISH_HEAD_START if each == "en" else 1)
    )
    # A short list is mostly common words of its language, and a long one has most of them.
    is_likely = _share(known[best], folded) >= 0.5 or _share_of_commonest(blocks, sample, best) >= 0.4
    if is_likely and _is_spelled_like(sample, best):
        return best
    return "en" if english >= _PLAINLY_ENGLISH else None


def _is_spelled_like(sample: list[str], language: str) -> bool:
    """A close relative shares many words, but not all letters: Faroese has ø and no þ, unlike Icelandic."""
    words = (word for _, band in frequency_bands(language, "small") for word in band if word.isalpha())
    texts = [as_wordfreq_spells("\n".join(sample), language), "\n".join(islice(words, 5000))]
    # Lists for games are often without accents, or keep just one such as ñ.
    has_accents = len(set(Folding(FORMS)(texts[0])) - set(Folding(f"{FORMS} {ACCENTS}")(texts[0]))) > 1
    listed, common = map(str.split, map(Folding(FORMS if has_accents else f"{FORMS} {ACCENTS}"), texts))
    return _foreign_share(listed, common) + _foreign_share(common, listed) <= _MOST_FOREIGN


def _foreign_share(words: list[str], others: list[str]) -> float:
    """The share of `words` with a letter that `others` hardly have. Two words with it may be chance."""
    here, there = (Counter(letter for word in each for letter in set(word)) for each in (words, others))
    foreign = {
        letter
        for letter in here
        if (here[letter] - 2) * len(others) > _FOREIGN_RATIO * (there[letter] + 1) * len(words)
    }
    return sum(not foreign.isdisjoint(word) for word in words) / max(len(words), 1)


def _share(some: Iterable[str], words: Iterable[str]) -> float:
    """Longer words count for more, because any list has short words of any language by chance."""
    return sum(len(word) ** 2 for word in some) / sum(len(word) ** 2 for word in words)


def _known_zipf_values(sample: list[str], language: str) -> dict[str, float]:
    words = set(as_wordfreq_spells("\n".join(sample), language).split("\n"))
    bands = frequency_bands(language, "small")
    return {word: zipf for zipf, band in bands for word in words.intersection(band)}


def _share_of_commonest(blocks: list[str], sample: list[str], language: str) -> float:
    """How many of the language's commonest words the list has, of those that are not short."""
    spelled = as_wordfreq_spells("\n".join(sample), language).split("\n")
    lengths = {len(word) for word in spelled if len(Folding(FORMS)(word)) > 3}
    words = (word for _, band in frequency_bands(language, "small") for word in band)
    commonest = set(islice((word for word in words if len(word) in lengths and word.isalpha()), _COMMONEST))
    listed = entries_in(as_wordfreq_spells(block, language) for block in blocks)
    return len(commonest.intersection(listed)) / _COMMONEST
