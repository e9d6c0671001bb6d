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


class Mention(NamedTuple):
    """An option by its Python name, and the value that a message suggests for it, if any."""

    name: str
    value: str | int | bool | None


def option(name: str, value: str | int | bool | None = None) -> str:
    """An option's place in the text of a `Message`."""
    return f"\x02{name}={value!r}\x03"


def as_keyword(named: Mention) -> str:
    return f"`{named.name}={'' if named.value is None else repr(named.value)}`"


class Message(str):
    """Text that names its options as Python's keywords. To build on one, use its `template`."""

    template: str

    def __new__(cls, text: str) -> Self:
        template = text.template if isinstance(text, Message) else text
        message = super().__new__(cls, _spelled(template, as_keyword))
        message.template = template
        return message

    def spelled(self, spell: Callable[[Mention], str]) -> str:
        return _spelled(self.template, spell)

    @property
    def mentions(self) -> list[Mention]:
        return list(map(_mention, _MARKED_OPTION.finditer(self.template)))


class Notice(Message):
    """A report of progress that must not scroll by unseen, such as what a write has replaced."""


Progress = Callable[[str], None]


def log_notices(report: str) -> None:
    """The default `Progress`: each `Notice` is a warning of the logger `letterbase`."""
    if isinstance(report, Notice):
        import logging

        logging.getLogger("letterbase").warning("%s", report)


def _spelled(template: str, spell: Callable[[Mention], str]) -> str:
    return _MARKED_OPTION.sub(lambda mark: spell(_mention(mark)), template)


def _mention(mark: re.Match[str]) -> Mention:
    return Mention(mark[1], literal_eval(mark[2]))
