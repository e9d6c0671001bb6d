"""Building the tables by which cryptograms are ranked: vocabularies, word pairs and letter models."""

import lzma
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from letterbase.builders.data import WORD_PAIR_FILES, WORDFREQ, bundled
from letterbase.builders.draft import Draft
from letterbase.formats.lexicons.frequencies import zipf_values
from letterbase.query.ciphers.word_sources import LanguageWords, english_grams, wordfreq_words
from letterbase.solvers import spelling
from letterbase.solvers.ciphers.letter_grams import GramCounts

_INSERT_PAIRS = """
INSERT INTO word_pairs BY NAME SELECT ? AS source, * FROM read_csv(
    ?, auto_detect = false, quote = '', force_not_null = ['first_word', 'second_word'],
    columns = {first_word: 'VARCHAR', second_word: 'VARCHAR', count: 'BIGINT'}
)
"""


def load_other_language(draft: Draft, code: str) -> None:
    words, zipf = wordfreq_words(code)
    draft.delete(["language_words", "letter_grams"], language=code)
    draft.load("language_words", {"word": words, "zipf": zipf}, "? AS language, *", [code])
    _load_grams(draft, code, LanguageWords(draft.snapshot(), code).grams())
    draft.credit(WORDFREQ)


def load_language(draft: Draft) -> None:
    draft.delete(["vocabulary", "word_pairs"])
    _load_vocabulary(draft)
    draft.delete(["letter_grams"], language="en")
    _load_grams(draft, "en", english_grams(draft.snapshot()))
    draft.credit(WORDFREQ)
    for source, file in WORD_PAIR_FILES.items():
        _load_pairs(draft, source.source, lzma.decompress(bundled(file)))
        draft.credit(source)


def _load_pairs(draft: Draft, source: str, csv: bytes) -> None:
    """DuckDB reads a file three times as fast as it takes Python's strings."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "pairs.csv")).write_bytes(csv)
        draft.execute(_INSERT_PAIRS, [source, str(file)])


def _load_grams(draft: Draft, language: str, counts: GramCounts) -> None:
    draft.load("letter_grams", {"gram": counts.grams, "count": counts.counts}, "? AS language, *", [language])


def _load_vocabulary(draft: Draft) -> None:
    values = zipf_values("en")
    words = re.findall(r"(?m)^[a-z]+(?:'[a-z]+)*$", "\n".join(values))
    parts = [(places, spelling.patterns(codes)) for places, codes in spelling.by_length(words)]
    order, patterns = map(np.concatenate, zip(*parts, strict=True))
    zipf = np.fromiter(map(values.__getitem__, words), dtype=np.float64)
    draft.load(
        "vocabulary", {"word": np.array(words, dtype=object)[order], "pattern": patterns, "zipf": zipf[order]}
    )
