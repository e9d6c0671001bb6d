"""Declaring options once, as the fields of a dataclass, for Python, the command line and HTTP alike.

    @dataclass
    class Wanted:
        length: Annotated[int | None, About("Exactly N letters.", "N", least=1)] = None

`takes` makes them a method's keywords, `cli.options.spread` a command's flags, and
`server.parameters.model_of` a route's parameters.
"""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_args

# The names that the command line and URLs use where Python's differ.
SHORT_NAMES = {"with_words": "with", "without_words": "without"}

P = ParamSpec("P")
SelfT = TypeVar("SelfT")
OptionsT = TypeVar("OptionsT")
ResultT = TypeVar("ResultT")


class About(NamedTuple):
    """What an option means. If it `joins`, a command takes it several times and joins the texts."""

    help: str
    metavar: str | None = None
    least: int | None = None
    joins: bool = False


class Declared(NamedTuple):
    """One option. `more` is whatever its annotation holds after its `About`."""

    name: str
    type: Any
    default: Any
    about: About
    more: tuple[Any, ...]

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def is_required(self) -> bool:
        return self.default is MISSING


@cache
def options_of(declaration: Any) -> tuple[Declared, ...]:
    """The fields that have an `About`. Any others are for Python alone."""
    found = []
    for field in fields(declaration):
        match get_args(field.type):
            case kind, About() as about, *more:
                found.append(Declared(field.name, kind, field.default, about, tuple(more)))
    return tuple(found)


def values_of(options: object, declaration: type) -> dict[str, Any]:
    """Those of some options that `declaration` declares, as keywords."""
    return {each.name: getattr(options, each.name) for each in options_of(declaration)}


def takes(
    declaration: Callable[P, OptionsT],
) -> Callable[[Callable[[SelfT, OptionsT], ResultT]], Callable[Concatenate[SelfT, P], ResultT]]:
    """Let a method that is given a `declaration` be called with that one's arguments."""

    def decorate(method: Callable[[SelfT, OptionsT], ResultT]) -> Callable[Concatenate[SelfT, P], ResultT]:
        @wraps(method)
        def call(self: SelfT, /, *arguments: P.args, **keywords: P.kwargs) -> ResultT:
            return method(self, declaration(*arguments, **keywords))

        own = inspect.signature(method)
        parameters = [own.parameters["self"], *inspect.signature(declaration).parameters.values()]
        vars(call)["__signature__"] = own.replace(parameters=parameters)
        return call

    return decorate
