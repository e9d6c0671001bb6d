"""Every form of word list becomes a `Table`, and one function picks its column of words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import counted, examples, fold, is_letter, quoted
from letterbase.formats.decoding import Notify

Row = list[str]

# What a column of words is called, the likeliest first.
WORD_HEADERS = (  # noqa: SIM905
    "word words answer answers solution wordlist term terms entry entries headword lemma spelling token "
    "wort wörter mot mots palabra palabras parola parole palavra woord woorden słowo слово слова"
).split()
SAMPLE_ROWS = 500
_MOST_COLUMNS = 100
_PHRASE = re.compile(r"[^\W\d]\S* +\S*[^\W\d]")


@dataclass(frozen=True)
class Table:
    """`names` are those of the columns, if any. `sample` is some of the `rows`, from all over."""

    names: Row
    sample: list[Row]
    rows: Iterable[Row]


def table_entries(table: Table, name: str, column: str | None, notify: Notify) -> Iterator[str]:
    """The cells of the words' column. `column` is a name, a number from 1, or `all`."""
    if column in ("all", "line") or not any(table.sample):
        yield from chain.from_iterable(table.rows)
        return
    place, lacking = _chosen_column(table, name, column) if column else _word_column(table, name), 0
    for row in filter(any, table.rows):
        # A row that is too short has no word in the column, but is passed on whole so that it is reported.
        if entry := row[place] if place < len(row) else "…".join([*row, ""]):
            yield entry
        else:
            lacking += 1
    if lacking:
        notify(f"Passed over {counted(lacking, 'row')} with nothing in the words' column.")


def is_place(column: str) -> bool:
    """Whether `column` says where the words stand, and not what they are called."""
    return column in ("all", "line") or bool(re.fullmatch("[0-9]{1,6}", column))


def _chosen_column(table: Table, name: str, column: str) -> int:
    if is_place(column):
        if not 1 <= int(column) <= (width := max(map(len, table.sample))):
            raise InputError(f"{name} has columns 1 to {width}, so {column} is none of them.")
        return int(column) - 1
    if fold(column) not in (names := list(map(fold, table.names))):
        start = examples(table.names or table.sample[0])
        raise InputError(f"{name} has no column {quoted(column)}. It starts with {start}.")
    return names.index(fold(column))


def _word_column(table: Table, name: str) -> int:
    """The column that is named for its words, or else the only one that can hold them."""
    columns, names = columns_of(table.sample), list(map(fold, table.names))
    texts = text_columns(columns)
    if named := [names.index(header) for header in WORD_HEADERS if header in names]:
        return next((place for place in named if place in texts), named[0])
    # Labels such as `noun` repeat, and words do not.
    varied = [place for place in texts if is_varied(columns[place])] or texts
    words = [place for place in varied if has_words(columns[place])] or varied[:1]
    if words and not is_varied(cells := columns[words[0]]) and max(map(cells.count, cells)) > 3:
        raise InputError(
            f"{name} has labels that repeat where its words should be: {examples(cells)}. "
            f"Choose a column with {option('column')}, or save the words one to a line."
        )
    if len(columns) < 2 or not words:
        return 0
    # Unless names tell them apart, phrases before a column of words may be the entries, and the words a note.
    if len(words) == 1 and (names or not has_phrases(columns[: words[0]])):
        return words[0]
    raise several_words_error(name, table.names or table.sample[0])


def names_words(row: Row) -> bool:
    return not set(map(fold, row)).isdisjoint(WORD_HEADERS)


def is_header(rows: list[Row], number: int, is_expected: bool) -> bool:
    """Whether a row with a name like `word` in it is a header, and not the entry for that word."""
    row, above, below = rows[number], rows[:number], rows[number + 1 :]
    width = len(list(filter(None, row)))
    if not below or any(cell[:1].isdigit() for cell in row):
        return False
    if any(len(list(filter(None, other))) >= width and looks_like_word(other[0]) for other in above):
        return False
    if width > 1:
        return all(len(cell.split()) <= 2 for cell in row)
    return is_expected or any(case(row[0]) != case(below[0][0]) for case in (str.islower, str.isupper))


def several_words_error(name: str, row: Row) -> InputError:
    return InputError(
        f"{name} has several words on a line, as in {examples(row)}. "
        f"Choose one by number or name with {option('column')}, "
        f"take them all with {option('column', 'all')}, "
        f"or skip phrases with {option('column', 'line')}."
    )


def columns_of(rows: list[Row]) -> list[list[str]]:
    """The cells of each column that are not empty."""
    return [list(filter(None, cells)) for cells in zip_longest(*(row[:_MOST_COLUMNS] for row in rows))]


def text_columns(columns: list[list[str]]) -> list[int]:
    """The places of the well-filled columns that hold words or phrases, and not figures."""
    fullest = max(map(len, columns), default=0)
    texts = [
        [cell for cell in cells if is_letter(cell[0]) or _PHRASE.search(cell[:200])] for cells in columns
    ]
    return [place for place, cells in enumerate(texts) if cells and 2 * len(cells) >= fullest]


def has_words(cells: list[str]) -> bool:
    return _mostly(map(looks_like_word, cells))


def has_phrases(columns: list[list[str]]) -> bool:
    return any(cells and _mostly(_PHRASE.search(cell[:200]) for cell in cells) for cells in columns)


def is_varied(cells: list[str]) -> bool:
    return len(set(cells)) > 0.7 * len(cells)


def looks_like_word(cell: str) -> bool:
    letters = re.sub(r"(?<=.)['’·\n-](?=.)", "", cell[:200])
    return bool(letters) and all(map(is_letter, letters))


def _mostly(findings: Iterable[object]) -> bool:
    truths = list(map(bool, findings))
    return 2 * sum(truths) >= len(truths)
