"""A cipher of any kind, as people save it, to a `Puzzle`."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import regex

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message
from letterbase.db.text import fold, not_text_error, quoted
from letterbase.formats.ciphers import AUTO, KINDS, PROSE
from letterbase.formats.ciphers.grids import is_grid, is_ipuz, is_jpz, read_grid, read_grid_file
from letterbase.formats.ciphers.prose import is_text, is_unspaced, read_text, read_unspaced
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.ciphers.tables import SymbolTable, is_rows, read_rows, read_symbol_table
from letterbase.formats.decoding import decode, tidy
from letterbase.formats.files import FileArgument, read_file

MAX_PUZZLE_BYTES = 2_000_000
MAX_PUZZLE_CHARACTERS = 100_000

PuzzleArgument = Puzzle | str | Sequence[Sequence[str | int]]

# A table's line may start with the cell `#`, so a comment must have a word in it, and not go on in cells.
_COMMENT = regex.compile(r"(?m)^[ \t]*(?:#(?!\ufe0f|([,;|\t]).*\1[^\s,;|])|//)(?=.*\p{L}{2}).*$|^#+ *$")
_SPREADSHEET_ERROR = re.compile(
    r'(?:^|[,;|\t]) *"?(#(?:N/A|NAME\?|(?:CALC|DIV/0|ERROR|NULL|NUM|REF|SPILL|VALUE)!))(?=$|[\s",;|])'
)


_LABEL = r"(?:[\p{L}'’]+ ){0,3}(?:clue|hint|given|key)s?(?: is)?\s*[-:–—]?\s*"
_SYMBOL, _LETTER = r"""["'“‘]?(\p{L}|\d{1,3})["'”’]?""", r"""["'“‘]?(\p{L})["'”’]?"""
_EQUALS = r"\s*(?:=>?|->|→| (?:equals|is|stands for|represents|means) )"
_PAIR_OF = rf"(?|{_SYMBOL}{_EQUALS}|(\w{{2,30}}) ?=)\s*{_LETTER}(?!\w)"
_PAIR = regex.compile(f"(?i){_PAIR_OF}")
_PAIRS = rf"{_PAIR_OF}(?:(?:[ ,;]+| and |, and ){_PAIR_OF})*"
_CLUE_LINE = regex.compile(rf"(?i)\s*[(\[]?(?:{_LABEL})?{_PAIRS}[.)\]\s]*")
_CLUE_AT_END = regex.compile(rf"(?i)(?<=\s)[(\[]?(?:today['’]s )?(?:clue|hint)s? ?: *{_PAIRS}[.)\] ]*$")
_LONGEST_CLUE = 300

_ASSIGNMENT = re.compile(
    r"\s*[A-Za-z_$@][\w$.:<>\[\], ]{0,80}?(?:=|<-)\s*(?:new [\w\[\]]+ ?|[\w.]+!?(?=[(\[]))?(?=[(\[{])"
)
_LONGEST_LITERAL = 100_000


class Source:
    """A puzzle's text, in the forms that the kinds read. Each is made when a kind first asks for it."""

    def __init__(self, text: str, name: str = "The puzzle") -> None:
        if error := not_text_error([text]):
            raise error
        self.name = name
        self.whole, self.clues = without_clues(tidy(text))

    @cached_property
    def text(self) -> str:
        """Comment lines are blank, so that the others keep their numbers."""
        if len(self.whole) > MAX_PUZZLE_CHARACTERS:
            raise LimitError(f"{self.name} has more than the limit of {MAX_PUZZLE_CHARACTERS:,} characters.")
        for number, line in enumerate(self.whole.split("\n"), 1):
            # Such a cell would pass for a symbol, or at the start of a line for a comment.
            if error := _SPREADSHEET_ERROR.search(line):
                raise InputError(f"Line {number} has the spreadsheet error {error[1]}. Fill that cell.")
        text = without_code(_COMMENT.sub("", self.whole))
        # Beside İ, as in Turkish, I is the capital of ı, and another symbol.
        return text.replace("I", "ı") if "İ" in text else text

    @cached_property
    def table(self) -> SymbolTable:
        return read_symbol_table(self.text, self.name)


class Reader(NamedTuple):
    """A form of input: the kind of puzzle that it holds, how to know it, and how to read it."""

    kind: str
    fits: Callable[[Source], bool]
    read: Callable[[Source], Puzzle]


# The first that fits is used. If none does, the last of the kind is.
READERS = (
    Reader("grid", lambda s: is_jpz(s.whole) or is_ipuz(s.whole), lambda s: read_grid_file(s.whole, s.name)),
    Reader("unspaced", lambda s: is_unspaced(s.text), lambda s: read_unspaced(s.text)),
    Reader("text", lambda s: is_text(s.text), lambda s: read_text(s.text)),
    Reader("grid", lambda s: is_grid(s.table), lambda s: read_grid(s.table)),
    Reader("rows", lambda s: is_rows(s.table), lambda s: read_rows(s.table)),
    Reader("text", lambda _: True, lambda s: read_text(s.text)),
)


def read_puzzle(file: FileArgument, kind: str = AUTO, *, encoding: str | None = None) -> Puzzle:
    """Read a puzzle from a path, or from standard input for `-`."""
    notes: list[str] = []
    source = read_file(file, MAX_PUZZLE_BYTES)
    puzzle = parse_puzzle(decode(source, encoding, notes.append), kind, source.name)
    return replace(puzzle, notes=tuple(map(Message, (*notes, *puzzle.notes))))


def as_puzzle(puzzle: PuzzleArgument, kind: str) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    return parse_puzzle(puzzle if isinstance(puzzle, str) else json.dumps(list(map(list, puzzle))), kind)


def parse_puzzle(text: str, kind: str = AUTO, name: str = "The puzzle") -> Puzzle:
    return _read(Source(text, name), _kinds(kind))


def parse_line(line: str, kind: str) -> Puzzle:
    """One of `puzzle_lines`."""
    return replace(_read(Source(line), PROSE if kind == AUTO else _kinds(kind)), is_kind_guessed=False)


def puzzle_lines(text: str) -> list[tuple[int, str]]:
    """The lines of a file that has a puzzle on each, with their numbers, and each with its clues.

    A clue is for the puzzle above it, unless the file starts with one.
    """
    lines = [
        line
        for line in enumerate(_COMMENT.sub("", tidy(text)).split("\n"), 1)
        if any(map(str.isalnum, line[1]))
    ]
    clues_lead = bool(lines) and is_clue(lines[0][1])
    puzzles: list[tuple[int, str]] = []
    for number, line in reversed(lines) if clues_lead else lines:
        if puzzles and is_clue(line):
            puzzles[-1] = puzzles[-1][0], f"{puzzles[-1][1]}\n{line}"
        else:
            puzzles.append((number, line))
    return sorted(puzzles)


def _kinds(name: str) -> Sequence[str]:
    if name not in (AUTO, *KINDS):
        raise InputError(f"The kind is {', '.join([AUTO, *KINDS[:-1]])} or {KINDS[-1]}, not {quoted(name)}.")
    return KINDS if name == AUTO else [name]


def _read(source: Source, kinds: Sequence[str]) -> Puzzle:
    *others, last = (reader for reader in READERS if reader.kind in kinds)
    reader = next((reader for reader in others if reader.fits(source)), last)
    return replace(_with_clues(reader.read(source), source.clues), is_kind_guessed=len(kinds) > 1)


def _with_clues(puzzle: Puzzle, clues: list[tuple[str, str]]) -> Puzzle:
    givens = dict(puzzle.givens)
    for symbol, letter in clues:
        if fold(givens.setdefault(fold(symbol), letter)) != fold(letter):
            raise InputError(f"The clues give {quoted(symbol)} two letters.")
    notes = [f"Took the clue {quoted(f'{symbol}={letter}')} as a given." for symbol, letter in clues]
    return replace(puzzle, givens=givens, notes=(*puzzle.notes, *notes))


def without_clues(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text with its clues above and below made blank, and their pairs of a symbol and a letter."""
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    clues = []
    for end in (0, -1):
        while len(filled) > 1 and is_clue(lines[filled[end]]):
            number = filled.pop(end)
            clues.append(lines[number])
            lines[number] = ""
    if filled and (
        clue := _CLUE_AT_END.search(last := lines[filled[-1]], pos=max(0, len(last) - _LONGEST_CLUE))
    ):
        clues.append(clue[0])
        lines[filled[-1]] = last[: clue.start()]
    pairs = [pair for clue in clues for pair in _PAIR.findall(regex.sub(f"(?i)^\\W*{_LABEL}(?!=)", "", clue))]
    return "\n".join(lines), pairs


def is_clue(line: str) -> bool:
    return len(line) <= _LONGEST_CLUE and bool(_CLUE_LINE.fullmatch(line))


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
