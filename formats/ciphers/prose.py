"""Enciphered prose, with its spaces or without. Any characters may be its symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

import regex

from letterbase.db.errors import LimitError
from letterbase.db.text import fold
from letterbase.formats.ciphers.puzzle import (
    APOSTROPHE,
    LETTER,
    MAX_ROW_LENGTH,
    MAX_ROWS,
    Puzzle,
    number_joiner,
    pieces_of,
    symbol_of,
)

CLAUSE_BREAK = re.compile(r"""[.,;:!?"“”()\[\]…—–]|--| - """)
_GROUP = 5
MAX_LETTERS = _GROUP * MAX_ROWS

_LETTER = regex.compile(f"(?V1){LETTER}")
_CHARACTER = regex.compile(r"\X")
_APOSTROPHES = "'’‘ʼ`´"
# In a text's outline, where each symbol is an `a`. A hyphen at the end of a line is taken to break one word.
_WORD = re.compile(rf"a+(?:(?:[{_APOSTROPHES}]|- *\n *)a+)*")
# Punctuation where prose has it: at the start of a word, at its end, or inside.
_PUNCTUATION = regex.compile(rf"""(?<!\S)["“(\[¿¡]+|[.,;:!?"”)\]…]+(?!\S)|[-–—{_APOSTROPHES}]""")
_LONGEST_WORD, _LONGEST_MEAN_WORD = 20, 12
_FEWEST_GROUPS, _FEWEST_WITH_MARKS = 6, 10


def is_text(text: str) -> bool:
    """Whether it ends a sentence or has an apostrophe past any title, in letters or joined numbers."""
    if number_joiner(text):
        return bool(re.search(r"[0-9](?:[.!?](?![0-9])|['’][0-9])", text))
    if re.match(r"\s*(\[\s*[\[:'\"]|\{)", text) or letter_share(text) < 0.5:
        return False
    lines = text.strip().split("\n")
    marks = r"\p{L}(?:[.!?](?![,;|\t]?\w)|['’]\p{L})"
    return bool(closed_up(text) or regex.search(marks, "\n".join(lines[len(lines) // 3 :])))


def is_running_text(text: str) -> bool:
    """Whether it is words side by side, and no table of names."""
    has_words = regex.search(r"\p{L}{2} \p{L}{2}", text)
    return bool(has_words) and letter_share(text) >= 0.5 and (is_text(text) or not _repeats_names(text))


def is_unspaced(text: str) -> bool:
    return letter_share(text) >= 0.8 and not _repeats_names(text) and _lacks_word_spaces(text, _LETTER)


def _is_in_marks(text: str) -> bool:
    """Whether digits, marks or emoji stand in its words as letters do, and not as a table's cells do."""
    run = "".join(text.split())
    marks = regex.findall(r"""[^\w,;|"'’\[\]{}:.#/-]""", run)
    mixed = set(regex.findall(r"\p{L}[0-9]+\p{L}|[0-9]\p{L}+[0-9]", text))
    has_marks = len(set(marks)) > 2 and 10 * len(marks) > len(run)
    is_table = max(map(run.count, ",;|")) > 0.3 * len(run)
    return (has_marks or len(mixed) > 1) and not is_table


def is_text_in_marks(text: str) -> bool:
    if not _is_in_marks(text) or _lacks_word_spaces(text, _CHARACTER):
        return False
    words = text.split()
    return len(pieces_of("".join(words))) >= 2 * len(words)


def is_unspaced_in_marks(text: str) -> bool:
    return _is_in_marks(text) and _lacks_word_spaces(text, _CHARACTER)


def letter_share(text: str) -> float:
    return len(_LETTER.findall(text)) / max(1, len("".join(text.split())))


def text_readings(text: str) -> Iterator[Puzzle]:
    text = closed_up(text) or text
    return (read_prose(text, marks) for marks in _symbol_marks(text))


def read_prose(text: str, marks: frozenset[str] = frozenset()) -> Puzzle:
    """A text whose symbols are its letters, and `marks`."""
    text = unicodedata.normalize("NFC", text).strip("\n").rstrip()
    if APOSTROPHE in marks:
        # In a row it would mean a real apostrophe. A given takes the wide one for the same.
        text, marks = text.replace(APOSTROPHE, "＇"), marks | {"＇"}
    pieces = pieces_of(text)
    symbols = _symbols_by_piece(pieces, marks)
    cells = dict.fromkeys(_APOSTROPHES, APOSTROPHE) | symbols
    spans = (word.span() for word in _WORD.finditer(_outline(pieces, symbols)))
    rows = [tuple(cells[piece] for piece in pieces[start:end] if piece in cells) for start, end in spans]
    return Puzzle("text", rows, [f"word {number}" for number in range(1, len(rows) + 1)], text)


def unspaced_readings(text: str) -> Iterator[Puzzle]:
    text = unicodedata.normalize("NFC", text).strip()
    pieces = pieces_of(text)
    for marks in _symbol_marks("".join(text.split())):
        symbols = _symbols_by_piece(pieces, marks)
        letters = [symbols[piece] for piece in pieces if piece in symbols]
        if len(letters) > MAX_LETTERS:
            raise LimitError(f"The text has {len(letters):,} letters, and the limit is {MAX_LETTERS:,}.")
        groups = _groups(letters, _GROUP)
        yield Puzzle("unspaced", groups, [f"group {number + 1}" for number in range(len(groups))], text)


def _symbol_marks(text: str) -> Iterator[frozenset[str]]:
    """Each plausible set of the characters, other than letters, that are symbols. The likeliest is first."""

    def marks_of(part: str) -> list[str]:
        return [symbol_of(each) for each in pieces_of(part) if each.strip() and not _LETTER.match(each)]

    if number_joiner(text):
        yield frozenset(filter(str.isdecimal, marks_of(text)))
        return
    if is_mostly_letters := letter_share(text) >= 0.5:
        yield frozenset()
    # A number that is a word of its own, as a year is, does not suggest that digits are symbols.
    unusual = marks_of(regex.sub(r"(?<!\S)[0-9]+(?!\S)", "", words := _PUNCTUATION.sub(" ", text)))
    is_sloppy = set(unusual) <= set('.,;:!?"“”') and 20 * len(unusual) < len(text)
    if not is_mostly_letters or (len(unusual) > 1 and not is_sloppy):
        likely, every = frozenset(marks_of(words)), frozenset(marks_of(text))
        yield likely
        yield from (likely - {mark} for mark in sorted(likely & set(".,")))
        yield from (likely | {mark} for mark in sorted(every - likely))
        yield every


def _symbols_by_piece(pieces: list[str], marks: frozenset[str]) -> dict[str, str]:
    symbols = {piece: symbol_of(piece) for piece in set(pieces)}
    return {piece: symbol for piece, symbol in symbols.items() if symbol in marks or _LETTER.match(piece)}


def _outline(pieces: list[str], symbols: Mapping[str, str]) -> str:
    return "".join(["a" if piece in symbols else piece[0] for piece in pieces])


def clause_starts(puzzle: Puzzle) -> list[bool]:
    """For each word of a text, whether punctuation parts it from the word before."""
    outline = _outline(puzzle.pieces, _symbols_by_piece(puzzle.pieces, frozenset(puzzle.symbols)))
    spans = pairwise(word.span() for word in _WORD.finditer(outline))
    return [True] + [bool(CLAUSE_BREAK.search(outline, end, start)) for (_, end), (start, _) in spans]


def symbols_and_marks(puzzle: Puzzle) -> tuple[list[str], dict[int, str]]:
    """The pieces of prose that are symbols, and all else but spaces, by how many symbols come before it."""
    symbols = _symbols_by_piece(puzzle.pieces, frozenset(puzzle.symbols))
    written: list[str] = []
    marks: dict[int, str] = {}
    for piece in filter(str.strip, puzzle.pieces):
        if piece in symbols:
            written.append(piece)
        else:
            marks[len(written)] = marks.get(len(written), "") + piece
    return written, marks


def in_words(puzzle: Puzzle, key: Mapping[str, str], plaintext: str) -> Puzzle:
    """A text without spaces, with a row for each word of a solution."""
    symbols = {letter: symbol for symbol, letter in key.items()}
    text = plaintext.replace("I", "ı") if "İ" in plaintext else plaintext
    parts = map(_LETTER.findall, regex.split(r"[^\p{L}\p{M}'’]+", text))
    words = [tuple(symbols[fold(letter)] for letter in part) for part in parts if part]
    if len(words) > MAX_ROWS:
        # The rows must still spell the whole text, so the last ones are as long as rows may be.
        kept = MAX_ROWS - MAX_LETTERS // MAX_ROW_LENGTH
        words[kept:] = _groups(list(chain(*words[kept:])), MAX_ROW_LENGTH)
    labels = [f"word {number + 1}" for number in range(len(words))]
    return Puzzle(puzzle.kind, words, labels, puzzle.ciphertext, puzzle.givens)


def _groups(symbols: list[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(symbols[start : start + size]) for start in range(0, len(symbols), size)]


def _lacks_word_spaces(text: str, symbol: regex.Pattern[str]) -> bool:
    """Whether its symbols are in runs too long for words, or in equal groups."""
    lines = [line.split() for line in (closed_up(text) or text).split("\n") if line.strip()]
    sizes = [size for line in lines for run in line if (size := len(symbol.findall(run)))]
    mean = _LONGEST_MEAN_WORD if max(sizes) > _LONGEST_WORD else _LONGEST_WORD
    return sum(sizes) > mean * len(sizes) or _is_in_groups(lines, sizes)


def _repeats_names(text: str) -> bool:
    """As a table of symbols does, whose lines may have no spaces either."""
    names = regex.findall(r"\p{L}{2,}", text)
    return len(names) > 2 and 4 * len(set(names)) <= 3 * len(names)


def _is_in_groups(lines: list[list[str]], sizes: list[int]) -> bool:
    """Words may be of one size too, but not ten in a row. A group on each line is a row."""
    [(size, count)] = Counter(sizes[:-1] or sizes).most_common(1)
    if size == 1:
        return count >= len(sizes) - 1 and len(sizes) > _LONGEST_WORD * len(lines)
    runs = list(chain(*lines))
    is_even = count == len(sizes) - 1 and sizes[-1] <= size and not CLAUSE_BREAK.search(" ".join(runs)[:-1])
    # A mark may take a letter's place in its group, and a line may end in a short one.
    [(width, as_wide)] = Counter(map(len, runs)).most_common(1)
    is_nearly_even = width > 3 and max(count, as_wide) >= max(0.8 * len(runs), _FEWEST_WITH_MARKS)
    return len(sizes) > len(lines) and (
        (is_even and size > 3 and len(sizes) >= _FEWEST_GROUPS) or is_nearly_even
    )


def spaced(letters: str, starts: set[int], marks: dict[int, str]) -> str:
    between = dict.fromkeys(starts - {0}, " ")
    for place, mark in marks.items():
        is_inside = mark in ("'", "’", "-") or not place
        between[place] = mark if is_inside else regex.sub(r"^(?=[\d(\[“¿¡])|(?<![(\[“¿¡])$", " ", mark)
    return "".join(between.get(place, "") + letter for place, letter in enumerate([*letters, ""])).strip()


def closed_up(text: str) -> str | None:
    """`A B C   D E` as `ABC DE`, if the text is single letters with wider gaps between its words."""
    if regex.search(r"\w\w|\t", text) or 2 * len(regex.findall(r"\p{L}", text)) <= len("".join(text.split())):
        return None
    gaps = set(map(len, regex.findall(r"(?<=\S) +(?=\S)", text)))
    if len(gaps) < 2 or not regex.search(rf"\p{{L}} {{{min(gaps)}}}\p{{L}}", text):
        return None
    return re.sub(" +", lambda gap: " " if len(gap[0]) > min(gaps) else "", text)
