"""Write the generated docs, and refresh the output under each `console` example."""

import argparse
import inspect
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import typer

from letterbase import builders
from letterbase.cli.commands import options_of_command
from letterbase.cli.main import program
from letterbase.query import KnowledgeBase
from letterbase.query.declarations import Subject

ROOT = Path(__file__).parents[1]
SHARED_OPTIONS = ("--db", "--format", "--limit", "--help")

SCHEMA_INTRODUCTION = """# Schema

<!-- Written by `make docs`. Edit the comments in db/, not this page. -->

Macros need the file to be the default database: open it directly, or `USE` it after `ATTACH`.
A game or lexicon defaults to `letters`, `wordle` or `english`, or to the only one that the file has, and
`alphabet` to a to z. Names that start with `_lb_` are internal."""

COMMANDS_INTRODUCTION = """# Commands

<!-- Written by `make docs`. Edit the declarations or scripts/make_docs.py, not this page. -->

Each command names its Python call and its route. Their keywords and parameters are its options, with `_`
for `-`, unless a row gives another name. A Python call has `limit` only where its rows may be many, and
there `None` is all of them.

Rows go to stdout, and progress and notices to stderr. `-` is standard input. Shared options:

{}

In JSON, NaN, infinities and integers past 2^53 are strings. In CSV, a list is JSON, and text that a
spreadsheet would run as a formula gets a `'` in front. `letterbase --install-completion` sets up a shell.

| exit code | meaning |
|---|---|
| 0 | an answer, even none |
| 1 | a failed query or write |
| 2 | bad input |
| 3 | the file is missing, damaged, not ours or of a newer format |
| 130 | Ctrl-C |"""


def schema_page(kb: KnowledgeBase) -> Iterator[str]:
    yield SCHEMA_INTRODUCTION
    columns, kind = kb.catalog.columns(), ""
    for definition in kb.catalog.definitions():
        if definition.kind != kind:
            kind = definition.kind
            yield f"\n## {kind.capitalize()}s"
        arguments = f"({', '.join(definition.parameters)})" if "macro" in kind else ""
        yield f"\n### `{definition.name}{arguments}`\n\n{definition.comment}"
        if "macro" not in kind:
            yield "\n| column | type | meaning |\n|---|---|---|"
            yield from (
                f"| `{row.name}` | {row.type} | {row.comment} |"
                for row in columns
                if row.relation == definition.name
            )


def commands(command: Any, name: str = "letterbase") -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


def cli_page(kb: KnowledgeBase) -> Iterator[str]:
    root = typer.main.get_command(program())
    shared = _parameter_table(dict(commands(root))["letterbase info"], shared=True)
    yield COMMANDS_INTRODUCTION.format("\n".join(shared))
    for name, command in commands(root):
        summary, _, example = inspect.cleandoc(command.help).partition("\n\nExample: ")
        yield f"\n## `{name}`\n\n{summary}\n\n```text\n{example}\n```"
        if ways := list(_other_ways(kb, name.removeprefix("letterbase "))):
            yield "\n" + " · ".join(f"`{way}`" for way in ways)
        if len(table := list(_parameter_table(command, shared=False))) > 1:
            yield from ["", *table]


def _other_ways(kb: KnowledgeBase, command: str) -> Iterator[str]:
    owners = {f"kb.{name}": type(each) for name in dir(kb) if isinstance(each := getattr(kb, name), Subject)}
    members = [
        (f"{name}.{key}", each)
        for name, owner in (owners | {"kb": type(kb)}).items()
        for key, each in vars(owner).items()
    ]
    members += [(f"builders.{name}", getattr(builders, name)) for name in builders.__all__]
    named = {id(each): (name, each) for name, each in reversed(members) if hasattr(each, "declaration")}
    for name, each in reversed(named.values()):
        if (declared := each.declaration).command == command:
            yield "kb.sql" if name == "kb.stream" else name
            yield from (f"{method} /api/{declared.route}" for method in declared.methods)


def _parameter_table(command: Any, shared: bool) -> Iterator[str]:
    yield "| argument | meaning |\n|---|---|"
    context, options = typer.Context(command), options_of_command(command.callback.declarations)
    for parameter in command.params:
        if (parameter.opts[0] in SHARED_OPTIONS) == shared:
            usage, meaning = (text.replace("|", "\\|") for text in parameter.get_help_record(context))
            option = options.get(parameter.name)
            if option and option.alias and not option.is_argument:
                meaning += f" In Python: `{option.name}`."
            usage = usage.removesuffix(" <str>").replace(" <list[str]>", "...")
            yield f"| `{usage}` | {' '.join(meaning.split())} |"


def cookbook_examples() -> str:
    text = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
    pairs = re.findall(r"(?ms)^### ([^\n]+)\n.*?```sql\n(.*?)\n```", text)
    return json.dumps([{"question": question, "sql": sql} for question, sql in pairs], indent=1) + "\n"


def with_real_output(page: Path, built: Path) -> str:
    """The page, after running its `console` examples in order on a copy of the default build."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "LETTERBASE_DB": str(shutil.copy(built, folder)),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "COLUMNS": "108",
            "TERM": "xterm",
        }

        def refreshed(block: re.Match[str]) -> str:
            typed = re.findall(r"(?m)^\$ (.*)", block[1])
            return (
                "```console\n"
                + "".join(f"$ {line}\n{_on_terminal(line, folder, environment)}" for line in typed)
                + "```"
            )

        return re.sub(r"(?s)```console\n(.*?)```", refreshed, page.read_text(encoding="utf-8"))


def _on_terminal(command: str, folder: str, environment: dict[str, str]) -> str:
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        ["bash", "-c", command], cwd=folder, env=environment, stdout=theirs, stderr=subprocess.PIPE
    ) as process:
        os.close(theirs)
        screen = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(ours, 65536):
                screen += chunk
        errors = process.communicate()[1]
    os.close(ours)
    if process.returncode:
        raise SystemExit(f"{command}\n{errors.decode()}")
    return "".join(line.rstrip() + "\n" for line in screen.decode().splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", type=Path, metavar="BUILT", help="only compare, using this default build")
    checked = parser.parse_args().check
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "letterbase.duckdb")
        if checked:
            shutil.copy(checked, built)
        else:
            builders.build(built)
        wanted = {
            page: with_real_output(page, built) for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        }
        with KnowledgeBase(built) as kb:
            wanted[ROOT / "docs" / "schema.md"] = "\n".join(schema_page(kb)) + "\n"
            wanted[ROOT / "docs" / "cli.md"] = "\n".join(cli_page(kb)) + "\n"
    wanted[ROOT / "server" / "static" / "cookbook.json"] = cookbook_examples()
    for path, text in wanted.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            if checked:
                raise SystemExit(f"{path.relative_to(ROOT)} is out of date. Run `make docs`.")
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
