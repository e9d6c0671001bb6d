"""A cipher of any kind, as people save it, to a `Puzzle`.

Readers propose. Where an input can be read in several ways, the puzzle is the likeliest by its looks, and has
the rest as its `other_readings`. Solving decides among them.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

import regex

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message, option
from letterbase.db.text import examples, fold, not_text_error, quoted
from letterbase.formats.accounting import Account
from letterbase.formats.ciphers import AUTO, KINDS, PROSE, grids, prose, surroundings, tables
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.decoding import Notify, decode, tidy
from letterbase.formats.files import File, FileArgument, read_file

MAX_PUZZLE_BYTES = 2_000_000
MAX_PUZZLE_CHARACTERS = 100_000
_UNNAMED = "The puzzle"

PuzzleArgument = Puzzle | str | Sequence[Sequence[str | int]]

_SPREADSHEET_ERROR = re.compile(
    r'(?:^|[,;|\t]) *"?(#(?:N/A|NAME\?|(?:CALC|DIV/0|ERROR|NULL|NUM|REF|SPILL|VALUE)!))(?=$|[\s",;|])'
)
# As `3.` or `Puzzle 3`, on a line of its own; or a line that is only a few marks.
_NO_PUZZLE = regex.compile(r"\W*(?:\p{L}+\W*)?[0-9]{1,4}\W*|\s*(?:(\W)(?:\s|\1)*|\W{0,3})")
# A number, a name such as `red star` or `s1`, or one character.
_ORDINARY_SYMBOL = regex.compile(r"[0-9]{1,4}|[\p{L}\p{M} _-]+[0-9]*|(?:0x)?[0-9a-f]{2}|\X")
# On the cipher's own line: `Wed - ` or `[Easy] ` before it, and ` - Mark Twain` or ` (Anon)` after it.
_LABEL = regex.compile(r"\s*(?:[^\n]{1,40}?(?:[:\]] | [-–—=] )|[^\n\t]{1,40}\t(?!.*\t))\s*")
_CREDIT = regex.compile(r"(?r)\s[-–—~(]+ ?\p{L}[^\n]{2,40}\s*\Z")
_MOST_LINES_ABOVE, _MOST_LINES_BELOW = 4, 3
# Fewer symbols than this fit almost any words, so they cannot show that the rest is a title.
_FEWEST_USES = 8


class Source:
    """A puzzle's text, without what is surely no part of it. `notes` name that."""

    def __init__(self, text: str, name: str) -> None:
        if len(text) > MAX_PUZZLE_CHARACTERS:
            raise LimitError(f"{name} has more than the limit of {MAX_PUZZLE_CHARACTERS:,} characters.")
        for number, line in enumerate(text.split("\n"), 1):
            # Such a cell would pass for a symbol, or at the start of a line for a comment.
            if error := _SPREADSHEET_ERROR.search(line):
                raise InputError(f"Line {number} has the spreadsheet error {error[1]}. Fill that cell.")
        text, clues = surroundings.without_clues(surroundings.without_comments(text))
        numbered = surroundings.without_code(text)
        text = surroundings.without_numbering(numbered)
        self.notes = [] if text == numbered else [tables.UNNUMBERED]
        text, self._above, below, pairs = surroundings.trimmed(text)
        self.notes += [f"Left out the heading {quoted(fold(line))}." for line in self._above]
        self.notes += [f"Left out the line {quoted(line)}." for line in below]
        self.name, self.clues = name, clues + pairs
        self.text = surroundings.without_code(text) if self._above else text

    @cached_property
    def prose(self) -> str:
        """Beside İ, as in Turkish, I is the capital of ı, and another symbol."""
        return self.text.replace("I", "ı") if "İ" in self.text else self.text

    @cached_property
    def table(self) -> tables.SymbolTable:
        return tables.read_symbol_table(self.prose, self.name, "".join(self._above[-1:]))


class Reader(NamedTuple):
    """A form of input: the kind of puzzle that it holds, how to know it, and its readings."""

    kind: str
    fits: Callable[[Source], bool]
    read: Callable[[Source], Iterable[Puzzle]]
    # Whether it proposes its readings even if an earlier reader fits.
    is_rival: bool = False


# The first that fits is used. If none does, the last of the kind is.
READERS = (
    Reader("unspaced", lambda s: prose.is_unspaced(s.text), lambda s: prose.unspaced_readings(s.prose)),
    Reader("text", lambda s: prose.is_text(s.text), lambda s: prose.text_readings(s.prose)),
    Reader("grid", lambda s: grids.is_grid(s.table), lambda s: [grids.read_grid(s.table)]),
    Reader("rows", lambda s: tables.is_rows(s.table), lambda s: [tables.read_rows(s.table)]),
    Reader(
        "unspaced",
        lambda s: prose.is_unspaced_in_marks(s.text),
        lambda s: prose.unspaced_readings(s.prose),
        True,
    ),
    Reader("text", lambda s: prose.is_text_in_marks(s.text), lambda s: prose.text_readings(s.prose), True),
)


def read_puzzle(file: FileArgument, kind: str = AUTO, *, encoding: str | None = None) -> Puzzle:
    """Read a puzzle from a path, or from standard input for `-`."""
    notes: list[str] = []
    source = read_file(file, MAX_PUZZLE_BYTES)
    puzzle = parse_puzzle(puzzle_text(source, encoding, notes.append), kind, source.name)
    first, *others = (
        replace(each, notes=tuple(map(Message, (*notes, *each.notes))))
        for each in (puzzle, *puzzle.other_readings)
    )
    return replace(first, other_readings=tuple(others))


def puzzle_text(file: File, encoding: str | None, notify: Notify) -> str:
    if encoding is None and grids.is_xml(file.data[:200].decode("latin-1")):
        return grids.xml_text(file.data, file.name)
    return decode(file, encoding, notify)


def as_puzzle(puzzle: PuzzleArgument, kind: str) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    return parse_puzzle(puzzle if isinstance(puzzle, str) else json.dumps(list(map(list, puzzle))), kind)


def parse_puzzle(text: str, kind: str = AUTO, name: str = _UNNAMED) -> Puzzle:
    if kind not in (AUTO, *KINDS):
        raise InputError(f"The kind is {', '.join([AUTO, *KINDS[:-1]])} or {KINDS[-1]}, not {quoted(kind)}.")
    return _parse(text, KINDS if kind == AUTO else [kind], name, is_kind_guessed=kind == AUTO)


def parse_line(line: str, kind: str) -> Puzzle:
    """One of `puzzle_lines`."""
    return _parse(line, PROSE if kind == AUTO else [kind], _UNNAMED, is_kind_guessed=False)


def puzzle_lines(text: str) -> list[tuple[int, str]]:
    """The lines of a file that has a puzzle on each, with their numbers, and each with its clues.

    A clue is for the puzzle above it, unless the file starts with one.
    """
    lines = [
        line
        for line in enumerate(surroundings.without_comments(tidy(text), r"#\d").split("\n"), 1)
        if not _NO_PUZZLE.fullmatch(line[1][:200])
    ]
    clues_lead = bool(lines) and surroundings.is_clue(lines[0][1])
    puzzles: list[tuple[int, str]] = []
    for number, line in reversed(lines) if clues_lead else lines:
        if puzzles and surroundings.is_clue(line):
            puzzles[-1] = puzzles[-1][0], f"{puzzles[-1][1]}\n{line}"
        else:
            puzzles.append((number, line))
    return sorted(puzzles)


def _parse(text: str, kinds: Sequence[str], name: str, is_kind_guessed: bool) -> Puzzle:
    if error := not_text_error([text]):
        raise error
    text = tidy(text)
    if "grid" in kinds and (grids.is_xml(text) or grids.is_ipuz(text)):
        return replace(grids.read_grid_file(text, name), is_kind_guessed=is_kind_guessed)
    source = Source(text, name)
    readings = _readings(source, kinds)
    readings += list(_shorter_readings(source, kinds, readings[0]))
    distinct: dict[object, Puzzle] = {}
    for each in chain(readings, *map(_turned, readings)):
        shape = *map(len, each.rows), *each.givens, len(each.symbols), each.title, each.remarks
        distinct.setdefault(shape, replace(each, is_kind_guessed=is_kind_guessed))
    first, *others = distinct.values()
    return replace(first, other_readings=tuple(others))


def _readings(source: Source, kinds: Sequence[str]) -> list[Puzzle]:
    """What the readers make of all of a source. If they make nothing, the first one's reason is raised."""
    readers = [reader for reader in READERS if reader.kind in kinds]
    proposed: list[Puzzle] = []
    errors: list[InputError] = []
    for reader in readers:
        is_open = not proposed and not errors
        with _collecting(errors):
            if (is_open and reader is readers[-1]) or ((is_open or reader.is_rival) and reader.fits(source)):
                proposed.extend(reader.read(source))
    found = []
    for puzzle in proposed:
        with _collecting(errors):
            found.append(_with_clues(_accounted(puzzle, source.name), source.clues, source.notes))
    if not found:
        raise errors[0]
    return found


@contextmanager
def _collecting(errors: list[InputError]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        errors.append(error)


def _accounted(puzzle: Puzzle, name: str) -> Puzzle:
    """Prose explains its symbols and punctuation. A table does not explain an odd cell that occurs once."""
    uses, name = Counter(chain(*puzzle.rows)), "the puzzle" if name == _UNNAMED else name
    if puzzle.is_prose:
        account = Account(name, puzzle.ciphertext, lambda text: len(re.sub(r"""[-\s.,!?'"’“”]""", "", text)))
        account.take(*prose.symbols_and_marks(puzzle)[0])
    else:
        account = Account(name, " ".join(chain(*puzzle.rows)))
        account.take(
            *(each for each in uses.elements() if uses[each] > 1 or _ORDINARY_SYMBOL.fullmatch(each))
        )
    account.check(f"It was read as {puzzle.kind}. If it is a cipher, name its kind with {option('kind')}.")
    return puzzle


def _shorter_readings(source: Source, kinds: Sequence[str], whole: Puzzle) -> Iterator[Puzzle]:
    """The readings that take the first lines, a label or the last lines for no part of the cipher."""
    if whole.kind == "grid" or not prose.letter_share(source.text):
        return
    lines = source.text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    starts = [len("\n".join([*lines[:number], ""])) for number in filled[: _MOST_LINES_ABOVE + 1]]
    ends = [len("\n".join(lines[: number + 1])) for number in filled[: -_MOST_LINES_BELOW - 2 : -1]]
    starts += [label.end()] if (label := _LABEL.match(source.text)) else []
    ends += [credit.start()] if whole.is_prose and (credit := _CREDIT.search(source.text)) else []
    for start, end in product(starts, ends):
        above, below = source.text[:start], source.text[end:]
        if start < end and (above + below).strip() and _may_be_left_out(above + below, whole):
            with suppress(InputError):
                body = Source("\n" * above.count("\n") + source.text[start:end], source.name)
                for puzzle in _readings(body, kinds):
                    if sum(map(len, puzzle.rows)) >= _FEWEST_USES:
                        yield _leaving_out(_with_clues(puzzle, source.clues, source.notes), above, below)


def _turned(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Where the symbols are letters, the clue `E = Q` may name the plain one first."""
    givens = {fold(letter): symbol for symbol, letter in puzzle.givens.items() if symbol.isalpha()}
    if givens and len(givens) == len(puzzle.givens) and givens.keys() <= set(puzzle.symbols):
        note = "Took each clue to name the plain letter first, as the puzzle reads better so."
        # A title has a price, so the usual order wins a near tie.
        yield replace(puzzle, givens=givens, title=f"{puzzle.title}=", notes=(*puzzle.notes, note))


def _may_be_left_out(lines: str, whole: Puzzle) -> bool:
    """In a table of names, which are all plain words, a title shows by names that no other row has."""
    if whole.is_prose or all(len(symbol) == 1 for symbol in whole.symbols):
        return True
    uses, names = Counter(chain(*whole.rows)), re.findall(r"[^\s,;|]+", fold(lines))
    return 2 * len(uses) <= uses.total() and 2 * sum(uses[name] <= 1 for name in names) >= len(names)


def _leaving_out(puzzle: Puzzle, above: str, below: str) -> Puzzle:
    """Any lines above prose may be its title, as may a label with small letters or digits before capitals.

    All else must be plain language, or pairs such as `g p`.
    """
    outer = [line.strip() for line in f"{above}\n{below}".split("\n") if line.strip()]
    pairs = list(map(surroundings.bare_pairs, outer))
    if all(pairs) and all(fold(symbol) in puzzle.symbols for symbol, _ in chain(*pairs)):
        return replace(_with_clues(puzzle, list(chain(*pairs)), []), title=" ".join(outer))
    stands_out = puzzle.ciphertext.isupper() and regex.search(r"[\p{Ll}\d]", above)
    is_title = stands_out or above.endswith("\n" if puzzle.is_prose else "\n\n")
    note = f"Left out {examples(outer)}, as the puzzle reads better so."
    title, remarks = (above, below) if is_title else ("", f"{above} {below}")
    return replace(puzzle, title=title.strip(), remarks=remarks.strip(), notes=(note, *puzzle.notes))


def _with_clues(puzzle: Puzzle, clues: surroundings.Pairs, earlier_notes: list[str]) -> Puzzle:
    givens = dict(puzzle.givens)
    for symbol, letter in clues:
        if fold(givens.setdefault(fold(symbol), letter)) != fold(letter):
            raise InputError(f"The clues give {quoted(symbol)} two letters.")
    notes = [f"Took the clue {quoted(f'{symbol}={letter}')} as a given." for symbol, letter in clues]
    return replace(puzzle, givens=givens, notes=(*earlier_notes, *puzzle.notes, *notes))
