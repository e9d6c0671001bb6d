"""A cipher of any kind, as people save it, to a `Puzzle`."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import regex

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message
from letterbase.db.text import fold, not_text_error, quoted
from letterbase.formats.ciphers import AUTO, KINDS
from letterbase.formats.decoding import decode, tidy
from letterbase.formats.files import FileArgument, read_file
from letterbase.query.ciphers.pasted import is_clue, without_clues, without_code
from letterbase.query.ciphers.puzzle import Kind, Puzzle, kind_named
from letterbase.query.ciphers.symbol_tables import SymbolTable, read_symbol_table

MAX_PUZZLE_BYTES = 2_000_000
MAX_PUZZLE_CHARACTERS = 100_000

PuzzleArgument = Puzzle | str | Sequence[Sequence[str | int]]

# A table's line may start with the cell `#`, so a comment must have a word in it, and not go on in cells.
_COMMENT = regex.compile(r"(?m)^[ \t]*(?:#(?!\ufe0f|([,;|\t]).*\1[^\s,;|])|//)(?=.*\p{L}{2}).*$|^#+ *$")
_SPREADSHEET_ERROR = re.compile(
    r'(?:^|[,;|\t]) *"?(#(?:N/A|NAME\?|(?:CALC|DIV/0|ERROR|NULL|NUM|REF|SPILL|VALUE)!))(?=$|[\s",;|])'
)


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
    return _read(Source(line), [each for each in _kinds(kind) if each.fits_a_line or kind != AUTO])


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


def _kinds(name: str) -> list[Kind]:
    return list(map(kind_named, KINDS if name == AUTO else [name]))


def _read(source: Source, kinds: list[Kind]) -> Puzzle:
    """As the first of `kinds` that is certain, or else the first that is likely."""
    certain = kinds if len(kinds) == 1 else (kind for kind in kinds if kind.is_certain(source))
    kind = next(chain(certain, (kind for kind in kinds if kind.is_likely(source))))
    return _with_clues(kind.read(source), source.clues)


def _with_clues(puzzle: Puzzle, clues: list[tuple[str, str]]) -> Puzzle:
    givens = dict(puzzle.givens)
    for symbol, letter in clues:
        if fold(givens.setdefault(fold(symbol), letter)) != fold(letter):
            raise InputError(f"The clues give {quoted(symbol)} two letters.")
    notes = [f"Took the clue {quoted(f'{symbol}={letter}')} as a given." for symbol, letter in clues]
    return replace(puzzle, givens=givens, notes=(*puzzle.notes, *notes))
