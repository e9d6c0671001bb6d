"""Printing a cipher's solutions."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from letterbase.cli.output import Output, print_text
from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError
from letterbase.query.ciphers import Solution, filled_grid

if TYPE_CHECKING:
    from letterbase.builders import CipherResult

_COLUMNS = list(Solution.__dataclass_fields__)


def print_solutions(kind: str, ciphertext: str, solutions: Sequence[Solution], output: Output) -> None:
    """A grid is printed filled: the best above a table, and each in a column of the other formats."""
    if kind == "grid" and output.format != "table":
        output.rows(
            [*_COLUMNS, "grid"], ((*_values(row), filled_grid(ciphertext, row.key)) for row in solutions)
        )
        return
    if kind == "grid" and solutions:
        print_text(filled_grid(ciphertext, solutions[0].key) + "\n")
    needless = output.format == "table" and not any(row.unknown_words for row in solutions)
    output.records(Solution, solutions, without=["unknown_words"] * needless)


def print_each_line(text: str, solve: Callable[[str], "CipherResult"], output: Output) -> None:
    """A bad line is reported and passed over, and makes the command fail once the others are answered."""
    from letterbase.builders.readers.decoding import tidy
    from letterbase.builders.readers.puzzles import without_comments

    most = 1 if output.format == "table" and output.limit is None else output.shown
    bad_lines = []

    def rows() -> Iterator[tuple[Any, ...]]:
        for number, line in enumerate(without_comments(tidy(text)).split("\n"), 1):
            if any(map(str.isalnum, line)):
                try:
                    yield from ((number, *_values(row)) for row in solve(line).solutions[:most])
                except InputError as error:
                    notice(f"Line {number}: {error}")
                    bad_lines.append(str(number))

    Output(output.format, 0).rows(["line", *_COLUMNS], rows())
    if output.format == "table" and output.limit is None:
        notice("This is the best solution of each line. --limit shows more.")
    if bad_lines:
        raise InputError(f"Some lines were not solved: {', '.join(bad_lines[:20])}.")


def _values(solution: Solution) -> tuple[Any, ...]:
    return tuple(getattr(solution, column) for column in _COLUMNS)
