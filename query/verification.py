"""Checking a file's answers against each other.

The checks are SQL, in `checks/`. Each names the rows that break its rule, so a sound file gives none.
One that is headed `-- check since format 2:` passes over older files.
"""

import re
from dataclasses import dataclass
from importlib.resources import files

from letterbase.db.connection import read_every_block
from letterbase.db.definitions import missing_names
from letterbase.db.errors import InputError, QueryError
from letterbase.query.cursors import CLOSED
from letterbase.query.snapshot import Snapshot

_SUBJECTS = ("blind", "lexicons", "file", "sets", "ciphers")
_CHECK = re.compile(r"(?ms)^-- check(?: since format (\d+))?: ([^\n]+)\n(.*?);$")


@dataclass(frozen=True, slots=True)
class Check:
    """How many rows break a rule, and one of them."""

    check: str
    failures: int
    example: str | None


def verify(snapshot: Snapshot) -> list[Check]:
    with snapshot.cursors.borrowed() as cursor:
        read_every_block(cursor, snapshot.path)
        missing = missing_names(cursor)
    folder = files("letterbase.query") / "checks"
    script = "".join((folder / f"{subject}.sql").read_text(encoding="utf-8") for subject in _SUBJECTS)
    queries = {
        name: query for since, name, query in _CHECK.findall(script) if int(since or 1) <= snapshot.format
    }
    queries["No row is stored twice"] = _repeated_keys(snapshot.format)
    return [
        Check("Every view and macro is there", len(missing), min(missing, default=None)),
        *(_run(snapshot, name, query) for name, query in queries.items()),
    ]


def _run(snapshot: Snapshot, name: str, query: str) -> Check:
    try:
        [(failures, example)] = snapshot.fetch(f"SELECT count(*), min(culprit) FROM ({query}) found(culprit)")
    except (InputError, QueryError) as error:
        if str(error) == CLOSED:
            raise
        # Values bad enough to stop the check, such as a letter outside its alphabet, fail it too.
        return Check(name, 1, str(error))
    return Check(name, failures, example)


def _repeated_keys(format: int) -> str:
    from letterbase.db.schema import metadata

    return " UNION ALL ".join(
        f"SELECT concat_ws(' ', '{table.name}', {key}) FROM {table.name} GROUP BY {key} HAVING count(*) > 1"
        for table in metadata.tables.values()
        if table.info["since"] <= format
        for key in [", ".join(table.info["key"])]
    )
