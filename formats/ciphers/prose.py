"""Enciphered prose, with its spaces or without."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, pairwise

import regex

from letterbase.db.errors import LimitError
from letterbase.db.text import fold
from letterbase.formats.ciphers.puzzle import APOSTROPHE, MAX_ROW_LENGTH, MAX_ROWS, Puzzle

CLAUSE_BREAK = re.compile(r"""[.,;:!?"“”()\[\]…—–]|--| - """)

_APOSTROPHES = "'’‘ʼ`´"
_LETTER = r"[[\p{L}\p{M}]--[ʼ\ufe0f\u20e3]]"
# A hyphen at the end of a line is taken to break one word.
_WORD_OF = rf"(?V1){{0}}+(?:(?:[{_APOSTROPHES}]|- *\n *){{0}}+)*"
_WORD, _WORD_WITH_DIGITS = (regex.compile(_WORD_OF.format(each)) for each in (_LETTER, f"[{_LETTER}0-9]"))

_GROUP = 5
MAX_LETTERS = _GROUP * MAX_ROWS
LETTER = regex.compile(r"[\p{L}\p{M}]")
_LONGEST_WORD, _LONGEST_MEAN_WORD = 20, 12
_FEWEST_GROUPS, _FEWEST_WITH_MARKS = 6, 10


def is_text(text: str) -> bool:
    """Whether it is mostly letters, and ends a sentence or has an apostrophe past any title."""
    if closed_up(text) or _has_digits_for_letters(text):
        return True
    is_list = re.match(r"\s*(\[\s*[\[:'\"]|\{)", text)
    if is_list or len(regex.findall(r"\p{L}", text)) < len(re.sub(r"\s", "", text)) / 2:
        return False
    lines = text.strip().split("\n")
    marks = r"\p{L}(?:[.!?](?![,;|\t]?\w)|['’]\p{L})"
    return bool(regex.search(marks, "\n".join(lines[len(lines) // 3 :])))


def read_text(text: str) -> Puzzle:
    puzzle = read_prose(closed_up(text) or text)
    has_digits = any(map(str.isdecimal, puzzle.symbols))
    return replace(puzzle, notes=("Took the digits for letters, since many words have both.",) * has_digits)


def read_prose(text: str, *, may_have_digits: bool = True) -> Puzzle:
    text = unicodedata.normalize("NFC", text).strip("\n").rstrip()
    words = [
        re.sub(f"[{_APOSTROPHES}]", APOSTROPHE, re.sub(r"[-\s]", "", word))
        for word in (_words_of(text) if may_have_digits else _WORD).findall(text)
    ]
    labels = [f"word {number}" for number in range(1, len(words) + 1)]
    return Puzzle("text", [tuple(map(fold, word)) for word in words], labels, text)


def _words_of(text: str) -> regex.Pattern[str]:
    return _WORD_WITH_DIGITS if _has_digits_for_letters(text) else _WORD


def _has_digits_for_letters(text: str) -> bool:
    """Whether many words mix the two, and not as `2nd` does, or the names `s1 s2 s3` of a table's symbols."""
    words = text.split()
    mixed = {
        word
        for word in words
        if regex.search(r"\p{L}[0-9]+\p{L}|[0-9]\p{L}+[0-9]", word) and not regex.search(r"[,;|]\w", word)
    }
    with_both = sum(bool(regex.search(r"\p{L}[0-9]|[0-9]\p{L}", word)) for word in words)
    is_code = regex.search(r"(?i)\b0x[0-9a-f]", text)
    return (
        len(mixed) >= 2 and 5 * with_both >= len(words) and 2 * len(set(words)) > len(words) and not is_code
    )


def clause_starts(text: str) -> list[bool]:
    """For each word of a text, whether punctuation parts it from the word before."""
    spans = [word.span() for word in _words_of(text).finditer(text)]
    return [True] + [bool(CLAUSE_BREAK.search(text, end, start)) for (_, end), (start, _) in pairwise(spans)]


def is_unspaced(text: str) -> bool:
    """Whether it is letters with a few marks at most, in runs too long for words or in equal groups."""
    text = closed_up(text) or text
    lines = [line.split() for line in text.split("\n") if line.strip()]
    sizes = [size for line in lines for run in line if (size := len(LETTER.findall(run)))]
    characters = len("".join(chain(*lines)))
    if not sizes or sum(sizes) < 0.8 * characters or _repeats_names(text):
        return False
    is_run = sum(sizes) > (_LONGEST_MEAN_WORD if max(sizes) > _LONGEST_WORD else _LONGEST_WORD) * len(sizes)
    return is_run or _is_in_groups(lines, sizes)


def read_unspaced(text: str) -> Puzzle:
    text = unicodedata.normalize("NFC", text).strip()
    letters = list(map(fold, LETTER.findall(text)))
    if len(letters) > MAX_LETTERS:
        raise LimitError(f"The text has {len(letters):,} letters, and the limit is {MAX_LETTERS:,}.")
    groups = _groups(letters, _GROUP)
    return Puzzle("unspaced", groups, [f"group {number + 1}" for number in range(len(groups))], text)


def in_words(puzzle: Puzzle, key: Mapping[str, str], plaintext: str) -> Puzzle:
    symbols = {letter: symbol for symbol, letter in key.items()}
    text = plaintext.replace("I", "ı") if "İ" in plaintext else plaintext
    parts = map(LETTER.findall, regex.split(r"[^\p{L}\p{M}'’]+", text))
    words = [tuple(symbols[fold(letter)] for letter in part) for part in parts if part]
    if len(words) > MAX_ROWS:
        # The rows must still spell the whole text, so the last ones are as long as rows may be.
        kept = MAX_ROWS - MAX_LETTERS // MAX_ROW_LENGTH
        words[kept:] = _groups(list(chain(*words[kept:])), MAX_ROW_LENGTH)
    labels = [f"word {number + 1}" for number in range(len(words))]
    return Puzzle(puzzle.kind, words, labels, puzzle.ciphertext, puzzle.givens)


def _groups(symbols: list[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(symbols[start : start + size]) for start in range(0, len(symbols), size)]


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


def marks_in(ciphertext: str) -> dict[int, str]:
    """What is neither letter nor space, by how many letters come before it."""
    return {place: mark for place, mark in enumerate(LETTER.split("".join(ciphertext.split()))) if mark}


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
    return re.sub(" +", lambda gap: " " * (len(gap[0]) > min(gaps)), text)
