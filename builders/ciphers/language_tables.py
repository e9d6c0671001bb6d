"""Building the tables by which cryptograms are ranked: vocabularies, word pairs and letter models."""

import lzma
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from letterbase.builders import spelling
from letterbase.builders.ciphers.languages import LanguageWords, wordfreq_words
from letterbase.builders.ciphers.letter_grams import GramCounts
from letterbase.builders.ciphers.word_sources import english_grams
from letterbase.builders.data import WORD_PAIR_FILES, WORDFREQ, bundled
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.lexicons.frequencies import language_of, zipf_values
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument
from letterbase.query.first_use import ready_path

_INSERT_PAIRS = """
INSERT INTO word_pairs BY NAME SELECT ? AS source, * FROM read_csv(
    ?, auto_detect = false, quote = '', force_not_null = ['first_word', 'second_word'],
    columns = {first_word: 'VARCHAR', second_word: 'VARCHAR', count: 'BIGINT'}
)
"""


def prepare_language(language: str, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    """Store the words and the letter model of one of wordfreq's languages, so that solving starts sooner."""
    code = language_of(language)
    if code == "en":
        raise InputError("English is part of the default build, which `letterbase build` makes.")
    words, zipf = wordfreq_words(code)
    with drafting(ready_path(path), progress, create=False) as draft, draft.run("language", code, {}):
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
