"""How a word list is to be read, and how large it may be."""

from dataclasses import dataclass

from letterbase.db.errors import LimitError

MAX_LIST_BYTES = 200_000_000
MAX_ENTRIES = 10_000_000
MAX_WORD_LENGTH = 100


@dataclass(frozen=True)
class ListOptions:
    """The options of `add_lexicon`. `None` leaves a choice to the reader."""

    column: str | None = None
    header: bool | None = None
    encoding: str | None = None
    alphabet: str | None = None
    fold_accents: bool = False
    language: str | None = None
    expand: bool = True


def check_size(entries: int, name: str) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(f"{name} has more than the limit of {MAX_ENTRIES:,} entries.")
