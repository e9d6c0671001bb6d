"""Word frequencies, from wordfreq's data files.

Importing wordfreq itself would add 0.3 s to a build, so that waits for a word outside ASCII.
"""

import gzip
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from itertools import filterfalse, repeat
from pathlib import Path

import msgpack
import numpy as np

from letterbase.db.errors import InputError
from letterbase.db.folding import TURKISH, Folding
from letterbase.db.text import quoted
from letterbase.solvers.arrays import Array

# wordfreq's own matching goes further, and takes Welsh for English.
_SHARED_LISTS = {"no": "nb", "nn": "nb", "bs": "sh", "cnr": "sh", "hr": "sh", "sr": "sh"}


def languages() -> list[str]:
    return sorted(_files("small"))


def language_of(tag: str, or_else: str = "") -> str:
    """wordfreq's name for the language of a tag such as `pt-BR`, `pt_BR` or `no`."""
    if tag in languages():
        return tag
    import langcodes

    with suppress(ValueError):
        # A locale's name may go on with an encoding or a variant, as in sr_RS.UTF-8@latin.
        code = langcodes.Language.get(tag.strip().replace("@", ".").partition(".")[0]).language or ""
        if (language := _SHARED_LISTS.get(code, code)) in languages():
            return language
    raise InputError(
        f"wordfreq has no language {quoted(tag)}. Choose {or_else}one of: {' '.join(languages())}."
    )


def as_wordfreq_spells(text: str, language: str) -> str:
    if text.isascii():
        return Folding(TURKISH if language == "tr" else "")(text)
    import langcodes
    from wordfreq.preprocess import preprocess_text

    return preprocess_text(text, langcodes.Language.get(language))


def frequency_bands(language: str, size: str) -> Iterator[tuple[float, list[str]]]:
    """Each Zipf value with its words, commonest first."""
    file = (_files("small") | _files(size))[language]
    # After the header, band i holds the words of frequency 10 ** (-i / 100). Zipf 9 is a frequency of 1.
    _, *bands = msgpack.unpackb(gzip.decompress(file.read_bytes()))
    return (((900 - centibels) / 100, words) for centibels, words in enumerate(bands))


@cache
def zipf_values(language: str, size: str = "large") -> dict[str, float]:
    """Every word that wordfreq knows, as it spells them, commonest first. Do not change the result."""
    values: dict[str, float] = {}
    for zipf, words in frequency_bands(language, size):
        values.update(dict.fromkeys(words, zipf))
    return values


class Frequencies:
    """The Zipf values of folded words. Where spellings fold to one word, it has that of the commonest."""

    def __init__(self, language: str | None, folding: Folding) -> None:
        self._language, self._folding = language, folding
        self._values = zipf_values(language) if language else {}
        if folding.rules and (spellings := list(filterfalse(str.isascii, self._values))):
            self._values = values = dict(self._values)
            for spelling, word in zip(spellings, folding("\n".join(spellings)).split("\n"), strict=True):
                if word != spelling:
                    values[word] = max(values[spelling], values.get(word, 0))

    def of(self, words: Sequence[str]) -> Array:
        if self._language and not all(map(str.isascii, words)):
            words = self._folding(as_wordfreq_spells("\n".join(words), self._language)).split("\n")
        return np.fromiter(map(self._values.get, words, repeat(0.0)), dtype=np.float64, count=len(words))


@cache
def _files(size: str) -> dict[str, Path]:
    """Each language's list of that size. Every language has a small one, and some a large one."""
    folder = Path(str(distribution("wordfreq").locate_file("wordfreq/data")))
    return {file.name.split(".")[0].partition("_")[2]: file for file in folder.glob(f"{size}_*.msgpack.gz")}
