"""What stands around a puzzle: comments, clues, numbering, titles, and the code around a list."""

import ast
import json
import re
import warnings
from itertools import chain, takewhile
from string import ascii_uppercase
from typing import NamedTuple

import regex

from letterbase.formats.ciphers.prose import is_running_text, letter_share
from letterbase.formats.ciphers.tables import counts_up

# A table's line may start with the cell `#`, and a text with the symbol.
# So a comment has a word in it, and goes on neither in cells nor with `#` inside a word.
_COMMENT = regex.compile(
    r"(?m)^[ \t]*(?:#(?!\ufe0f|[^\s#].*\w#|([,;|\t]).*\1[^\s,;|])|//)(?=.*\p{L}{2}).*$|^#+ *$"
)
# A rule, the blanks to write in, or the alphabet to cross off.
_BLANKS = r"""_[_ \t]{2,}|(?=.*__)[-_ \t.,;:!?'"’“”]+"""
_RULE = re.compile(rf"(?m)^(?:sep=.|[-=*~]{{3,}}[ \t]*|{_BLANKS}|{' +'.join(ascii_uppercase)} *)$|_{{5,}}")
_LINE_LABEL = re.compile(r"(?im)^[ \t]*(?:(?:row|word|line) *)?([0-9]{1,4})[.):][ \t]+")
_DATE = re.compile(r"\s*(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4})[\s,;|]*")
_TITLE_WORD = regex.compile(r"\W*\p{L}[\p{L}\p{M}'’.-]*[0-9]*\W*")

_LABEL = r"(?:[\p{L}'’]+ ){0,3}(?:clue|hint|given|starter|key)s?(?: is| letters?)?\s*[-:–—]?\s*"
_SYMBOL, _LETTER = r"""["'“‘]?(\d{1,3}|(?!\s)\X)["'”’]?""", r"""["'“‘]?(\p{L})["'”’]?"""
_EQUALS = r"\s*(?:=>?|->|→| (?:equals|is|stands for|represents|means) )"
_PAIR_OF = rf"(?|{_SYMBOL}{_EQUALS}|(\w{{2,30}}) ?=)\s*{_LETTER}(?!\w)"
_PAIR = regex.compile(f"(?i){_PAIR_OF}")
_PAIRS = rf"{_PAIR_OF}(?:(?:[ ,;]+| and |, and ){_PAIR_OF})*"
_CLUE_LINE = regex.compile(rf"(?i)\s*[(\[]?(?:{_LABEL})?{_PAIRS}[.)\]\s]*")
_CLUE_AT_END = regex.compile(
    rf"(?i)(?<=\s)(?:[(\[]|[(\[]?(?:today['’]s )?(?:clue|hint)s? ?: *){_PAIRS}[.)\] ]*$"
)
_BARE_PAIR = regex.compile(r"([^\s,;|:=-]{1,30})[\s,;|:-]+(\p{L})(?![^\s,;|])")
_REVERSED_PAIR = regex.compile(r"(?<!\w)(\p{L})[\s,;|:=-]+([0-9]{1,3})(?!\w)")
_LONGEST_CLUE = 300

_ASSIGNMENT = re.compile(
    r"\s*[A-Za-z_$@][\w$.:<>\[\], ]{0,80}?(?:=|<-)\s*(?:new [\w\[\]]+ ?|[\w.]+!?(?=[(\[]))?(?=[(\[{])"
)
_LONGEST_LITERAL = 100_000

Pairs = list[tuple[str, str]]


def without_comments(text: str, tag: str = r"#\w") -> str:
    """Here and below, what is left out leaves its line blank, so that the others keep their numbers.

    A line of prose may start with a `tag`, and a puzzle that has no other line may start with anything.
    """
    bare = _COMMENT.sub("", text)
    tagged = _COMMENT.sub(lambda line: line[0] if re.match(tag, line[0].lstrip()) else "", text)
    for rest in (tagged if is_running_text(bare) else bare, tagged, text):
        if not all(is_clue(line) for line in rest.split("\n") if line.strip()):
            break
    return _RULE.sub("", rest)


def without_numbering(text: str) -> str:
    """Drop the `1.`, `2)` or `Row 3:` before each line if they count up, or a lone one before numbers."""
    labels = _LINE_LABEL.findall(text)
    is_lone = len(labels) == 1 and re.match(r"\s*\d+[.)] +\d+[-, ]\d", text) and not letter_share(text)
    return _LINE_LABEL.sub("", text) if is_lone or counts_up(labels) else text


def without_clues(text: str) -> tuple[str, Pairs]:
    """The text without lines such as `Clue: X equals G`, and their pairs of a symbol and a letter."""
    lines = text.rstrip().split("\n")
    clues = list(filter(is_clue, lines))
    lines = ["" if line in clues else line for line in lines]
    if clue := _CLUE_AT_END.search(lines[-1], pos=max(0, len(lines[-1]) - _LONGEST_CLUE)):
        clues.append(clue[0])
        lines[-1] = lines[-1][: clue.start()]
    pairs = [pair for clue in clues for pair in _PAIR.findall(regex.sub(f"(?i)^\\W*{_LABEL}(?!=)", "", clue))]
    return "\n".join(lines), pairs


def is_clue(line: str) -> bool:
    return len(line) <= _LONGEST_CLUE and bool(_CLUE_LINE.fullmatch(line))


def bare_pairs(line: str) -> Pairs:
    """The symbols and letters of a line such as `13 m`, `13 m, 4 a` or `M = 13`, if it has nothing else."""
    if len(line) <= _LONGEST_CLUE:
        line = regex.sub(f"(?i)^\\W*{_LABEL}", "", line)
        for pair, step in ((_BARE_PAIR, 1), (_REVERSED_PAIR, -1)):
            if not pair.sub("", line).strip(" \t,;|"):
                return [found[::step] for found in pair.findall(line)]
    return []


class Trimmed(NamedTuple):
    """A text, the lines that were taken from above and below it, and the givens that were."""

    text: str
    above: list[str]
    below: list[str]
    pairs: Pairs


def trimmed(text: str) -> Trimmed:
    """Without the outer lines that cannot be of the puzzle, because only they have letters, or have none."""
    lines = {number: line for number, line in enumerate(text.split("\n")) if line.strip(" \t,;|")}
    above, below, pairs = _around_symbols(lines) or (_above_letters(lines), [], {})
    gone = {*above, *below, *pairs}
    kept = "\n".join("" if number in gone else line for number, line in enumerate(text.split("\n")))
    top, bottom = ([lines[number].strip(" \t,;|") for number in part] for part in (above, below))
    return Trimmed(kept, top, bottom, list(chain(*pairs.values())))


def _around_symbols(lines: dict[int, str]) -> tuple[list[int], list[int], dict[int, Pairs]] | None:
    """The lines of words above and below a puzzle that has no letters, and those such as `13 m`."""
    inner = [number for number, line in lines.items() if _lacks_letters(line)]
    outer = sorted(lines.keys() - inner)
    if not inner or not outer or any(inner[0] < number < inner[-1] for number in outer):
        return None
    pairs = {number: found for number in outer if (found := bare_pairs(lines[number]))}
    words = [number for number in outer if number not in pairs]
    puzzle, rest = ("".join(lines[number] for number in part) for part in (inner, words))
    is_large = len(puzzle) * (3 if len(inner) > 2 else 1.5) >= len(rest) and len(set(puzzle)) > 3
    if not is_large or not all(_is_words(lines[number]) for number in words):
        return None
    return [each for each in words if each < inner[0]], [each for each in words if each > inner[0]], pairs


def _above_letters(lines: dict[int, str]) -> list[int]:
    """The lines without letters above a puzzle that is written in them. A list's bracket is no such line."""
    above = list(takewhile(lambda number: not regex.search(r"[\p{L}\[{(]", lines[number]), lines))
    return above if above and letter_share("".join(list(lines.values())[len(above) :])) > 0.7 else []


def _lacks_letters(line: str) -> bool:
    """`x` may be a grid's block, unless it is the letter of a pair. A date belongs to a title."""
    is_pair = len(line.split()) <= 2 and bare_pairs(line)
    return not (regex.search(r"(?!\b[xX]\b)\p{L}", line) or is_pair or _DATE.fullmatch(line))


def _is_words(line: str) -> bool:
    """Whether it is a phrase, a header or a date, and not a row with a spoiled cell."""
    if _DATE.fullmatch(line):
        return True
    cells = re.findall(r"[^\s,;|]+", line)
    words = list(filter(_TITLE_WORD.fullmatch, cells))
    is_phrase = cells[0] in words and not re.search(r"[,;|\t]\S", line) and len(cells) - len(words) < 4
    return bool(regex.search(r"\p{L}\w", " ".join(words))) and (is_phrase or 2 * len(words) >= len(cells))


def without_code(text: str) -> str:
    """A list as a program has it, such as `grid = [(1, 2), (2, 3),];`, as JSON. Other text stays as it is."""
    assignment = _ASSIGNMENT.match(text)
    if not assignment and not re.match(r"\s*[(\[{]\s*[(\[{'\"#/]", text):
        return text
    code = text[assignment.end() if assignment else 0 :].strip().rstrip(";")
    code = re.sub(r"(?m)(?<=[\s,])//.*$", "", code)
    if re.match(r"\{\s*\{", code):
        code = code.replace("{", "[").replace("}", "]")
    # Python reads neither another language's word for nothing, nor a number with a leading zero.
    literal = re.sub(
        r"(?<=[\s,\[(])(?:(null|nil)(?=[\s,\])])|0+(?=\d+[\s,\])]))",
        lambda hit: "None" if hit[1] else "",
        code,
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = ast.literal_eval(literal[:_LONGEST_LITERAL])
        if isinstance(rows, list | tuple):
            return json.dumps(rows, ensure_ascii=False)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        pass
    return code if assignment else text
