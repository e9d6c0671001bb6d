"""Describe the public interface of the installed letterbase as data. Run it when releasing:

    python scripts/record_interface.py > tests/fixtures/interface-VERSION.json

A later release must extend each record: an object may gain keys, and a list may grow at its end.
"""

import dataclasses
import importlib
import inspect
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import typer
from fastapi.testclient import TestClient

from letterbase.builders import build
from letterbase.cli.main import Exit, program
from letterbase.query import KnowledgeBase
from letterbase.server.app import create_app
from letterbase.server.settings import Settings

Facts = dict[str, Any]

PACKAGES = ("letterbase.query", "letterbase.builders")
OTHER_NAMES = ("letterbase.query.sets.SetFilter", "letterbase.query.blind.PositionError")
SUBJECTS = ("blind", "words", "sets", "ciphers", "catalog")

# What a name means is pinned by answers. Orders and scores that may improve are left out of these.
TWENTY = "_,_,_,_,_,_,312,_,_,_,_,_,_,_,_,_,_,_,_,_"
QUERIES = (
    "FROM blind_rank('___ux', 'e')",
    f"FROM blind_rank('{TWENTY}', 700, game := 'twenty') LIMIT 3",
    "FROM blind_best('abu__', 'x')",
    "FROM blind_best('z_a__', 'm')",
    "FROM blind_odds('_e___', game := 'letters')",
    "FROM blind_review('e:2 t:5 a:3')",
    "FROM blind_first_moves() LIMIT 2",
    "FROM blind_opening_slots('a-e,f-j,k-p,q-u,v-z') LIMIT 2 OFFSET 4",
    "FROM blind_opening_odds('a-e,f-j,k-p,q-u,v-z')",
    "FROM blind_survival",
    "FROM blind_games WHERE game IN ('letters', 'twenty') ORDER BY game",
    "FROM blind_strategies WHERE game = 'letters' ORDER BY strategy",
    "SELECT count(*) AS n, sum(wins) AS wins FROM blind_moves",
    "SELECT count(*) AS n, sum(wins) AS wins FROM blind_states",
    "SELECT count(*) AS n, sum(wins) AS wins FROM blind_gaps WHERE game = 'letters'",
    "SELECT lexicon, shape, count(*) AS n FROM word_sets GROUP BY ALL ORDER BY ALL",
    "FROM word_set_shapes ORDER BY lexicon",
    "FROM five_word_sets WHERE lexicon = 'english' ORDER BY ALL",
    "FROM words WHERE word = 'three' ORDER BY lexicon",
    "SELECT count(*) AS n FROM vocabulary",
    "SELECT rank, plaintext, exhaustive FROM cipher_answers ORDER BY rank",
    "SELECT fold_text('ΟΔΟΣ') AS a, letter_mask('Three') AS b, mask_letters(7) AS c",
    "SELECT word_pattern('Three') AS a, alphagram('Three') AS b, blanks_needed('three', 'the') AS c",
)
COMMANDS = (
    "blind rank ___ux e",
    "blind odds --game twenty",
    "blind review e:2 t:5",
    "blind compare --opening a-m,_,_,_,n-z",
    "words --subanagram qzite? --min-length 5 --has e --lacks s --limit 3",
    "words --wildcard f???d --no-repeats --disjoint-from ease --min-zipf 4",
    "sets count --shape 3x7 --without-letters q --merge-anagrams",
    "sets list --with gymps",
    "cipher show slot-machine --rows --limit 2",
    "cipher hint --text '1 2 3 3 2 1' --kind rows --given 1=r --given 2=e",
)
ROUTES = (
    "blind/best?board=abu__&draw=x",
    "blind/openings?limit=2&offset=3",
    "words?anagram=listen&limit=3",
    "words?pattern=ABCBA&regex=^r&not_in_lexicon=english&lexicon=english-huge&limit=2",
    "sets/count?lexicon=english-huge&without=waltz",
    "sql?q=SELECT $n %2B 1 AS n&n=1",
    "blind/rank?board=__&draw=e",
    "blind/odds?game=chess",
    "words?lenght=5",
)


def describe(path: Path) -> Facts:
    """The interface, and its answers from the default build at `path`."""
    with KnowledgeBase(path) as kb, TestClient(create_app(Settings(str(path))), "http://localhost") as client:
        facts = {
            "commands": dict(_commands(typer.main.get_command(program()), "letterbase")),
            "exit codes": {code.name: code.value for code in Exit},
            "python": _python(kb),
            "routes": dict(_routes(client.get("/openapi.json").json())),
            "sql": _schema(kb),
            "answers": {
                **{query: _counted(map(dict, kb.sql(query))) for query in QUERIES},
                **{command: _counted(_printed(command, path)) for command in COMMANDS},
                **{route: _answered(client.get(f"/api/{route}")) for route in ROUTES},
            },
        }
    # Through JSON, with the last digits of each double dropped, since those follow the order of a sum.
    plain: Facts = json.loads(json.dumps(facts), parse_float=lambda text: float(f"{float(text):.12g}"))
    return plain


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


def _commands(command: Any, name: str) -> Iterator[tuple[str, Facts]]:
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    options = [parameter for parameter in command.params if parameter not in arguments]
    yield (
        name,
        {
            "arguments": list(map(_command_parameter, arguments)),
            "options": {
                flag: _command_parameter(option)
                for option in options
                for flag in (*option.opts, *option.secondary_opts)
            },
            "required": " ".join(parameter.opts[0] for parameter in command.params if parameter.required),
        },
    )
    for child_name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{name} {child_name}")


def _command_parameter(parameter: Any) -> Facts:
    kind = parameter.type_descriptor.annotation
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    return {
        "type": "a choice" if choices else str(kind),
        "choices": dict.fromkeys(choices, True),
        "default": parameter.default,
    }


def _python(kb: KnowledgeBase) -> Facts:
    names = [f"{package}.{name}" for package in PACKAGES for name in importlib.import_module(package).__all__]
    public = {
        name: getattr(importlib.import_module(module), attribute)
        for name in [*names, *OTHER_NAMES]
        for module, _, attribute in [name.rpartition(".")]
    }
    public |= {f"kb.{subject}": type(getattr(kb, subject)) for subject in SUBJECTS}
    rows: Facts = {}
    facts = {name: (_class if inspect.isclass(item) else _call)(item, rows) for name, item in public.items()}
    for subject in SUBJECTS:
        del facts[f"kb.{subject}"]["constructor"], facts[f"kb.{subject}"]["is a"]
    return {"names": facts, "rows": rows}


def _class(kind: type, rows: Facts) -> Facts:
    _note_rows(kind, rows)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("letterbase.")]
    members = {name: member for base in ours for name, member in vars(base).items() if name[0] != "_"}
    constructor = vars(kind).get("__init__")
    return {
        "is a": {base.__name__: True for base in kind.__mro__[1:]},
        "constructor": _call(constructor, rows) if constructor else {},
        "members": {
            name: _call(member, rows) if inspect.isfunction(member) else {}
            for name, member in members.items()
        },
    }


def _call(function: Callable[..., Any], rows: Facts) -> Facts:
    parameters = [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    _note_rows(function.__annotations__.get("return"), rows)
    return {
        "positional": [each.name for each in parameters if each.kind != each.KEYWORD_ONLY],
        "required": " ".join(each.name for each in parameters if each.default is each.empty),
        "defaults": {
            each.name: "a function" if callable(each.default) else repr(each.default)
            for each in parameters
            if each.default is not each.empty
        },
    }


def _note_rows(annotation: Any, rows: Facts) -> None:
    """Add the fields of each dataclass that `annotation` mentions, and of those inside them."""
    for inner in get_args(annotation):
        _note_rows(inner, rows)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        types = get_type_hints(annotation)
        rows[annotation.__name__] = [field.name for field in dataclasses.fields(annotation)]
        for kind in types.values():
            _note_rows(kind, rows)


def _routes(document: Facts) -> Iterator[tuple[str, Facts]]:
    def resolved(schema: Facts) -> Facts:
        name = schema.get("$ref", "").rpartition("/")[2]
        found: Facts = document["components"]["schemas"].get(name, schema)
        return found

    def properties(schema: Facts) -> Facts:
        schema = resolved(resolved(schema).get("items", schema))
        return {name: properties(inner) for name, inner in schema.get("properties", {}).items()}

    def accepted(schema: Facts) -> Facts:
        kinds = dict.fromkeys(re.findall(r"'type': '(\w+)'", str(schema)), True)
        return {"types": kinds, "default": schema.get("default")}

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            body = resolved(body.get("schema", {}))
            parameters = operation.get("parameters", ())
            required = [each["name"] for each in parameters if each["required"]] + body.get("required", [])
            answer = operation["responses"]["200"].get("content", {}).get("application/json", {})
            yield (
                f"{method.upper()} {path}",
                {
                    "operation": operation["operationId"],
                    "parameters": {each["name"]: accepted(each["schema"]) for each in parameters},
                    "body": {name: accepted(schema) for name, schema in body.get("properties", {}).items()},
                    "required": " ".join(sorted(required)),
                    "answer": properties(answer.get("schema", {})),
                },
            )


def _schema(kb: KnowledgeBase) -> Facts:
    facts: Facts = {
        row.name: {"is": "a macro" if "macro" in row.kind else "a relation", "parameters": row.parameters}
        for row in kb.catalog.definitions()
    }
    for column in kb.catalog.columns():
        facts[column.relation].setdefault("columns", []).append(f"{column.name} {column.type}")
    return facts


def _printed(command: str, path: Path) -> Any:
    arguments = [*shlex.split(command), "--db", str(path), "--format", "json"]
    return json.loads(subprocess.check_output([sys.executable, "-m", "letterbase.cli", *arguments]))


def _answered(response: Any) -> Facts:
    body = response.json()
    return {
        "status": response.status_code,
        "truncated": body.get("truncated"),
        **_counted(body.get("rows", ())),
    }


def _counted(rows: Iterable[Facts]) -> Facts:
    """Rows may gain columns, but neither they nor a list inside one may grow."""
    fixed = [
        {name: str(value) if isinstance(value, list | dict) else value for name, value in row.items()}
        for row in rows
    ]
    return {"count": len(fixed), "rows": fixed, "columns": list(fixed[0]) if fixed else []}


def _lines(facts: Any, depth: int) -> str:
    """JSON with a line for each entry down to `depth`, so that a diff shows which one changed."""
    if not depth or not isinstance(facts, dict):
        return json.dumps(facts, ensure_ascii=False)
    entries = (
        f"{json.dumps(key)}: {_lines(value, depth - 1 + (key == 'python'))}" for key, value in facts.items()
    )
    return "{\n" + ",\n".join(entries) + "\n}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(built := Path(folder, "letterbase.duckdb"))
        print(_lines(describe(built), 2))
