"""Where the file lives, and building the default one when it is first needed."""

import os
import re
import sys
from pathlib import Path

from letterbase.db.errors import InputError, WriteError
from letterbase.db.messages import option
from letterbase.db.swapping import file_exists

PATH_VARIABLE = "LETTERBASE_DB"

PathArgument = str | os.PathLike[str] | None

# How a name starts if it means something else to DuckDB: `:memory:`, `md:`, `s3://`. One letter is a drive.
_NOT_A_PATH = re.compile(r":\w+:|\w{2,}:|[\w+]{2,}:/", re.ASCII)


def local_path(name: str | os.PathLike[str], advice: str) -> Path:
    """`name` as a path, with `~` expanded. One that stands for memory or a service is refused."""
    if start := _NOT_A_PATH.match(os.fspath(name)):
        # Only the start is shown, since the rest may hold a password or a token.
        raise InputError(
            f"A name that starts with '{start[0]}' is not a local path. {advice} "
            "If it is meant as a path, put ./ or its folder in front."
        )
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on ~nobody)
    # Path drops a leading ./, without which the name would be refused when it is passed on.
    return path.absolute() if _NOT_A_PATH.match(str(path)) else path


def named_path(path: PathArgument) -> Path | None:
    """The file that the caller or the environment names, if either does."""
    if path == "":
        raise InputError("The database path is empty. Name a file, or leave the option out.")
    name = path or os.environ.get(PATH_VARIABLE)
    return local_path(name, "Name a file on this machine, such as puzzles.duckdb.") if name else None


def database_path(path: PathArgument = None) -> Path:
    """`path`, else `$LETTERBASE_DB`, else the default file in the user's data directory."""
    if named := named_path(path):
        return named
    import platformdirs

    return platformdirs.user_data_path("letterbase", appauthor=False) / "letterbase.duckdb"


def ready_path(path: PathArgument) -> Path:
    """The file's path. The default file is built if it is missing; a named one never is."""
    location = database_path(path)
    if not file_exists(location) and named_path(path) is None:
        import subprocess

        print(f"First use: building {location}. This takes a few seconds, once.", file=sys.stderr)
        # In a process of its own, the solvers' imports and memory stay out of the caller's.
        command = [sys.executable, "-P", "-m", "letterbase.builders", str(location)]
        if subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False
        ).returncode:
            raise WriteError(
                f"Could not build {location}. Name another file with {option('path')} or LETTERBASE_DB."
            )
    return location
