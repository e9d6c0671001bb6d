"""Splitting the lines of a word list into cells, at the separator that makes the likeliest table."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from letterbase.db.text import fold, is_letter
from letterbase.formats.decoding import bare

WORD_HEADERS = frozenset(
    "word words answer wordlist term terms entry entries headword lemma spelling token wort wörter "  # noqa: SIM905
    "mot mots palabra palabras parola parole palavra woord woorden słowo слово слова".split()
)

NUMBER = re.compile(r"[-+]?[\d.,' ]*\d[\d.,]*(?:e[-+]?\d+)?%?", re.IGNORECASE)

Splitter = Callable[[Iterable[str]], Iterator[list[str]]]

_PHRASE = re.compile(r"[^;|\t]*[^\W\d][^;|\t]*")
_DEFINITION_STARTS = frozenset(["a", "an", "any", "the", "to", "having", "relating", "n", "v", "adj"])


def _delimited(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Quoted cells may span lines, but a stray quote must not swallow the lines after it.

    So `lines` are read twice: first to see whether their quotes pair up.
    """
    rows = partial(csv.reader, lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        deque(rows(), maxlen=0)
    except csv.Error:
        cell = re.compile(
            rf'(?:^|(?<=[{delimiter}])) *(?:"((?:[^"]|"")*)" *(?=[{delimiter}]|$)|([^{delimiter}]*))'
        )
        return ([inside or plain for inside, plain in cell.findall(line)] for line in lines)
    return rows()


def _split_at(lines: Iterable[str], pattern: str) -> Iterator[list[str]]:
    return (re.split(pattern, line.strip()) for line in lines)


DELIMITERS = "\t;,|"
# A single space comes last, and separates only beside a number or a bullet, so `ice cream 42` stays whole.
SPLITTERS: dict[str, Splitter] = {
    **{delimiter: partial(_delimited, delimiter=delimiter) for delimiter in DELIMITERS},
    "dash": partial(_split_at, pattern=r" +[-–—=] +| *[:=] *| +(?=[(\[])"),
    "gap": partial(
        _split_at, pattern=r" {2,}|(?<=[\d•*]) |(?<=\d[.)]) |(?<=^[-+–]) | (?=[-+]?[\d.]+(?: |$))"
    ),
    " ": partial(_split_at, pattern=r" +"),
}


def likeliest_table(sample: list[str]) -> tuple[str, list[list[str]]] | None:
    """The separator and the rows that it gives, if the lines have columns."""
    tables = []
    for separator, split in SPLITTERS.items():
        rows = [list(map(bare, row)) for row in split(sample)]
        share = sum(len(row) > 1 for row in rows) / len(rows)
        # Lines of one word among lines of several are phrases among words, and no table.
        if share > {"\t": 0, " ": 0.8}.get(separator, 0.5) and entry_columns(rows):
            tables.append((separator, rows))
    # A comma inside a definition also makes a table, but one with a phrase before its words.
    plain = [
        (separator, rows)
        for separator, rows in tables
        if not has_phrases_before(rows, entry_columns(rows)[0]) and (separator != " " or is_glossary(rows))
    ]
    return next(iter(plain + tables), None)


def has_phrases_before(rows: list[list[str]], column: int) -> bool:
    phrases = Counter(
        place
        for row in rows
        for place, cell in enumerate(row[:column])
        if re.search(r"[^\W\d]\S* +\S*[^\W\d]", cell[:200])
    )
    return any(count >= 0.4 * len(rows) for count in phrases.values())


def word_columns(rows: list[list[str]]) -> list[int]:
    filled = [row for row in rows if any(row)]
    counts = Counter(place for row in filled for place, cell in enumerate(row[:100]) if looks_like_word(cell))
    return sorted(place for place, count in counts.items() if count >= 0.5 * len(filled))


def entry_columns(rows: list[list[str]]) -> list[int]:
    """The columns of words. Failing those, one of phrases too, that a header names or that has scores."""
    filled = [row for row in rows if any(row)]
    named = [place for row in filled[:1] for place, cell in enumerate(row) if fold(cell) in WORD_HEADERS]
    scored = Counter(
        place
        for row in filled
        for place, cell in enumerate(row[:100])
        if _PHRASE.fullmatch(cell[:200]) and any(map(NUMBER.fullmatch, row[max(place - 1, 0) : place + 2]))
    )
    phrases = sorted(place for place, count in scored.items() if count >= 0.5 * len(filled))
    return word_columns(rows) or named[:1] or phrases[:1]


def is_glossary(rows: list[list[str]]) -> bool:
    """Whether what follows the first word of each line reads like a definition."""
    explained = [
        row
        for row in rows
        if len(row) > 1
        and (
            (row[0].isupper() and not row[1].isupper())
            or fold(row[1]) in _DEFINITION_STARTS
            or (not looks_like_word(row[1]) and not re.search(r"\w[,;|]\w", row[1]))
        )
    ]
    return len(explained) > 0.5 * len(rows)


def looks_like_word(cell: str) -> bool:
    letters = re.sub(r"(?<=.)['’-](?=.)", "", cell[:200])
    return bool(letters) and all(map(is_letter, letters))
