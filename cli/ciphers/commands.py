"""Commands about substitution ciphers."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from letterbase.cli.options import (
    Database,
    Encoding,
    Format,
    Limit,
    Replace,
    command_group,
    open_file,
    spread,
)
from letterbase.cli.output import Output, print_text
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.db.errors import InputError
from letterbase.db.text import counted
from letterbase.query.cipher_options import AUTO, HintOptions, MakeOptions, SolveOptions

if TYPE_CHECKING:
    from letterbase.builders import Puzzle

app = command_group()

PuzzleFile = Annotated[str | None, typer.Argument(help="The puzzle's file, or - for standard input.")]
PuzzleText = Annotated[
    str | None, typer.Option("--text", metavar="TEXT", help="The puzzle itself, in place of a file.")
]
Model = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Rescore close rivals with this Hugging Face model or folder."),
]
PuzzleName = Annotated[str, typer.Argument(help="A saved puzzle.")]


@app.command()
@spread
def solve(
    file: PuzzleFile = None,
    text: PuzzleText = None,
    *,
    options: SolveOptions,
    model: Model = None,
    each_line: Annotated[
        bool, typer.Option("--each-line", help="Solve each line as a text. --limit then counts per line.")
    ] = False,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Store the puzzle and its solutions.")
    ] = None,
    replace: Replace = False,
    encoding: Encoding = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Find a puzzle's keys, best first.

    Example: letterbase cipher solve --text "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao."
    """
    from letterbase.builders import save_cipher, solve_cipher
    from letterbase.cli.ciphers import printing

    name, content = _read_source(file, text, encoding)
    kb, output = open_file(db), Output(format, limit)
    if each_line:
        if save is not None:
            raise InputError("--save stores one puzzle, so it cannot go with --each-line.")
        return printing.print_each_line(content, kb, options, model, output)
    puzzle = _parse(content, options.kind, name)
    with progress("Searching") as report:
        result = solve_cipher(kb, puzzle, **vars(options), model=model)
        if save is not None:
            save_cipher(result, save, replace=replace, path=db, progress=report)
    notice(*result.notes, *[f"Saved as {save}."] * (save is not None))
    return printing.print_solutions(result.solutions, output)


@app.command()
def show(
    name: PuzzleName,
    rows: Annotated[
        bool, typer.Option("--rows", help="Show each word's candidates before and after pruning.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Show a saved puzzle's solutions.

    Example: letterbase cipher show slot-machine
    """
    from letterbase.cli.ciphers.printing import print_solutions
    from letterbase.query.ciphers import CipherRow

    ciphers, output = open_file(db).ciphers, Output(format, limit)
    if rows:
        output.records(CipherRow, ciphers.rows(name))
    else:
        print_solutions(ciphers.solutions(name, limit=output.wanted), output)


@app.command("list")
def list_puzzles(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the saved puzzles.

    Example: letterbase cipher list
    """
    from letterbase.query.ciphers import SavedPuzzle

    hidden = ["ciphertext"] if format == "table" else []
    Output(format, limit).records(SavedPuzzle, open_file(db).ciphers.list(), without=hidden)


@app.command()
def remove(name: PuzzleName, db: Database = None) -> None:
    """Remove a saved puzzle.

    Example: letterbase cipher remove slot-machine
    """
    with progress() as report:
        from letterbase.builders import remove_cipher

        remove_cipher(name, path=db, progress=report)
    notice(f"Removed {name}.")


@app.command()
@spread
def hint(
    file: PuzzleFile = None,
    text: PuzzleText = None,
    *,
    options: HintOptions,
    model: Model = None,
    encoding: Encoding = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Say whether the solution is unique, and the fewest givens that would make it so.

    Example: letterbase cipher hint puzzle.txt
    """
    from letterbase.builders import hint_cipher

    name, content = _read_source(file, text, encoding)
    kb, puzzle = open_file(db), _parse(content, options.kind, name)
    with progress("Searching"):
        found = hint_cipher(kb, puzzle, **vars(options), model=model)
    notice(*puzzle.notes)
    Output(format, limit).records(type(found), [found])
    if found.solutions == 0:
        notice("No key makes every word a known one. `cipher solve` shows the unknown words.")
    if not found.fewest:
        notice("These givens are enough, but are not proved to be the fewest.")


@app.command()
@spread
def make(
    options: MakeOptions,
    text: Annotated[
        str | None,
        typer.Option("--text", metavar="TEXT", help="Encipher this instead; - for standard input."),
    ] = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Make a puzzle with one solution, or encipher a text. As a table, only the puzzle goes to stdout.

    Example: letterbase cipher make --rows 10 --length 5 --min-zipf 3 --seed 1
    """
    from letterbase.builders.ciphers.making import made_puzzle

    kb, text = open_file(db), read_stdin() if text == "-" else text
    with progress("Searching"):
        made = made_puzzle(kb, text, options)
    if format == "table":
        print_text(made.ciphertext)
        notice(f"Solution: {made.plaintext}")
    else:
        Output(format, limit).records(type(made), [made])


@app.command()
def prepare(
    language: Annotated[str, typer.Argument(help="A language of wordfreq, such as es.")], db: Database = None
) -> None:
    """Store a language's words and letter model, so that --language starts sooner.

    Example: letterbase cipher prepare es
    """
    with progress() as report:
        from letterbase.builders import prepare_language

        prepare_language(language, path=db, progress=report)
    notice(f"Stored the language {language}.")


def _read_source(file: str | None, text: str | None, encoding: str | None) -> tuple[str, str]:
    """The puzzle's name for messages, and its text."""
    from letterbase.builders.ciphers.reading import MAX_PUZZLE_BYTES
    from letterbase.builders.decoding import decode
    from letterbase.builders.files import read_file

    if text is not None and file is None:
        return "The text", text
    if text is not None or (file is None and sys.stdin.isatty()):
        raise InputError("Give the puzzle once: as a file, as - for standard input, or with --text.")
    source = read_file("-" if file is None else file, MAX_PUZZLE_BYTES)
    return source.name, decode(source, encoding, notice)


def _parse(content: str, kind: str, name: str) -> "Puzzle":
    from letterbase.builders.ciphers.puzzle import kind_named
    from letterbase.builders.ciphers.reading import parse_puzzle

    puzzle = parse_puzzle(content, kind, name)
    if kind == AUTO:
        rows = counted(len(puzzle.rows), kind_named(puzzle.kind).row_name)
        size = f"{rows}, {counted(len(puzzle.symbols), 'symbol')}"
        notice(f"Read as {puzzle.kind}: {size}. If that is wrong, use --kind.")
    return puzzle
