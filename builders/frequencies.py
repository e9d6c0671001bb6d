"""Word frequencies, from wordfreq. It is imported on first use, because that is slow."""

from functools import cache

from letterbase.db.errors import InputError
from letterbase.db.text import quoted


def check_language(language: str) -> None:
    import wordfreq

    if language not in (known := sorted(wordfreq.available_languages())):
        raise InputError(
            f"wordfreq has no language {quoted(language)}. Choose none, or one of: {' '.join(known)}."
        )


@cache
def zipf_values(language: str, size: str = "best") -> dict[str, float]:
    """Every word that wordfreq knows, case-folded, commonest first. Do not change the result."""
    import wordfreq

    # Bucket i holds the words whose frequency is 10 ** (-i / 100), and Zipf 9 is a frequency of 1.
    buckets = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
    values: dict[str, float] = {}
    for centibels, words in enumerate(buckets):
        values.update(dict.fromkeys(words, (900 - centibels) / 100))
    return values
