"""The streams beside the rows: notices and progress on stderr, and text from stdin."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from letterbase.builders.progress import Notice, Progress
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import Message, Option
from letterbase.db.text import printable, printable_lines
from letterbase.query.options import SHORT_NAMES

MAX_STDIN_BYTES = 50_000_000

# Where a flag is not its option's Python name with dashes.
_FLAGS = {
    "givens": "given",
    "path": "db",
    "tables": "table",
    "files": "as",
    "openings": "opening",
    **SHORT_NAMES,
}


def use_utf8() -> None:
    """Pipes and files get the same bytes on every system. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def flag_of(name: str) -> str:
    return "--" + _FLAGS.get(name, name).replace("_", "-")


def as_flag(named: Option) -> str:
    if named.value is False:
        return "--no-" + flag_of(named.name)[2:]
    return flag_of(named.name) + ("" if named.value is None or named.value is True else f" {named.value}")


def notice(*messages: str) -> None:
    for message in messages:
        print(printable_lines(Message(message).spelled(as_flag)), file=sys.stderr)


@contextmanager
def progress(start: str | None = "Starting") -> Iterator[Progress]:
    """A function that prints each `Notice`, and on a terminal shows the rest beside a spinner.

    With no `start` the spinner waits for a first report, which spares a quick answer its imports.
    """
    with ExitStack() as running:

        @cache
        def spinner() -> Progress:
            from rich.console import Console
            from rich.text import Text

            status = running.enter_context(Console(stderr=True).status(""))
            return lambda message: status.update(Text(printable(message)))

        def report(message: str) -> None:
            if isinstance(message, Notice):
                notice(message)
            elif on_terminal:
                spinner()(message)

        on_terminal = sys.stderr.isatty()
        if start is not None:
            report(start)
        yield report


def read_stdin() -> str:
    """Standard input as text. Plain ASCII needs none of the readers, which are slow to import."""
    data = sys.stdin.buffer.read(MAX_STDIN_BYTES + 1)
    if len(data) > MAX_STDIN_BYTES:
        raise LimitError(f"Standard input holds more than the limit of {MAX_STDIN_BYTES // 10**6} MB.")
    if data.isascii() and b"\0" not in data:
        return data.decode().replace("\r\n", "\n").replace("\r", "\n")
    from letterbase.builders.decoding import tidy, unicode_text

    if (text := unicode_text(data)) is None:
        raise InputError("Standard input is not UTF-8 or UTF-16 text. Convert it first, as iconv does.")
    return tidy(text)
