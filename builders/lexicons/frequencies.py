"""Word frequencies, from wordfreq's data files. Importing wordfreq itself would add 0.3 s to a build."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack

from letterbase.db.errors import InputError
from letterbase.db.text import quoted


def check_language(language: str) -> None:
    if language not in (known := sorted(_files("small"))):
        raise InputError(
            f"wordfreq has no language {quoted(language)}. Choose none, or one of: {' '.join(known)}."
        )


@cache
def zipf_values(language: str, size: str = "large") -> dict[str, float]:
    """Every word that wordfreq knows, case-folded, commonest first. Do not change the result."""
    file = (_files("small") | _files(size))[language]
    # After the header, bucket i holds the words of frequency 10 ** (-i / 100). Zipf 9 is a frequency of 1.
    _, *buckets = msgpack.unpackb(gzip.decompress(file.read_bytes()))
    values: dict[str, float] = {}
    for centibels, words in enumerate(buckets):
        values.update(dict.fromkeys(words, (900 - centibels) / 100))
    return values


def _files(size: str) -> dict[str, Path]:
    """Each language's list of that size. Every language has a small one, and some a large one."""
    folder = Path(str(distribution("wordfreq").locate_file("wordfreq/data")))
    return {file.name.split(".")[0].partition("_")[2]: file for file in folder.glob(f"{size}_*.msgpack.gz")}
