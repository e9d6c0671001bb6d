"""The shape of each public interface, as data: names, parameters, defaults, columns and fields."""

import dataclasses
import importlib
import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin

from interface_questions import MACRO_CALLS
from records import Facts

from letterbase.cli.commands import options_of_command
from letterbase.query import KnowledgeBase
from letterbase.query.declarations import declaration_of
from letterbase.query.options import Option

PACKAGES = ("letterbase.query", "letterbase.builders")
_TAKEN = {"integer": int, "number": float, "boolean": bool}
SUBJECTS = ("blind", "words", "sets", "ciphers", "wordle", "catalog")


def commands(command: Any, name: str) -> Iterator[tuple[str, Facts]]:
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    options = [parameter for parameter in command.params if parameter not in arguments]
    declarations = getattr(command.callback, "declarations", None)
    declared = options_of_command(declarations) if declarations else {}
    yield (
        name,
        {
            "arguments": [_command_parameter(declared.get(each.name)) for each in arguments],
            "options": {
                flag: _command_parameter(declared.get(option.name))
                for option in options
                for flag in (*option.opts, *option.secondary_opts)
            },
            "required": " ".join(parameter.opts[0] for parameter in command.params if parameter.required),
        },
    )
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


def _command_parameter(option: Option | None) -> Facts:
    """Typer's own flags, and those before a command, have no declaration."""
    if option is None:
        return {}
    kind = option.kind
    taken = _TAKEN.get(str(kind.schema["type"]), str)
    return {
        "type": "list[str]" if kind.is_repeatable else "a choice" if "enum" in kind.schema else str(taken),
        "choices": dict.fromkeys(kind.schema.get("enum", ()), True),
        "default": option.shown_default or None,
    }


def python(kb: KnowledgeBase) -> Facts:
    names = [f"{package}.{name}" for package in PACKAGES for name in importlib.import_module(package).__all__]
    public = {
        name: getattr(importlib.import_module(module), attribute)
        for name in names
        for module, _, attribute in [name.rpartition(".")]
    }
    public |= {f"kb.{subject}": type(getattr(kb, subject)) for subject in SUBJECTS}
    rows: Facts = {}
    facts = {name: (_class if inspect.isclass(item) else _call)(item, rows) for name, item in public.items()}
    facts["letterbase.query.KnowledgeBase"]["members"] |= {name: {} for name in vars(kb) if name[0] != "_"}
    for subject in SUBJECTS:
        del facts[f"kb.{subject}"]["constructor"], facts[f"kb.{subject}"]["is a"]
    return {"names": facts, "rows": rows}


def _class(kind: type, rows: Facts) -> Facts:
    _note_rows(kind, rows)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("letterbase.")]
    members = {name: member for base in ours for name, member in vars(base).items() if name[0] != "_"}
    if dataclasses.is_dataclass(kind):
        # A row promises only its fields, which are among the rows.
        members = {}
    constructor = vars(kind).get("__init__")
    return {
        "is a": {base.__name__: True for base in kind.__mro__[1:]},
        "constructor": _call(constructor, rows) if constructor else {},
        "members": {
            name: _call(member, rows, is_method=True) if inspect.isfunction(member) else {}
            for name, member in members.items()
        },
    }


def _call(function: Callable[..., Any], rows: Facts, is_method: bool = False) -> Facts:
    parameters = [
        parameter.replace(name="self") if is_method and parameter.name == "kb" else parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    _note_rows(function.__annotations__.get("return"), rows)
    options = declaration_of(function).options if hasattr(function, "declaration") else {}
    return {
        "positional": [each.name for each in parameters if each.kind != each.KEYWORD_ONLY],
        "required": " ".join(each.name for each in parameters if each.default is each.empty),
        "defaults": {
            each.name: _default(options[each.name].shown_default if each.name in options else each.default)
            for each in parameters
            if each.default is not each.empty
        },
        "choices": {each.name: found for each in parameters if (found := _choices(each.annotation))},
    }


def _default(value: Any) -> str:
    """An option that is off unless given is the same whether that is None, false or empty."""
    return "a function" if callable(value) else repr(value or None)


def _choices(annotation: Any) -> Facts:
    if get_origin(annotation) is Literal:
        return dict.fromkeys(get_args(annotation), True)
    return {choice: True for inner in get_args(annotation) for choice in _choices(inner)}


def _note_rows(annotation: Any, rows: Facts) -> None:
    """Add the fields of each dataclass that `annotation` mentions, and of those inside them."""
    for inner in get_args(annotation):
        _note_rows(inner, rows)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        rows[annotation.__name__] = [field.name for field in dataclasses.fields(annotation)]
        for field in dataclasses.fields(annotation):
            _note_rows(field.type, rows)


def routes(document: Facts) -> Iterator[tuple[str, Facts]]:
    def resolved(schema: Facts) -> Facts:
        name = schema.get("$ref", "").rpartition("/")[2]
        found: Facts = document["components"]["schemas"].get(name, schema)
        return found

    def forms(schema: Facts) -> list[Facts]:
        """The schema, its alternatives, and the items of any list among them."""
        schema = resolved(schema)
        inner = [*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())]
        return [schema, *(form for each in inner for form in forms(each))]

    def fields(schema: Facts) -> Facts:
        return {name: inner for form in forms(schema) for name, inner in form.get("properties", {}).items()}

    def names(schema: Facts) -> Facts:
        return {name: names(inner) for name, inner in fields(schema).items()}

    def typed(schema: Facts) -> Facts:
        facts = {
            "types": {kind: True for form in forms(schema) for kind in _types(form)},
            "choices": {choice: True for form in forms(schema) for choice in form.get("enum", ())},
            "fields": {name: typed(inner) for name, inner in fields(schema).items()},
        }
        return {name: fact for name, fact in facts.items() if fact}

    def accepted(schema: Facts) -> Facts:
        return typed(schema) | {"default": schema.get("default") or None}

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
                    "answer": names(answer.get("schema", {})),
                    "answer's types": typed(answer.get("schema", {})),
                },
            )


def _types(schema: Facts) -> list[str]:
    types: str | list[str] = schema.get("type", [])
    return [types] if isinstance(types, str) else types


def schema(kb: KnowledgeBase) -> Facts:
    facts: Facts = {
        row.name: {"is": "a macro" if "macro" in row.kind else "a relation", "parameters": row.parameters}
        for row in kb.catalog.definitions()
    }
    for column in kb.catalog.columns():
        facts[column.relation].setdefault("columns", []).append(f"{column.name} {column.type}")
    for call in MACRO_CALLS:
        described = kb.sql(f"DESCRIBE {call}")
        facts[re.findall(r"(\w+)\(", call)[0]]["columns"] = [
            f"{name} {kind}" if call.startswith("FROM") else kind for name, kind, *_ in described
        ]
    return facts
