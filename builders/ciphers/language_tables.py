"""Building the tables by which cryptograms are ranked: the English vocabulary and its word pairs."""

import lzma
import re

import numpy as np

from letterbase.builders import spelling
from letterbase.builders.data import WORD_PAIR_FILES, WORDFREQ, bundled
from letterbase.builders.draft import Draft
from letterbase.builders.lexicons.frequencies import zipf_values


def load_language(draft: Draft) -> None:
    draft.delete(["vocabulary", "word_pairs"])
    _load_vocabulary(draft)
    draft.credit(WORDFREQ)
    for source, file in WORD_PAIR_FILES.items():
        fields = lzma.decompress(bundled(file)).decode().replace("\n", ",").split(",")[:-1]
        first, second, count = np.array(fields, dtype=object).reshape(-1, 3).T.copy()
        columns = {"first_word": first, "second_word": second, "count": count}
        draft.load("word_pairs", columns, "? AS source, *", [source.source])
        draft.credit(source)


def _load_vocabulary(draft: Draft) -> None:
    values = zipf_values("en")
    words = re.findall(r"(?m)^[a-z]+(?:'[a-z]+)*$", "\n".join(values))
    parts = [(places, spelling.patterns(codes)) for places, codes in spelling.by_length(words)]
    order, patterns = map(np.concatenate, zip(*parts, strict=True))
    zipf = np.fromiter(map(values.__getitem__, words), dtype=np.float64)
    draft.load(
        "vocabulary", {"word": np.array(words, dtype=object)[order], "pattern": patterns, "zipf": zipf[order]}
    )
