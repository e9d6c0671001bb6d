"""How a builder tells its caller what it is doing, and what it has done that they must know."""

from collections.abc import Callable

from letterbase.db.messages import Message

Progress = Callable[[str], None]


class Notice(Message):
    """A report that must not scroll by unseen, such as what a write has replaced."""


def log_notices(report: str) -> None:
    """The default `Progress`: each `Notice` is a warning of the logger `letterbase`."""
    if isinstance(report, Notice):
        import logging

        logging.getLogger("letterbase").warning("%s", report)
