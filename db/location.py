"""Where the file lives."""

import os
from pathlib import Path

from letterbase.db.errors import InputError

PATH_VARIABLE = "LETTERBASE_DB"

PathArgument = str | os.PathLike[str] | None


def named_path(path: PathArgument) -> Path | None:
    """The file that the caller or the environment names, if either does."""
    if path == "":
        raise InputError("The database path is empty. Name a file, or leave the option out.")
    name = path or os.environ.get(PATH_VARIABLE)
    return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111 (Path's raises on ~nobody)


def database_path(path: PathArgument = None) -> Path:
    """`path`, else `$LETTERBASE_DB`, else the default file in the user's data directory."""
    if named := named_path(path):
        return named
    import platformdirs

    return platformdirs.user_data_path("letterbase", appauthor=False) / "letterbase.duckdb"
