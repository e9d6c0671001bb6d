"""The `cipher` commands that read a file, and how a table shows solutions and made puzzles."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

from letterbase.cli.commands import Call, command
from letterbase.cli.output import FOR_PEOPLE, Output, print_text
from letterbase.cli.pictures import write_file
from letterbase.cli.terminal import notice, progress
from letterbase.db.errors import InputError
from letterbase.db.messages import Message
from letterbase.db.text import fold, quoted
from letterbase.formats.ciphers import AUTO
from letterbase.query.answers import Rows, Table
from letterbase.query.ciphers import questions
from letterbase.query.ciphers.rows import MadePuzzle, Solution
from letterbase.query.declarations import declaration_of
from letterbase.query.options import Encoding, Option, Replace

_MOST_MARKED_WORDS = 6
_EXAMPLE = '--text "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao."'

PuzzleFile = Annotated[str | None, Option("The puzzle's file, or - for standard input.", is_argument=True)]
PuzzleText = Annotated[str | None, Option("The puzzle itself, in place of a file.", alias="text")]


@command("cipher solve", example=_EXAMPLE)
def solve(
    call: Call,
    file: PuzzleFile = None,
    puzzle: PuzzleText = None,
    encoding: Encoding = None,
    each_line: Annotated[bool, Option("Solve each line as a text. --limit then counts per line.")] = False,
    save: Annotated[str | None, Option("Store the puzzle and its solutions.", "NAME")] = None,
    replace: Replace = False,
    **options: Annotated[Any, questions.solve],
) -> None:
    """Find a puzzle's keys, best first."""
    text = _text(file, puzzle, encoding)
    if each_line:
        if save is not None:
            raise InputError("--save stores one puzzle, so it cannot go with --each-line.")
        return _solve_each_line(call, text, options)
    with progress() as report:
        result = questions.solve(call.kb, text, **options)
        if save is not None:
            from letterbase.builders import save_cipher

            save_cipher(result, save, replace=replace, path=call.db, progress=report)
    call.output.show(result.solutions)
    return notice(*result.notes, *([] if save is None else [f"Saved as {save}."]))


@command("cipher hint", example="puzzle.txt")
def hint(
    call: Call,
    file: PuzzleFile = None,
    puzzle: PuzzleText = None,
    encoding: Encoding = None,
    **options: Annotated[Any, questions.hint],
) -> None:
    """Say whether the solution is unique, and the fewest givens that would make it so."""
    call.run(questions.hint, puzzle=_text(file, puzzle, encoding), **options)


@command("cipher make", example="--grid 13 --seed 1")
def make(
    call: Call,
    file: Annotated[str | None, Option("A file with the text to encipher.", is_argument=True)] = None,
    fill: Annotated[
        str | None, Option("Make a codeword of this file's pattern: # is a block, _ a cell to fill.", "FILE")
    ] = None,
    encoding: Encoding = None,
    out: Annotated[
        str | None, Option("Also write sheets to print, as .html, or a grid as .ipuz.", "FILE")
    ] = None,
    title: questions.Title = "Puzzle",
    replace: Replace = False,
    **options: Annotated[Any, questions.make],
) -> None:
    """Make rows of words, a codeword grid or a cryptogram, with the starters that leave it one solution."""
    suffix = Path(out or "").suffix.lower()
    if out is not None and suffix not in (".html", ".htm", ".ipuz"):
        raise InputError(f"{quoted(out)} must end in .html or .ipuz.")
    if suffix == ".ipuz" and fill is None and "grid" not in options:
        raise InputError("An .ipuz file holds a grid. Use --grid or --fill, or write an .html file.")
    if file is not None:
        options["text"] = _text(file, options.get("text"), encoding)
    if fill is not None:
        options["fill"] = _text(fill, None, encoding)
    with progress():
        made = declaration_of(questions.make).as_table(questions.make(call.kb, **options), options)
    if out is not None:
        sheet = questions.sheet(call.kb, made, title=title, lexicon=options.get("lexicon"))
        if os.path.lexists(out) and not replace:
            raise InputError(f"{quoted(out)} already exists. Use --replace to overwrite it.")
        write_file(out, (sheet.ipuz if sheet.ipuz and suffix == ".ipuz" else sheet.html).encode())
        notice(*sheet.notes)
    call.output.show(made)
    notice(*made.notes)


def _text(file: str | None, text: str | None, encoding: str | None) -> str:
    from letterbase.formats.ciphers.reading import MAX_PUZZLE_BYTES, puzzle_text
    from letterbase.formats.files import read_file

    if text is not None and file is None:
        return text
    if text is not None or (file is None and sys.stdin.isatty()):
        raise InputError("Give the puzzle once: as a file, as - for standard input, or with --text.")
    return puzzle_text(read_file("-" if file is None else file, MAX_PUZZLE_BYTES), encoding, notice)


def _solve_each_line(call: Call, text: str, options: dict[str, Any]) -> None:
    """A bad line is reported and passed over, and makes the command fail once the others are answered."""
    from letterbase.formats.ciphers.reading import parse_line, puzzle_lines

    output, bad_lines = call.output, []
    is_table = output.format == "table"
    most = 1 if is_table and output.limit is None else output.shown
    columns = [name for name in Rows(Solution).columns if name != "grid"]

    def rows() -> Iterator[tuple[Any, ...]]:
        for number, line in puzzle_lines(text):
            try:
                result = questions.solve(call.kb, parse_line(line, options.get("kind", AUTO)), **options)
            except InputError as error:
                if error.field in ("language", "model"):
                    raise
                notice(f"Line {number}: {error.message.template}")
                bad_lines.append(str(number))
                continue
            notice(*(f"Line {number}: {Message(note).template}" for note in result.notes))
            for row in result.solutions[:most]:
                yield number, *attrgetter(*columns)(_marked(row) if is_table else row)

    Output(output.format, 0).rows(["line", *columns], rows())
    if is_table and output.limit is None:
        notice("This is the best solution of each line. --limit shows more.")
    if bad_lines:
        raise InputError(f"Some lines were not solved: {', '.join(bad_lines[:20])}.")


def _solutions_for_people(solutions: Table[Solution], output: Output) -> Table[Solution]:
    """The best grid stands above the table, filled, and guesses are marked."""
    shown = list(solutions)[: output.wanted]
    if shown and shown[0].grid:
        print_text(shown[0].grid + "\n")
    return Rows(Solution, (replace(_marked(solution), grid=None) for solution in shown))


def _print_made(puzzles: Table[MadePuzzle], _: Output) -> None:
    """Only the puzzle goes to stdout, so that it can be piped."""
    for made in puzzles:
        print_text(made.ciphertext)
        starters = " ".join(f"{symbol}={letter}" for symbol, letter in made.givens.items())
        notice(f"Starters: {starters or 'none are needed'}", f"Solution: {made.plaintext}")


FOR_PEOPLE[Solution] = _solutions_for_people
FOR_PEOPLE[MadePuzzle] = _print_made


def _marked(solution: Solution) -> Solution:
    """With `?` after each guess in its key, and the words that have one, as `[j]ail`, for its symbols.

    The plaintext stays as it is, to be copied.
    """
    if not solution.guessed:
        return solution
    letters = {solution.key[symbol] for symbol in solution.guessed}
    words = [
        "".join(f"[{each}]" if fold(each) in letters else each for each in word).replace("][", "")
        for word in dict.fromkeys(re.findall(r'[^\s.,;:!?"“”()]+', solution.plaintext))
        if not letters.isdisjoint(map(fold, word))
    ]
    key = {symbol: f"{letter}?" if letter in letters else letter for symbol, letter in solution.key.items()}
    if len(words) > _MOST_MARKED_WORDS:
        words[_MOST_MARKED_WORDS:] = ["…"]
    return replace(solution, key=key, guessed=words)
