"""Declaring a question once. Its method on `kb`, its command, its route and its docs all come from that.

    @question("blind odds", from_memory=True)
    def odds(file: Snapshot, board: Board = None, game: GameName = None) -> Odds:
        '''The chance that best play wins from a board.'''

A module of declarations imports neither duckdb nor numpy, so that help is quick.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from importlib import import_module
from itertools import takewhile
from operator import call
from types import UnionType
from typing import (
    Any,
    Concatenate,
    Literal,
    ParamSpec,
    Protocol,
    TypedDict,
    TypeVar,
    Unpack,
    get_args,
    get_origin,
    is_typeddict,
)

from letterbase.db.errors import INSTALL_ALL, InputError, MissingPackageError, NotBuiltError, needing_packages
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.answers import Rows, Stream, Table
from letterbase.query.options import BAD_ARGUMENT, Option, options_of, parameters_of
from letterbase.query.snapshot import Snapshot

SUBJECTS = ("blind", "lexicons", "sets", "ciphers", "wordle", "file")

QueueName = Literal["lookup", "batch", "search", "sql", "whole sql"]
P = ParamSpec("P")
AnswerT = TypeVar("AnswerT")


class Reader(Protocol):
    """What a question can be asked of: a knowledge base, one of its subjects, or a snapshot."""

    def _snapshot(self) -> Snapshot: ...


class Subject:
    """Its subclasses list their questions, which makes them methods of `kb.blind` and the like."""

    def __init__(self, kb: Reader) -> None:
        self._snapshot = kb._snapshot


class Choices(TypedDict, total=False):
    """What a declaration may say beside its command."""

    # The arguments of the command's example.
    example: str
    # Of the questions that share a command, this one is asked if the flag of this name is given.
    switch: str
    # The columns that a table for people leaves out.
    hidden: tuple[str, ...]
    # What a command with no rows says at its end, with its arguments in braces.
    done: str
    # The rows of an answer that is neither rows nor a row, from it and its arguments.
    rows: Callable[[Any, Mapping[str, Any]], Table[Any]]
    # The path under /api, by default the command's words, and its methods, by default GET.
    route: str
    methods: tuple[str, ...]
    # The answer's attributes that a route sends beside its rows, and their types.
    also: Mapping[str, Any]
    # Where a request waits. Lookups run in threads, and work whose cost the caller decides in processes.
    queue: QueueName
    # Whether a small request is first tried at once, without SQL.
    from_memory: bool


@dataclass
class Declaration:
    """A question, a write or a hand-written command. `checked` is its `function` as others call it."""

    role: Literal["question", "write", "command"]
    function: Callable[..., Any]
    command: str | None
    choices: Choices
    checked: Callable[..., Any]

    @cached_property
    def options(self) -> dict[str, Option]:
        return options_of(self.function)

    @cached_property
    def summary(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[0].split())

    @property
    def subject(self) -> str:
        return self.function.__module__.split(".")[-2]

    @property
    def route(self) -> str:
        return self.choices.get("route") or (self.command or "").replace(" ", "/")

    @property
    def methods(self) -> tuple[str, ...]:
        return self.choices.get("methods", ("GET",)) if self.route and self.role == "question" else ()

    @property
    def also(self) -> Mapping[str, Any]:
        return self.choices.get("also", {})

    @cached_property
    def row_types(self) -> tuple[Any, ...]:
        """The types of row that it may give, if it gives any."""
        hint = self.choices.get("rows", self.function).__annotations__["return"]
        container: Any = get_origin(hint)
        if container in (Rows, Stream):
            [hint] = get_args(hint)
        return tuple(each for each in (get_args(hint) if isinstance(hint, UnionType) else [hint]) if each)

    def as_table(self, answer: Any, arguments: Mapping[str, Any]) -> Table[Any]:
        if "rows" in self.choices:
            return self.choices["rows"](answer, arguments)
        if isinstance(answer, Table):
            return answer
        return Rows(type(answer), [answer], getattr(answer, "notes", ()))


def question(
    command: str | None = None, **choices: Unpack[Choices]
) -> Callable[[Callable[Concatenate[Snapshot, P], AnswerT]], Callable[Concatenate[Reader, P], AnswerT]]:
    """Declare a function that reads. With neither a `command` nor a `route` it is for Python alone.

    It is given one version of the file, so that a refresh cannot come between its queries.
    """

    def declare(function: Callable[..., AnswerT]) -> Callable[..., AnswerT]:
        checker = _Checker(function, supplied=1)
        text_arguments, text_keywords = checker.text_arguments, checker.text_keywords

        def ask(kb: Reader, *arguments: Any, **keywords: Any) -> AnswerT:
            file = kb._snapshot()
            # Most lookups give only texts, and calling a check for each would slow them down.
            if len(arguments) > text_arguments:
                arguments = checker.arguments(arguments)
            else:
                for value in arguments:
                    if type(value) is not str:
                        arguments = checker.arguments(arguments)
                        break
            try:
                if not keywords:
                    return function(file, *arguments)
                for name in keywords:
                    if type(keywords[name]) is not str or name not in text_keywords:
                        arguments, keywords = checker.keywords(arguments, keywords)
                        break
                return function(file, *arguments, **keywords)
            except NotBuiltError as error:
                raise file.with_advice_to_refresh(error) from None
            except ModuleNotFoundError as error:
                raise MissingPackageError.of(error, "This question", INSTALL_ALL) from error

        return _declared(Declaration("question", function, command, choices, ask))

    return declare


def write(command: str, **choices: Unpack[Choices]) -> Callable[[Callable[P, AnswerT]], Callable[P, AnswerT]]:
    """Declare a function of `builders`. Its command gives it `path` and `progress`. It has no route."""

    def declare(function: Callable[..., AnswerT]) -> Callable[..., AnswerT]:
        checker = _Checker(function, supplied=0)

        def run(*arguments: Any, **keywords: Any) -> AnswerT:
            arguments, keywords = checker.keywords(checker.arguments(arguments), keywords)
            with needing_packages("Writing", INSTALL_ALL):
                return function(*arguments, **keywords)

        return _declared(Declaration("write", function, command, choices, run))

    return declare


def declaration_of(function: Callable[..., Any]) -> Declaration:
    declaration: Declaration = vars(function)["declaration"]
    return declaration


def declared_in(module: str) -> list[Declaration]:
    """The declarations of a module such as `query.sets.questions`, in their order."""
    name = f"letterbase.{module}"
    members = vars(import_module(name)).values()
    return [each.declaration for each in members if hasattr(each, "declaration") and each.__module__ == name]


def all_questions() -> list[Declaration]:
    return [each for subject in SUBJECTS for each in declared_in(f"query.{subject}.questions")]


def unknown_option(name: str, known: Any) -> InputError:
    return InputError(f"{quoted(name)} is not one of the options: {', '.join(known)}.", code=BAD_ARGUMENT)


def _declared(declaration: Declaration) -> Callable[..., Any]:
    checked = wraps(declaration.function)(declaration.checked)
    parameters = list(parameters_of(declaration.function))
    if declaration.role == "question":
        parameters[0] = parameters[0].replace(name="kb", annotation=Reader)
    signature = inspect.signature(declaration.function).replace(parameters=parameters)
    vars(checked).update(declaration=declaration, __signature__=signature)
    return checked


class _Checker:
    """Checks the arguments of a function, but for its first `supplied` ones."""

    def __init__(self, function: Callable[..., Any], supplied: int) -> None:
        parameters, options = parameters_of(function)[supplied:], options_of(function)
        self._function = function.__name__
        self._readers = {
            each.name: options[each.name].read if each.name in options else _as_given for each in parameters
        }
        self._positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
        self._positional_readers = [self._readers[name] for name in self._positional]
        # A parameter whose type is a TypedDict, such as `narrow`, brings several keywords at once.
        self._bundles = [
            each.name for each in parameters if any(map(is_typeddict, get_args(each.annotation)))
        ]
        self._described = {name: each for each in options.values() for name in each.described_in}
        # Where any text will do: these keywords, and so many of the first arguments.
        self.text_keywords = {name for name, each in options.items() if each.takes_any_text} - set(
            self._described
        )
        self.text_arguments = len(list(takewhile(self.text_keywords.__contains__, self._positional)))

    def arguments(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(given) > len(self._positional):
            spare = quoted(str(given[len(self._positional)]))
            problem = f"{self._function} has no place for {spare}. Give it as a keyword."
            raise InputError(problem, code=BAD_ARGUMENT)
        return tuple(map(call, self._positional_readers, given))

    def keywords(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The `arguments` are checked already. They become keywords too if the keywords describe one."""
        for name in self._bundles:
            if not isinstance(bundle := keywords.pop(name, None) or {}, Mapping):
                problem = f"{option(name)} takes a mapping of keywords."
                raise InputError(problem, field=name, code=BAD_ARGUMENT)
            keywords = {**bundle, **keywords}
        described = None
        for name, value in keywords.items():
            if name in self._described:
                described = self._described[name]
            elif name in self._readers:
                keywords[name] = self._readers[name](value)
            else:
                raise unknown_option(name, self._readers)
        if described is None:
            return arguments, keywords
        keywords.update(zip(self._positional, arguments, strict=False))
        described.gather(keywords)
        return (), keywords


def _as_given(value: Any) -> Any:
    return value
