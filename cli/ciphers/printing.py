"""Printing a cipher's solutions."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from letterbase.cli.output import Output, print_text
from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import SolveOptions
from letterbase.query.ciphers import Solution


def print_solutions(solutions: Sequence[Solution], output: Output) -> None:
    """A table has the best grid above it, filled, and no column that is empty."""
    hidden = []
    if output.format == "table":
        hidden = ["grid"] if any(row.unknown_words for row in solutions) else ["grid", "unknown_words"]
        if solutions and solutions[0].grid:
            print_text(solutions[0].grid + "\n")
    output.records(Solution, solutions, without=hidden)


def print_each_line(text: str, kb: KnowledgeBase, options: SolveOptions, output: Output) -> None:
    """A bad line is reported and passed over, and makes the command fail once the others are answered."""
    from letterbase.builders import solve_cipher
    from letterbase.builders.ciphers.reading import parse_line, puzzle_lines

    kb.words.lexicon(options.lexicon)
    most = 1 if output.format == "table" and output.limit is None else output.shown
    columns = [name for name in Solution.__dataclass_fields__ if name != "grid"]
    bad_lines = []

    def rows() -> Iterator[tuple[Any, ...]]:
        for number, line in puzzle_lines(text):
            try:
                solutions = solve_cipher(kb, parse_line(line, options.kind), **vars(options)).solutions[:most]
                yield from ((number, *attrgetter(*columns)(row)) for row in solutions)
            except InputError as error:
                notice(f"Line {number}: {error.message.template}")
                bad_lines.append(str(number))

    Output(output.format, 0).rows(["line", *columns], rows())
    if output.format == "table" and output.limit is None:
        notice("This is the best solution of each line. --limit shows more.")
    if bad_lines:
        raise InputError(f"Some lines were not solved: {', '.join(bad_lines[:20])}.")
