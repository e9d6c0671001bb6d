"""Write tests/fixtures/interface-VERSION.json: the public interface, as data. Run it when releasing."""

import json
import shlex
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import interface_shapes as shapes
import typer
from interface_questions import COMMANDS, COMMANDS_FOR_COLUMNS, POSTED, QUERIES, ROUTES, WORDS
from records import FIXTURES, Facts, answers, counted, printed, write_record
from starlette.testclient import TestClient

from letterbase.builders import build
from letterbase.cli.main import Exit, program
from letterbase.query import KnowledgeBase
from letterbase.server.app import create_app
from letterbase.server.settings import Settings


def describe(path: Path) -> Facts:
    """The interface, and its answers from the default build at `path`."""
    app = create_app(Settings(str(path), allow_sql=True))
    with KnowledgeBase(path) as kb, TestClient(app, "http://localhost") as client:
        facts = {
            "commands": dict(shapes.commands(typer.main.get_command(program()), "letterbase")),
            "columns": _columns(path),
            "exit codes": {code.name: code.value for code in Exit},
            "python": shapes.python(kb),
            "routes": dict(shapes.routes(client.get("/openapi.json").json())),
            "sql": shapes.schema(kb),
            "answers": {
                **answers(kb, [*QUERIES, *COMMANDS]),
                **{route: _answered(client.get(f"/api/{route}")) for route in ROUTES},
                **{
                    f"POST {route}": _answered(client.post(f"/api/{route}", json=body))
                    for route, body in POSTED.items()
                },
            },
        }
    plain: Facts = json.loads(json.dumps(facts))
    return plain


def _columns(built: Path) -> Facts:
    with tempfile.TemporaryDirectory() as folder:
        new = Path(folder, "new.duckdb")
        asked = {"build": built} | dict.fromkeys(COMMANDS_FOR_COLUMNS, new)
        return {
            command: list(printed(command.format(folder=shlex.quote(folder)), path, WORDS)[0])
            for command, path in asked.items()
        }


def _answered(response: Any) -> Facts:
    body = response.json()
    return {
        "status": response.status_code,
        "truncated": body.get("truncated"),
        "fields": dict.fromkeys(body, True),
        **counted(body.get("rows", ())),
    }


def main() -> None:
    project = tomllib.loads((FIXTURES.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    with tempfile.TemporaryDirectory() as folder:
        build(built := Path(folder, "letterbase.duckdb"))
        write_record(FIXTURES / f"interface-{project['version']}.json", describe(built))


if __name__ == "__main__":
    main()
