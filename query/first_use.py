"""Building the default file when it is first needed."""

import sys
from pathlib import Path

from letterbase.db.errors import WriteError
from letterbase.db.location import PathArgument, database_path, named_path
from letterbase.db.messages import option
from letterbase.db.swapping import file_exists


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
