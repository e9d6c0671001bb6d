"""The streams beside the rows: notices and progress on stderr, and text from stdin."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import printable, printable_lines

MAX_STDIN_BYTES = 50_000_000


def notice(*messages: str) -> None:
    for message in messages:
        print(printable_lines(message), file=sys.stderr)


@contextmanager
def progress(start: str = "Starting") -> Iterator[Callable[[str], None]]:
    """A function that shows what is going on: beside a spinner on a terminal, and elsewhere only a wait."""
    if not sys.stderr.isatty():
        yield lambda message: notice(message) if message.startswith("Waiting") else None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(start) as status:
        yield lambda message: status.update(Text(printable(message)))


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
