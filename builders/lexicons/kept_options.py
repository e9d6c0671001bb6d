"""Reading a list that replaces another with the options that the other was read with.

The alphabet, folding, language and expanding describe the lexicon, and are kept. The column, header and
encoding describe one file and could misread another, so they are kept only for the very same file. A column's
name is safe to keep for any file, because a file without it is refused.
"""

import json
from dataclasses import asdict
from typing import Any, NamedTuple

from letterbase.builders.draft import input_hash
from letterbase.db.connection import open_read_only
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument, database_path
from letterbase.db.messages import option
from letterbase.db.swapping import file_exists
from letterbase.db.text import examples
from letterbase.formats.decoding import Notify
from letterbase.formats.files import File
from letterbase.formats.lexicons.blocks import ListOptions
from letterbase.formats.lexicons.tables import is_place
from letterbase.formats.lexicons.word_lists import WordList, read_word_list

Options = dict[str, Any]

_LATEST_BUILD = """
SELECT parameters, input_hash FROM builds SEMI JOIN lexicons ON target = lexicon
WHERE builder = 'lexicon' AND target = ? ORDER BY build DESC LIMIT 1
"""


class Reading(NamedTuple):
    """How a lexicon was read, as `builds` has it."""

    parameters: Options
    input_hash: str

    def was_of(self, file: File) -> bool:
        return input_hash(self.parameters, file.data, file.affixes or b"") == self.input_hash

    def chosen(self) -> Options:
        """The options that differ from the defaults."""
        values = self.parameters | {"expand": not self.parameters.get("stems_only")}
        defaults = asdict(ListOptions())
        return {name: values[name] for name in defaults if values.get(name) not in (None, defaults[name])}


def recorded(options: ListOptions) -> Options:
    """As `builds.parameters` holds them. In older rows a false `expand` is no choice, hence another key."""
    parameters = asdict(options)
    parameters["stems_only"] = not parameters.pop("expand")
    return parameters


def earlier_reading(lexicon: str, path: PathArgument) -> Reading | None:
    if not file_exists(location := database_path(path)):
        return None
    with open_read_only(location) as connection:
        latest = connection.execute(_LATEST_BUILD, [lexicon]).fetchone()
    return Reading(json.loads(latest[0]), latest[1]) if latest else None


def read_keeping_options(
    file: File, given: Options, earlier: Reading | None, notify: Notify
) -> tuple[WordList, ListOptions]:
    """The file's words, and the options that read them: those `given`, and for a `None` the earlier one."""
    given = {name: value for name, value in given.items() if value is not None}
    kept = {name: value for name, value in (earlier.chosen() if earlier else {}).items() if name not in given}
    is_other_file = earlier is not None and not earlier.was_of(file)
    if is_other_file and (unfit := [name for name in kept if _describes_one_file(name, kept[name])]):
        notify(f"Did not keep {_listed({name: kept.pop(name) for name in unfit})}, since the file differs.")
    options = ListOptions(**kept, **given)
    if not kept:
        return read_word_list(file, options, notify), options
    about_kept = f"Kept the earlier {_listed(kept)}. To start afresh, add {option('forget_options', True)}."
    try:
        found = read_word_list(file, options, notify)
        if is_other_file and "alphabet" in kept and found.skipped.count > len(found.words):
            raise InputError(
                f"Most of {file.name} would be skipped, such as {examples(found.skipped.first)}. "
                f"If that is right, give {option('alphabet')} again."
            )
    except InputError as error:
        raise type(error)(f"{error.message.template} {about_kept}") from error
    notify(about_kept)
    return found, options


def _describes_one_file(name: str, value: Any) -> bool:
    if name == "column":
        return is_place(value) or value in ("keys", "values")
    return name in ("header", "encoding")


def _listed(options: Options) -> str:
    return ", ".join(
        option(name, value if isinstance(value, bool) else None) for name, value in options.items()
    )
