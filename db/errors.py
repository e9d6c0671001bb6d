"""Every error that letterbase raises on purpose. Each message names the cause and the next step."""

from letterbase.db.messages import Message


class LetterbaseError(Exception):
    """The base of all the errors below. `message.options` are the options that could mend it."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*(Message(text) if isinstance(text, str) else text for text in arguments))

    @property
    def message(self) -> Message:
        return self.args[0] if self.args and isinstance(self.args[0], Message) else Message(str(self))


class InputError(LetterbaseError, ValueError):
    """An argument or an input file is malformed."""


class LimitError(InputError):
    """The input is well formed, but past a stated limit."""


class NotBuiltError(LetterbaseError, LookupError):
    """The file has no such game, lexicon, shape, run or puzzle, or is too old for the question."""


class QueryError(LetterbaseError):
    """A query failed."""


class WriteError(LetterbaseError):
    """A write failed, and its target is as it was."""


class BusyError(LetterbaseError):
    """Another program holds the file open for writing."""


class DatabaseFileError(LetterbaseError):
    """The file is missing, damaged, not a letterbase file, or of a newer format."""


class MissingExtraError(LetterbaseError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f'{feature} needs the `{extra}` extra. In the letterbase checkout, run: pip install ".[{extra}]"'
        )
