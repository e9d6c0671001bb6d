"""What a saved puzzle calls its model.

A file is served, exported and passed on, so it never holds a folder's path. It holds a digest of the path,
and the path stays in the user's data directory, in a file that is named by the digest.
"""

import hashlib
import os
from pathlib import Path

from platformdirs import user_data_path

from letterbase.db.errors import InputError, WriteError

_FOLDER = "folder:"


def stored_name(model: str) -> str:
    """A name on Hugging Face as it is, and a folder as `folder:DIGEST`."""
    if not Path(model).is_absolute():
        return model
    path = os.fsencode(model)
    name = _FOLDER + hashlib.sha256(path).hexdigest()[:16]
    try:
        _record(name).parent.mkdir(parents=True, exist_ok=True)
        _record(name).write_bytes(path)
    except OSError as error:
        raise WriteError(f"The model's folder could not be noted for later: {error}") from error
    return name


def model_named(name: str) -> str:
    """The model that has this stored name."""
    if not name.startswith(_FOLDER):
        return name
    try:
        return os.fsdecode(_record(name).read_bytes())
    except OSError as error:
        raise InputError("Its model is a folder of another user or machine.") from error


def _record(name: str) -> Path:
    return user_data_path("letterbase", appauthor=False) / "models" / Path(name.removeprefix(_FOLDER)).name
