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


class Group(NamedTuple):
    """`modules` declare its commands. A hand-written one comes first, and hides a later one of its name."""

    summary: str
    modules: str


GROUPS = {
    "": Group("", "cli.file query.file.questions query.lexicons.questions builders.plan"),
    "blind": Group(
        "The blind game: the best slot for every board and draw.",
        "cli.blind.commands query.blind.questions builders.blind.storing",
    ),
    "wordle": Group(
        "Wordle: the best guess in any position, what is left, and reviews.",
        "query.wordle.questions builders.wordle.storing",
    ),
    "lexicon": Group(
        "Word lists: add your own, check words, list them, remove them.",
        "query.lexicons.questions builders.lexicons.storing",
    ),
    "sets": Group(
        "Sets of words that share no letter, of any shape.",
        "cli.sets query.sets.questions builders.sets.storing builders.sets.runs",
    ),
    "cipher": Group(
        "Ciphers: symbol rows, codeword grids and cryptograms.",
        "cli.ciphers query.ciphers.questions builders.ciphers.storing",
    ),
    "table": Group("Tables of your own, in the schema mine.", "query.file.questions builders.saved_tables"),
}


def program(arguments: Sequence[str] = ()) -> typer.Typer:
    """All the commands, or only what `arguments` can reach, so that a question imports just its subject."""
    words = [word for before, word in pairwise(["", *arguments]) if word[:1] != "-" and before != "--db"]
    asked_group = words[0] if words and words[0] in GROUPS else ""
    asked = " ".join(words[: 2 if asked_group else 1])
    apps = {group: _group(completion=not group) for group in GROUPS}
    apps[""].callback()(letterbase)
    for group in [asked_group] if arguments else GROUPS:
        for name, declarations in sorted(commands_of(group, asked).items()):
            add_command(apps[group], declarations, is_only_listed=bool(arguments) and name != asked)
    for group in filter(None, GROUPS):
        apps[""].add_typer(apps[group], name=group, help=GROUPS[group].summary)
    return apps[""]


def commands_of(group: str, until: str = "") -> dict[str, list[Declaration]]:
    """The declarations of each command of a group. It reads no module past the one that has `until`."""
    commands: dict[str, list[Declaration]] = {}
    for module in GROUPS[group].modules.split():
        earlier = set(commands)
        for declared in declared_in(module):
            name = declared.command
            if name and name.rpartition(" ")[0] == group and name not in earlier:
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
