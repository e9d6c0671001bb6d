"""Answers as data, which a release records and every later one must extend.

An object may gain keys, and a list may grow at its end.
"""

import json
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from typer.testing import CliRunner

from letterbase.cli.main import program
from letterbase.query import KnowledgeBase

Facts = dict[str, Any]

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def read_record(file: Path) -> Facts:
    record: Facts = json.loads(file.read_text(encoding="utf-8"))
    return record


def write_record(file: Path, facts: Facts) -> None:
    file.write_text(_lines(facts, 2) + "\n", encoding="utf-8")


def breaches(released: Any, current: Any, where: str = "") -> Iterator[str]:
    """Where `current` does not extend `released`. An option for a number may come to take text."""
    if isinstance(released, list) and isinstance(current, list):
        released, current = dict(enumerate(released)), dict(enumerate(current))
    if isinstance(released, dict) and isinstance(current, dict):
        for key, value in released.items():
            if key in current:
                yield from breaches(value, current[key], f"{where} / {key}")
            else:
                yield f"{where} / {key} is gone"
    elif released != current and (released, current) != (str(int), str(str)):
        yield f"{where} was {released!r}, and is {current!r}"


def answers(kb: KnowledgeBase, questions: Iterable[str]) -> Facts:
    """The rows for each question: a command in lower case, or a query that starts in capitals."""
    return {
        question: counted(
            map(dict, kb.sql(question)) if question[0].isupper() else printed(question, kb.path)
        )
        for question in questions
    }


def printed(command: str, path: Path, stdin: str = "") -> list[Facts]:
    """The rows of a command that is run in this process."""
    arguments = [*shlex.split(command), "--db", str(path), "--format", "json"]
    result = CliRunner().invoke(program(arguments), arguments, input=stdin, catch_exceptions=False)
    if result.exit_code:
        raise RuntimeError(f"{command}: {result.output}")
    rows: list[Facts] = json.loads(result.stdout)
    return rows


def counted(rows: Iterable[Facts]) -> Facts:
    """Rows may gain columns, but neither they nor a list inside one may grow."""
    fixed = [{name: _fixed(value) for name, value in row.items()} for row in rows]
    return {"count": len(fixed), "rows": fixed, "columns": list(fixed[0]) if fixed else []}


def _fixed(value: Any) -> Any:
    if isinstance(value, float):
        # The last digits of a double follow the order of a sum.
        return float(f"{value:.12g}")
    return str(value) if isinstance(value, list | dict) else value


def _lines(facts: Any, depth: int) -> str:
    """JSON with a line for each entry down to `depth`, so that a diff shows which one changed."""
    if not depth or not isinstance(facts, dict):
        return json.dumps(facts, ensure_ascii=False)
    entries = (
        f"{json.dumps(key, ensure_ascii=False)}: {_lines(value, depth - 1 + (key == 'python'))}"
        for key, value in facts.items()
    )
    return "{\n" + ",\n".join(entries) + "\n}"
