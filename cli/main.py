"""The program: its commands, and how it ends."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from enum import IntEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from letterbase.cli.options import Database, command_group
from letterbase.cli.terminal import notice, use_utf8
from letterbase.db.errors import DatabaseFileError, InputError, LetterbaseError, NotBuiltError
from letterbase.db.location import PATH_VARIABLE, named_path


class Exit(IntEnum):
    ANSWERED = 0
    FAILED = 1
    BAD_INPUT = 2
    BAD_FILE = 3
    INTERRUPTED = 130


_GENERAL = ("file", "lexicons.words", "exports", "serve")
# Each subject's name in a command, its folder, and its line in the help.
_SUBJECTS = {
    "blind": ("blind", "The blind game: the best slot for every board and draw."),
    "lexicon": ("lexicons", "Word lists: add your own, check words, list them, remove them."),
    "sets": ("sets", "Sets of words that share no letter, of any shape."),
    "cipher": ("ciphers", "Ciphers: symbol rows, codeword grids and cryptograms."),
}


def program(arguments: Sequence[str] = ()) -> typer.Typer:
    """All the commands, or only those that `arguments` can reach: declaring one takes milliseconds."""
    app = command_group(completion=True)
    app.callback()(letterbase)
    if not arguments or arguments[0] not in _SUBJECTS:
        for module in _GENERAL:
            app.add_typer(import_module(f"letterbase.cli.{module}").app)
    for name, (folder, summary) in _SUBJECTS.items():
        is_wanted = not arguments or name in arguments
        group = import_module(f"letterbase.cli.{folder}.commands").app if is_wanted else command_group()
        app.add_typer(group, name=name, help=summary)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"letterbase {version('letterbase')}")
        raise typer.Exit


def letterbase(
    db: Database = None,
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
