"""Commands about substitution ciphers."""

from typing import Annotated, Literal

import typer

from letterbase.cli.options import (
    Database,
    Encoding,
    Format,
    LexiconName,
    Limit,
    Replace,
    Seed,
    command_group,
    open_file,
)
from letterbase.cli.output import Output, print_text
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.db.errors import InputError
from letterbase.query.defaults import ENGLISH

app = command_group("Ciphers: symbol rows, codeword grids and cryptograms.")

PuzzleFile = Annotated[str | None, typer.Argument(help="The puzzle's file, or - for standard input.")]
PuzzleText = Annotated[
    str | None, typer.Option("--text", metavar="TEXT", help="The puzzle itself, in place of a file.")
]
Kind = Annotated[Literal["auto", "rows", "grid", "text"], typer.Option(help="How to read the puzzle.")]
Given = Annotated[
    list[str] | None,
    typer.Option("--given", metavar="SYMBOL=LETTER", help="A known letter, or CIPHERWORD=word; repeatable."),
]
NoSelf = Annotated[bool, typer.Option("--no-self", help="No letter stands for itself.")]
PuzzleName = Annotated[str, typer.Argument(help="A saved puzzle.")]


@app.command()
def solve(
    file: PuzzleFile = None,
    text: PuzzleText = None,
    kind: Kind = "auto",
    givens: Given = None,
    no_self: NoSelf = False,
    strict: Annotated[bool, typer.Option("--strict", help="Allow no unknown words.")] = False,
    each_line: Annotated[
        bool, typer.Option("--each-line", help="Solve each line as a text. --limit then counts per line.")
    ] = False,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Store the puzzle and its solutions.")
    ] = None,
    replace: Replace = False,
    encoding: Encoding = None,
    lexicon: LexiconName = ENGLISH,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Find a puzzle's keys, best first.

    Example: letterbase cipher solve --text "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao."
    """
    from functools import partial

    from letterbase.builders import save_cipher, solve_cipher
    from letterbase.cli.ciphers import printing, reading

    name, content = reading.read_source(file, text, encoding)
    kb, output = open_file(db), Output(format, limit)
    solver = partial(solve_cipher, kb, lexicon=lexicon, givens=givens or (), no_self=no_self, strict=strict)
    if each_line:
        if save is not None:
            raise InputError("--save stores one puzzle, so it cannot go with --each-line.")
        kb.words.lexicon(lexicon)
        return printing.print_each_line(
            content, partial(solver, kind="text" if kind == "auto" else kind), output
        )
    puzzle = reading.parse(content, kind, name)
    with progress("Searching") as report:
        result = solver(puzzle)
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
def hint(
    file: PuzzleFile = None,
    text: PuzzleText = None,
    kind: Kind = "auto",
    givens: Given = None,
    no_self: NoSelf = False,
    encoding: Encoding = None,
    lexicon: LexiconName = ENGLISH,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Say whether the solution is unique, and the fewest givens that would make it so.

    Example: letterbase cipher hint puzzle.txt
    """
    from letterbase.builders import hint_cipher
    from letterbase.cli.ciphers import reading

    name, content = reading.read_source(file, text, encoding)
    kb, puzzle = open_file(db), reading.parse(content, kind, name)
    with progress("Searching"):
        found = hint_cipher(kb, puzzle, lexicon=lexicon, givens=givens or (), no_self=no_self)
    notice(*puzzle.notes)
    Output(format, limit).records(type(found), [found])
    if found.solutions == 0:
        notice("No key fits the lexicon. `cipher solve` says which rows stand in the way.")


@app.command()
def make(
    rows: Annotated[int, typer.Option(metavar="N", help="How many words.")] = 10,
    length: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many letters each has.")] = 5,
    min_zipf: Annotated[float, typer.Option(metavar="Z", help="Only words at least this common.")] = 3,
    text: Annotated[
        str | None,
        typer.Option("--text", metavar="TEXT", help="Encipher this instead; - for standard input."),
    ] = None,
    seed: Seed = None,
    lexicon: LexiconName = ENGLISH,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Make a puzzle with one solution, or encipher a text. As a table, only the puzzle goes to stdout.

    Example: letterbase cipher make --rows 10 --length 5 --min-zipf 3 --seed 1
    """
    from letterbase.builders import encipher, make_cipher

    kb = open_file(db)
    if text is None:
        with progress("Searching"):
            made = make_cipher(kb, rows=rows, length=length, min_zipf=min_zipf, lexicon=lexicon, seed=seed)
    else:
        made = encipher(kb, read_stdin() if text == "-" else text, lexicon=lexicon, seed=seed)
    if format == "table":
        print_text(made.ciphertext)
        notice(f"Solution: {made.plaintext}")
    else:
        Output(format, limit).records(type(made), [made])
