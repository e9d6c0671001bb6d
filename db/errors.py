"""Every error that letterbase raises on purpose. Each message names the cause and the next step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from letterbase.db.messages import Message


class LetterbaseError(Exception):
    """The base of all the errors below. `code` names the kind of fault, and `field` the option at fault."""

    code = "failed"

    def __init__(self, *arguments: object, field: str | None = None, code: str | None = None) -> None:
        super().__init__(*(Message(text) if isinstance(text, str) else text for text in arguments))
        self.field, self.code = field, code or self.code

    def about(self, field: str) -> Self:
        self.field = field
        return self

    @property
    def message(self) -> Message:
        return self.args[0] if self.args and isinstance(self.args[0], Message) else Message(str(self))


class InputError(LetterbaseError, ValueError):
    """An argument or an input file is malformed."""

    code = "bad_input"


class LimitError(InputError):
    """The input is well formed, but past a stated limit."""

    code = "past_limit"


class NotBuiltError(LetterbaseError, LookupError):
    """The file has no such game, lexicon, search, run or puzzle."""

    code = "not_built"


class QueryError(LetterbaseError):
    """A query failed."""

    code = "query_failed"


class WriteError(LetterbaseError):
    """A write failed, and its target is as it was."""

    code = "write_failed"


class BusyError(LetterbaseError):
    """Another program holds the file open for writing."""

    code = "busy"


class DatabaseFileError(LetterbaseError):
    """The file is missing, damaged, not a letterbase file, or of a newer format."""

    code = "bad_file"


class MissingExtraError(LetterbaseError):
    """A feature needs an optional dependency that is not installed."""

    code = "missing_extra"

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f'{feature} needs the `{extra}` extra. In the letterbase checkout, run: pip install ".[{extra}]"'
        )


class MissingPackageError(LetterbaseError, ImportError):
    """A feature needs pandas or polars, or a package that a lean install leaves out."""

    code = "missing_package"

    @classmethod
    def of(cls, error: ModuleNotFoundError, feature: str, advice: str = "") -> Self:
        package = str(error.name).partition(".")[0].replace("_", "-")
        return cls(
            f"{feature} needs {package}, which is not installed. {advice or f'Run: pip install {package}'}"
        )


# No single package mends a lean install, since the next one would be missing too.
INSTALL_ALL = "For all that letterbase needs, run this in its checkout: pip install ."


@contextmanager
def needing_packages(feature: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingPackageError.of(error, feature, advice) from error


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Bad input inside the block is the fault of this option."""
    try:
        yield
    except (InputError, NotBuiltError) as error:
        error.about(field)
        raise
