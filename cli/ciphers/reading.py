"""Where a cipher command's puzzle comes from."""

import sys

from letterbase.builders.ciphers.puzzle import Puzzle
from letterbase.builders.ciphers.reading import MAX_PUZZLE_BYTES, parse_puzzle
from letterbase.builders.decoding import decode
from letterbase.builders.files import read_file
from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError
from letterbase.db.text import counted


def read_source(file: str | None, text: str | None, encoding: str | None) -> tuple[str, str]:
    """The puzzle's name for messages, and its text."""
    if text is not None and file is None:
        return "The text", text
    if text is not None or (file is None and sys.stdin.isatty()):
        raise InputError("Give the puzzle once: as a file, as - for standard input, or with --text.")
    source = read_file("-" if file is None else file, MAX_PUZZLE_BYTES)
    return source.name, decode(source, encoding, notice)


def parse(content: str, kind: str, name: str) -> Puzzle:
    puzzle = parse_puzzle(content, kind, name)
    if kind == "auto":
        size = f"{counted(len(puzzle.rows), 'word')}, {counted(len(puzzle.symbols), 'symbol')}"
        notice(f"Read as {puzzle.kind}: {size}. If that is wrong, use --kind.")
    return puzzle
