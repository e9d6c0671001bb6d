"""Printing a cipher's solutions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from letterbase.cli.output import Output, print_text
from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError
from letterbase.db.messages import Message
from letterbase.db.text import fold
from letterbase.query import KnowledgeBase
from letterbase.query.cipher_options import SolveOptions
from letterbase.query.ciphers import Solution

_MOST_MARKED_WORDS = 6
_OFTEN_EMPTY = ("unknown_words", "alphabet", "keyword", "guessed")


def print_solutions(solutions: Sequence[Solution], output: Output) -> None:
    """A table has the best grid above it, filled, its guesses marked, and no column that is empty."""
    hidden = []
    if output.format == "table":
        solutions = list(map(_marked, solutions[: output.wanted]))
        shown = solutions[: output.shown]
        hidden = ["grid", *(name for name in _OFTEN_EMPTY if not any(map(attrgetter(name), shown)))]
        if solutions and solutions[0].grid:
            print_text(solutions[0].grid + "\n")
    output.records(Solution, solutions, without=hidden)


def print_each_line(
    text: str, kb: KnowledgeBase, options: SolveOptions, model: str | None, output: Output
) -> None:
    """A bad line is reported and passed over, and makes the command fail once the others are answered."""
    from letterbase.builders import solve_cipher
    from letterbase.builders.ciphers.language import language_model
    from letterbase.builders.ciphers.reading import parse_line, puzzle_lines
    from letterbase.builders.ciphers.rescoring import load_model
    from letterbase.query.knowledge_base import snapshot_of

    # A wrong name is no fault of a line.
    language_model(snapshot_of(kb), options.lexicon, options.language)
    if model is not None:
        load_model(model)
    most = 1 if output.format == "table" and output.limit is None else output.shown
    columns = [field.name for field in fields(Solution) if field.name != "grid"]
    bad_lines = []

    def rows() -> Iterator[tuple[Any, ...]]:
        for number, line in puzzle_lines(text):
            try:
                result = solve_cipher(kb, parse_line(line, options.kind), **vars(options), model=model)
                notice(*(f"Line {number}: {Message(note).template}" for note in result.notes))
                for row in result.solutions[:most]:
                    yield number, *attrgetter(*columns)(_marked(row) if output.format == "table" else row)
            except InputError as error:
                notice(f"Line {number}: {error.message.template}")
                bad_lines.append(str(number))

    Output(output.format, 0).rows(["line", *columns], rows())
    if output.format == "table" and output.limit is None:
        notice("This is the best solution of each line. --limit shows more.")
    if bad_lines:
        raise InputError(f"Some lines were not solved: {', '.join(bad_lines[:20])}.")


def _marked(solution: Solution) -> Solution:
    """With `?` after each guess in its key, and the words that have one, as `[j]ail`, for its symbols.

    The plaintext stays as it is, to be copied.
    """
    if not solution.guessed:
        return solution
    letters = {solution.key[symbol] for symbol in solution.guessed}
    words = [
        "".join(f"[{each}]" if fold(each) in letters else each for each in word).replace("][", "")
        for word in dict.fromkeys(re.findall(r'[^\s.,;:!?"“”()]+', solution.plaintext))
        if not letters.isdisjoint(map(fold, word))
    ]
    key = {symbol: letter + "?" * (letter in letters) for symbol, letter in solution.key.items()}
    return replace(
        solution, key=key, guessed=words[:_MOST_MARKED_WORDS] + ["…"] * (len(words) > _MOST_MARKED_WORDS)
    )
