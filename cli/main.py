"""The program: its commands, and how it ends."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn

import typer

from letterbase.cli.commands import SHARED, add_command
from letterbase.cli.terminal import notice, use_utf8
from letterbase.db.errors import DatabaseFileError, InputError, LetterbaseError, NotBuiltError
from letterbase.db.location import PATH_VARIABLE, named_path
from letterbase.query.declarations import Declaration, declared_in


class Exit(IntEnum):
    ANSWERED = 0
    FAILED = 1
    BAD_INPUT = 2
    BAD_FILE = 3
    INTERRUPTED = 130


class Entry(NamedTuple):
    """A command's first word: its line in the help, and the modules that declare the commands under it.

    The line is kept here so that `--help` imports none of them. A hand-written command comes first, and
    hides a later one of its name.
    """

    summary: str
    modules: str


COMMANDS = {
    "anagrams": Entry("Find the phrases that use all the letters of a text.", "query.lexicons.questions"),
    "build": Entry("Solve the built-in puzzles into the file.", "builders.plan"),
    "export": Entry("Copy tables or a query to Parquet, CSV, JSON or a database.", "cli.file"),
    "info": Entry("Show where the file is and what it holds.", "query.file.questions"),
    "schema": Entry("List the tables, views and macros.", "cli.file"),
    "serve": Entry("Serve the HTTP API and the web page.", "cli.file"),
    "sql": Entry("Run your own SQL.", "cli.file"),
    "verify": Entry("Check the file's answers against each other.", "cli.file"),
    "words": Entry("Find the words that pass every filter.", "query.lexicons.questions"),
}
GROUPS = {
    "blind": Entry(
        "The blind game: the best slot for every board and draw.",
        "cli.blind.commands query.blind.questions builders.blind.storing",
    ),
    "wordle": Entry(
        "Wordle: the best guess, what is left, and reviews.",
        "query.wordle.questions builders.wordle.storing",
    ),
    "lexicon": Entry(
        "Word lists: add your own, check words, list them, remove them.",
        "query.lexicons.questions builders.lexicons.storing",
    ),
    "sets": Entry(
        "Sets of words that share no letter, of any shape.",
        "cli.sets query.sets.questions builders.sets.storing builders.sets.runs",
    ),
    "cipher": Entry(
        "Ciphers: symbol rows, codeword grids and cryptograms.",
        "cli.ciphers query.ciphers.questions builders.ciphers.storing",
    ),
    "table": Entry("Tables of your own, in the schema mine.", "query.file.questions builders.saved_tables"),
}


def program(arguments: Sequence[str] = ()) -> typer.Typer:
    """All the commands, or only what `arguments` can reach, so that a question imports just its subject."""
    words = [word for before, word in pairwise(["", *arguments]) if word[:1] != "-" and before != "--db"]
    app = _group(completion=True)
    app.callback()(letterbase)
    for first, entry in (COMMANDS | GROUPS).items():
        parent = app if first in COMMANDS else _group(completion=False)
        if not arguments or words[:1] == [first]:
            asked = first if first in COMMANDS else " ".join(words[:2])
            for name, declarations in sorted(commands_of(first, asked).items()):
                add_command(parent, declarations, is_only_listed=bool(arguments) and name != asked)
        elif first in COMMANDS:
            app.command(first, help=entry.summary)(lambda: None)
        if first in GROUPS:
            app.add_typer(parent, name=first, help=entry.summary)
    return app


def commands_of(first: str, until: str = "") -> dict[str, list[Declaration]]:
    """The declarations of each command with this first word. It reads no module past the one with `until`."""
    commands: dict[str, list[Declaration]] = {}
    for module in (COMMANDS | GROUPS)[first].modules.split():
        earlier = set(commands)
        for declared in declared_in(module):
            if (name := declared.command) and name.split()[0] == first and name not in earlier:
                commands.setdefault(name, []).append(declared)
        if until in commands:
            break
    return commands


def _group(completion: bool) -> typer.Typer:
    return typer.Typer(
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"letterbase {version('letterbase')}")
        raise typer.Exit


def letterbase(
    db: Annotated[str | None, typer.Option(metavar="PATH", help=SHARED["db"].help)] = None,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A tablebase for letter puzzles: solved once, stored in DuckDB, answered by SQL.

    Example: letterbase blind rank ___ux e
    """
    if db is not None:
        os.environ[PATH_VARIABLE] = str(named_path(db))


def main() -> NoReturn:
    # Importing and printing make many objects and next to no cycles.
    gc.set_threshold(200_000)
    use_utf8()
    presses = _watch_for_ctrl_c()
    try:
        arguments = _arguments()
        program(arguments)(arguments, prog_name="letterbase")
    except (Exception, KeyboardInterrupt) as error:
        sys.exit(Exit.INTERRUPTED if presses else _report(error))
    finally:
        # Spares the interpreter a last sweep over objects that the process is about to drop anyway.
        atexit.register(gc.freeze)
    sys.exit(Exit.ANSWERED)


def _arguments() -> list[str]:
    """As typed. Left to find them itself on Windows, Typer would take ????? for the names of files."""
    if sys.platform != "win32":
        return sys.argv[1:]
    # No shell there expands a path's ~.
    return [str(Path(each).expanduser()) if each[:2] in ("~/", "~\\") else each for each in sys.argv[1:]]


def _watch_for_ctrl_c() -> list[int]:
    """A list that grows at each Ctrl-C, which DuckDB and some imports turn into errors of their own."""
    presses: list[int] = []

    def interrupt(number: int, _: object) -> NoReturn:
        presses.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    return presses


def _report(error: BaseException) -> Exit:
    if isinstance(error, MemoryError):
        notice("Error: out of memory. Narrow the question, or close other programs.")
    elif isinstance(error, LetterbaseError):
        notice(f"Error: {error.message.template}")
    elif isinstance(error, OSError):
        notice(f"Error: {error}")
    else:
        raise error
    if isinstance(error, DatabaseFileError):
        return Exit.BAD_FILE
    return Exit.BAD_INPUT if isinstance(error, InputError | NotBuiltError) else Exit.FAILED
