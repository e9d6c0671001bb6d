"""The shape of each public interface, as data: names, parameters, defaults, columns and fields."""

import dataclasses
import importlib
import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin, get_type_hints

from interface_questions import MACRO_CALLS
from records import Facts

from letterbase.query import KnowledgeBase, SetFilter

PACKAGES = ("letterbase.query", "letterbase.builders")
OTHER_NAMES = ("letterbase.query.sets.SetFilter", "letterbase.query.blind.PositionError")
SUBJECTS = ("blind", "words", "sets", "ciphers", "catalog")


def commands(command: Any, name: str) -> Iterator[tuple[str, Facts]]:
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
        yield from commands(child, f"{name} {child_name}")


def _command_parameter(parameter: Any) -> Facts:
    kind = parameter.type_descriptor.annotation
    return {
        "type": "a choice" if get_origin(kind) is Literal else str(kind),
        "choices": _choices(kind),
        "default": parameter.default,
    }


def python(kb: KnowledgeBase) -> Facts:
    names = [f"{package}.{name}" for package in PACKAGES for name in importlib.import_module(package).__all__]
    public = {
        name: getattr(importlib.import_module(module), attribute)
        for name in [*names, *OTHER_NAMES]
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
    if dataclasses.is_dataclass(kind) and kind is not SetFilter:
        # A row promises only its fields, which are among the rows.
        members = {}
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
        "choices": {each.name: found for each in parameters if (found := _choices(each.annotation))},
    }


def _choices(annotation: Any) -> Facts:
    if get_origin(annotation) is Literal:
        return dict.fromkeys(get_args(annotation), True)
    return {choice: True for inner in get_args(annotation) for choice in _choices(inner)}


def _note_rows(annotation: Any, rows: Facts) -> None:
    """Add the fields of each dataclass that `annotation` mentions, and of those inside them."""
    for inner in get_args(annotation):
        _note_rows(inner, rows)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        types = get_type_hints(annotation)
        rows[annotation.__name__] = [field.name for field in dataclasses.fields(annotation)]
        for kind in types.values():
            _note_rows(kind, rows)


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
            "types": {form["type"]: True for form in forms(schema) if "type" in form},
            "choices": {choice: True for form in forms(schema) for choice in form.get("enum", ())},
            "fields": {name: typed(inner) for name, inner in fields(schema).items()},
        }
        return {name: fact for name, fact in facts.items() if fact}

    def accepted(schema: Facts) -> Facts:
        # Release 0.1.0 also recorded the types inside a mapping.
        kinds = dict.fromkeys(re.findall(r"'type': '(\w+)'", str(schema)), True)
        return typed(schema) | {"types": kinds, "default": schema.get("default")}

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
