"""Every error that letterbase raises on purpose. Each message names the cause and the next step."""


class LetterbaseError(Exception):
    """The base of all the errors below."""


class InputError(LetterbaseError, ValueError):
    """An argument or an input file is malformed."""


class LimitError(InputError):
    """The input is well formed, but past a stated limit."""


class NotBuiltError(LetterbaseError, LookupError):
    """The file has no such game, lexicon, shape, run or puzzle."""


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
