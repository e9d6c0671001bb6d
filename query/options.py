"""Options: declared in a signature, and read alike from Python, a command line, a URL and JSON.

>>> def find(length: Annotated[int, Option("Exactly N letters.", "N", least=1)] = 5): ...
>>> length = options_of(find)["length"]
>>> length.read(7), length.read_texts(["7"]), length.read(None)
(7, 7, 5)
>>> length.read(0)
Traceback (most recent call last):
letterbase.db.errors.InputError: `length=` takes a whole number from 1, not '0'.
"""

import inspect
import math
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, fields, replace
from datetime import date
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, Unpack, get_args, get_origin

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted

REQUIRED = inspect.Parameter.empty
BAD_ARGUMENT = "bad_argument"

# More than any count or place, and little enough that DuckDB can add two of them.
_LARGEST = 2**60
_TRUTHS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(("false", "0", "no", "off"), False)


class Kind(NamedTuple):
    """What an option takes. `take` checks a value from Python or JSON, and `parse` makes one of a text.

    Both raise `TypeError`, `ValueError` or `KeyError` for a wrong one. `schema` is its JSON Schema.
    """

    noun: str
    schema: Mapping[str, Any]
    take: Callable[[Any], Any]
    parse: Callable[[str], Any] = str
    is_repeatable: bool = False


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return str(value)


def as_whole_number(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, bool):
        raise TypeError
    return int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)


def as_text_or_number(value: Any) -> str:
    return str(value if type(value) in (int, date) or isinstance(value, str) else as_whole_number(value))


def as_texts(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        raise TypeError
    return [value] if isinstance(value, str) else list(map(as_text, value))


def _as_number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise TypeError
    return float(value)


def _as_truth(value: Any) -> bool:
    return {True: True, False: False}[value]


def _as_seed(value: Any) -> int:
    """A number stands for itself, so that a stored seed can be given again."""
    import hashlib

    text = as_text_or_number(value)
    if text.isdecimal() and len(text) <= 18:
        return int(text)
    return int(hashlib.sha256(text.encode()).hexdigest()[:13], 16)


def choice(*choices: str) -> Kind:
    noun = " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))
    return Kind(noun, {"type": "string", "enum": list(choices)}, {each: each for each in choices}.__getitem__)


_STRING = {"type": "string"}
TEXT = Kind("a text", _STRING, as_text)
TEXT_OR_NUMBER = Kind("a text or a whole number", {"type": ["string", "integer"]}, as_text_or_number)
TEXTS = Kind("a text or several", {"type": ["array", "string"], "items": _STRING}, as_texts, str, True)
WHOLE_NUMBER = Kind("a whole number", {"type": "integer"}, as_whole_number, int)
NUMBER = Kind("a number", {"type": "number"}, _as_number, float)
TRUTH = Kind("true or false", {"type": "boolean"}, _as_truth, lambda text: _TRUTHS[text.lower()])
# The same, where leaving it out is neither. Its flag has a twin that starts with `no`.
TRUTH_OR_NONE = Kind(*TRUTH)
PATH = Kind("a path", _STRING, os.fspath)
SEED = TEXT_OR_NUMBER._replace(take=_as_seed)

_KINDS: dict[frozenset[Any], Kind] = {
    frozenset([str]): TEXT,
    frozenset([str, int]): TEXT_OR_NUMBER,
    frozenset([str, Iterable[str]]): TEXTS,
    frozenset([str, os.PathLike[str]]): PATH,
    frozenset([int]): WHOLE_NUMBER,
    frozenset([float]): NUMBER,
    frozenset([bool]): TRUTH,
}


@dataclass(slots=True)
class Option:
    """What a parameter means and takes. It goes in its annotation: `Annotated[int, Option(...)]`.

    `least` and `most` bound a number, and `most` the length of a text. `label` names its field on the page.
    `usual` is what `None` stands for, and `rule` is for the subject's own use, such as a filter's condition.
    """

    help: str
    metavar: str = ""
    _: KW_ONLY
    label: str = ""
    least: float | None = None
    most: float | None = None
    usual: Any = None
    rule: Any = None
    # A dataclass that may be given in place of a name. Each of its fields is then an option too.
    described_by: Any = None
    # Its name on the command line and in a URL, and in a posted body, where those are not Python's.
    alias: str = ""
    posted_as: str = ""
    # On the command line: a flag of one letter; it has no flag; `-` stands for standard input.
    short: str = ""
    is_argument: bool = False
    reads_stdin: bool = False
    # No request can give it. The server has a setting of this name.
    is_private: bool = False
    # These come from the signature, though a `kind` may be given.
    kind: Kind = TEXT
    name: str = ""
    default: Any = REQUIRED
    may_be_none: bool = False

    @property
    def shown_default(self) -> Any:
        default = self.default if self.usual is None else self.usual
        return None if default is REQUIRED or default == () else default

    @property
    def takes_any_text(self) -> bool:
        return self.kind.take in (as_text, as_text_or_number) and not self.most

    @property
    def described_in(self) -> list[str]:
        """The options that may describe what this one names."""
        return [each.name for each in fields(self.described_by)] if self.described_by else []

    def optional(self) -> "Option":
        return replace(self, default=None) if self.default is REQUIRED else self

    def read(self, value: Any) -> Any:
        """The checked form of a value from Python or JSON. `None` is the default, unless it is a value."""
        if type(value) is str and self.kind is TEXT and not self.most:
            return value
        if value is None:
            if self.default is REQUIRED:
                raise InputError(f"{option(self.name)} is needed.", field=self.name, code=BAD_ARGUMENT)
            return None if self.may_be_none else self.default
        if type(value) is self.described_by:
            return value
        try:
            taken = self.kind.take(value)
        except InputError as error:
            raise error.about(self.name) from None
        except (TypeError, ValueError, KeyError, OverflowError):
            raise self._refusal(InputError, value) from None
        return self._bounded(taken)

    def read_texts(self, texts: Sequence[str]) -> Any:
        """The same for what a command line or a URL gives."""
        try:
            values = list(map(self.kind.parse, texts))
        except (ValueError, KeyError):
            raise self._refusal(InputError, texts[0]) from None
        if len(values) > 1 and not self.kind.is_repeatable:
            problem = f"{option(self.name)} is given more than once."
            raise InputError(problem, field=self.name, code=BAD_ARGUMENT)
        return self.read(values if self.kind.is_repeatable else values[0])

    def gather(self, given: dict[str, Any]) -> None:
        """Replace the fields of `described_by` in `given` with one of its instances, as this option."""
        parts = {name: value for name in self.described_in if (value := given.pop(name, None)) is not None}
        if not parts:
            return
        first = option(next(iter(parts)))
        if given.get(self.name) is not None:
            problem = f"Give {option(self.name)}, or describe one with {first} and the like, but not both."
            raise InputError(problem, field=self.name, code=BAD_ARGUMENT)
        needed = (each.name for each in fields(self.described_by) if each.default is MISSING)
        if missing := [name for name in needed if name not in parts]:
            others = " and ".join(map(option, missing))
            problem = f"{first} describes a {self.label.lower()} only together with {others}."
            raise InputError(problem, field=missing[0], code=BAD_ARGUMENT)
        given[self.name] = self.described_by(**parts)

    def _bounded(self, value: Any) -> Any:
        if type(value) in (int, float):
            if value < (-_LARGEST if self.least is None else self.least):
                raise self._refusal(InputError, value)
            if value > (self.most or _LARGEST):
                raise self._refusal(LimitError, value, self.most or _LARGEST)
        elif self.most and isinstance(value, str) and len(value) > self.most:
            problem = f"{option(self.name)} is longer than the limit of {self.most:,} characters."
            raise LimitError(problem, field=self.name, code=BAD_ARGUMENT)
        return value

    def _refusal(self, error: type[InputError], value: Any, most: float | None = None) -> InputError:
        wanted = self.kind.noun + ("" if self.least is None else f" from {self.least:,}")
        wanted += f" up to the limit of {most:,}" if most else ""
        problem = f"{option(self.name)} takes {wanted}, not {quoted(_shown(value))}."
        return error(problem, field=self.name, code=BAD_ARGUMENT)


Limit = Annotated[int | None, Option("At most N rows.", "N", least=0)]
Offset = Annotated[int, Option("How many rows to pass over.", "N", least=0)]
Replace = Annotated[bool, Option("Replace what has that name.")]
Seed = Annotated[
    str | int | None, Option("Any number or text, such as a date. It makes the result repeatable.", kind=SEED)
]
Encoding = Annotated[str | None, Option("The file's encoding, such as cp1252. Default: detected.", "NAME")]


def options_of(function: Callable[..., Any]) -> dict[str, Option]:
    """The parameters that have an `Option`, by name. Any others are for Python alone.

    `**filters: Unpack[SomeTypedDict]` stands for the options among its keys, and
    `**others: Annotated[Any, callable]` for those of that callable's that this one lacks.
    """
    options: dict[str, Option] = {}
    for each in parameters_of(function):
        match get_args(each.annotation):
            case hint, Option() as declared:
                options[each.name] = replace(
                    declared,
                    name=each.name,
                    default=each.default,
                    may_be_none=NoneType in get_args(hint),
                    kind=_kind_of(hint, declared.described_by) if declared.kind is TEXT else declared.kind,
                    label=declared.label or each.name.replace("_", " ").capitalize(),
                )
    return options


@cache
def parameters_of(function: Callable[..., Any]) -> Sequence[inspect.Parameter]:
    """Its parameters, with a keyword for each one that its `**` or a `described_by` stands for."""
    parameters = inspect.signature(function).parameters.values()
    own = [each for each in parameters if each.kind is not each.VAR_KEYWORD]
    more = [keyword.replace(kind=each.KEYWORD_ONLY) for each in parameters for keyword in _brought_by(each)]
    return own + [each for each in more if each.name not in {mine.name for mine in own}]


def _brought_by(parameter: inspect.Parameter) -> Sequence[inspect.Parameter]:
    group: Any = (None, *get_args(parameter.annotation))[-1]
    if isinstance(group, Option) and group.described_by:
        fields = parameters_of(group.described_by)
        return [each.replace(default=None) if each.default is REQUIRED else each for each in fields]
    if parameter.kind is not parameter.VAR_KEYWORD:
        return []
    if get_origin(parameter.annotation) is Unpack:
        return [
            inspect.Parameter(key, parameter.KEYWORD_ONLY, default=None, annotation=hint)
            for key, hint in group.__annotations__.items()
        ]
    return parameters_of(group)


def _kind_of(hint: Any, described_by: Any) -> Kind:
    if hint == bool | None:
        return TRUTH_OR_NONE
    forms = frozenset(get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]) - {
        NoneType,
        described_by,
    }
    return _KINDS.get(forms) or next(choice(*get_args(form)) for form in forms if get_origin(form) is Literal)


def _shown(value: Any) -> str:
    if type(value) is int and abs(value) >= 10**40:
        return "a huge number"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
