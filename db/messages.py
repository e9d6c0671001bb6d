"""Messages that name options, which each front end spells in its own way.

>>> message = Message(f"Choose another name, or add {option('replace', True)}.")
>>> message
'Choose another name, or add `replace=True`.'
>>> message.spelled(lambda option: option.name.upper())
'Choose another name, or add REPLACE.'
"""

import re
from ast import literal_eval
from collections.abc import Callable
from typing import NamedTuple, Self

# Users' text reaches a message with its control characters escaped, so it cannot pass for one of these.
_MARKED_OPTION = re.compile("\x02([a-z_]+)=(None|True|False|[0-9]+|'[\\w .,-]*')\x03")


class Option(NamedTuple):
    """An option by its Python name, and the value that a message suggests for it, if any."""

    name: str
    value: str | int | bool | None


def option(name: str, value: str | int | bool | None = None) -> str:
    """An option's place in the text of a `Message`."""
    return f"\x02{name}={value!r}\x03"


def as_keyword(named: Option) -> str:
    return f"`{named.name}={'' if named.value is None else repr(named.value)}`"


class Message(str):
    """Text that names its options as Python's keywords. To build on one, use its `template`."""

    template: str

    def __new__(cls, text: str) -> Self:
        template = text.template if isinstance(text, Message) else text
        message = super().__new__(cls, _spelled(template, as_keyword))
        message.template = template
        return message

    @property
    def options(self) -> list[Option]:
        return list(map(_option, _MARKED_OPTION.finditer(self.template)))

    def spelled(self, spell: Callable[[Option], str]) -> str:
        return _spelled(self.template, spell)


def _spelled(template: str, spell: Callable[[Option], str]) -> str:
    return _MARKED_OPTION.sub(lambda mark: spell(_option(mark)), template)


def _option(mark: re.Match[str]) -> Option:
    return Option(mark[1], literal_eval(mark[2]))
