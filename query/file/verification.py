"""Checking a file's answers against each other.

The checks are SQL, in `checks/`. Each names the rows that break its rule, so a sound file gives none.
"""

import re
from importlib.resources import files

from letterbase.db.connection import open_read_only, read_every_block
from letterbase.db.definitions import missing_names
from letterbase.db.errors import InputError, QueryError
from letterbase.query.cursors import CLOSED
from letterbase.query.snapshot import Snapshot

_SUBJECTS = ("blind", "lexicons", "file", "sets", "ciphers", "wordle")
_CHECK = re.compile(r"(?ms)^-- check: ([^\n]+)\n(.*?);$")

_Check = tuple[str, int, str | None]


def checks(snapshot: Snapshot) -> list[_Check]:
    # The snapshot may be a migrated copy, and these two checks are of the file itself.
    with snapshot.cursors, open_read_only(snapshot.path) as connection:
        read_every_block(connection, snapshot.path)
        missing = missing_names(connection)
    folder = files("letterbase.query.file") / "checks"
    script = "".join((folder / f"{subject}.sql").read_text(encoding="utf-8") for subject in _SUBJECTS)
    queries = dict(_CHECK.findall(script))
    queries["No row is stored twice"] = _repeated_keys()
    return [
        ("Every view and macro is there", len(missing), min(missing, default=None)),
        *(_run(snapshot, name, query) for name, query in queries.items()),
    ]


def _run(snapshot: Snapshot, name: str, query: str) -> _Check:
    try:
        [(failures, example)] = snapshot.fetch(f"SELECT count(*), min(culprit) FROM ({query}) found(culprit)")
    except (InputError, QueryError) as error:
        if str(error) == CLOSED:
            raise
        # Values bad enough to stop the check, such as a letter outside its alphabet, fail it too.
        return (name, 1, str(error))
    return (name, failures, example)


def _repeated_keys() -> str:
    from letterbase.db.schema import metadata

    return " UNION ALL ".join(
        f"SELECT concat_ws(' ', '{table.name}', {key}) FROM {table.name} GROUP BY {key} HAVING count(*) > 1"
        for table in metadata.tables.values()
        for key in [", ".join(table.info["key"])]
    )
