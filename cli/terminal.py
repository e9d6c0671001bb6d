"""The streams beside the rows: notices and progress on stderr, and text from stdin."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from letterbase.db.messages import Mention, Message, Notice, Progress
from letterbase.db.text import printable, printable_lines

MAX_STDIN_BYTES = 50_000_000
# The flag of each option of the command that is running.
FLAGS: dict[str, str] = {}

_SECONDS_BEFORE_A_SPINNER = 0.3


def use_utf8() -> None:
    """Pipes and files get the same bytes on every system. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def as_flag(named: Mention) -> str:
    flag = FLAGS.get(named.name) or "--" + ("db" if named.name == "path" else named.name.replace("_", "-"))
    if named.value is False:
        return f"--no-{flag[2:]}"
    return flag if named.value is None or named.value is True else f"{flag} {named.value}"


def notice(*messages: str) -> None:
    for message in messages:
        print(printable_lines(Message(message).spelled(as_flag)), file=sys.stderr)


@contextmanager
def progress() -> Iterator[Progress]:
    """A function that prints each `Notice`. On a terminal, slow work shows the rest beside a spinner."""
    latest, is_done = "Working", threading.Event()

    def report(message: str) -> None:
        nonlocal latest
        if isinstance(message, Notice):
            notice(message)
        else:
            latest = message

    def spin() -> None:
        if sys.stderr.isatty() and not is_done.wait(_SECONDS_BEFORE_A_SPINNER):
            from rich.console import Console
            from rich.text import Text

            with Console(stderr=True).status("") as status:
                while not is_done.is_set():
                    status.update(Text(printable(latest)))
                    is_done.wait(0.1)

    (spinner := threading.Thread(target=spin, daemon=True)).start()
    try:
        yield report
    finally:
        is_done.set()
        spinner.join()


def read_stdin() -> str:
    """Standard input as it was typed: only its line ends are made alike."""
    from letterbase.formats.decoding import decoded
    from letterbase.formats.files import read_file

    text = decoded(read_file("-", MAX_STDIN_BYTES), None, notice)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
