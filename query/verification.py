"""Checking a file's answers against each other. The checks are SQL, in `checks.sql`."""

import re
from dataclasses import dataclass
from importlib.resources import files

from letterbase.db.connection import read_every_block
from letterbase.db.errors import InputError, QueryError
from letterbase.db.install import missing_definitions
from letterbase.query.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Check:
    """How many rows break a rule, and one of them."""

    check: str
    failures: int
    example: str | None


def verify(snapshot: Snapshot) -> list[Check]:
    read_every_block(snapshot.connection, snapshot.path)
    script = (files("letterbase.query") / "checks.sql").read_text(encoding="utf-8")
    checks = re.findall(r"(?ms)^-- check: ([^\n]+)\n(.*?);$", script)
    missing = missing_definitions(snapshot.cursor())
    return [Check("Every view and macro is there", len(missing), min(missing, default=None))] + [
        _run(snapshot, name, query) for name, query in [*checks, ("No row is stored twice", _repeated_keys())]
    ]


def _run(snapshot: Snapshot, name: str, query: str) -> Check:
    try:
        [(failures, example)] = snapshot.fetch(f"SELECT count(*), min(culprit) FROM ({query}) found(culprit)")
    except (InputError, QueryError) as error:
        # Values bad enough to stop the check, such as a letter outside its alphabet, fail it too.
        return Check(name, 1, str(error))
    return Check(name, failures, example)


def _repeated_keys() -> str:
    from letterbase.db.schema import metadata

    return " UNION ALL ".join(
        f"SELECT concat_ws(' ', '{table.name}', {key}) FROM {table.name} GROUP BY {key} HAVING count(*) > 1"
        for table in metadata.tables.values()
        for key in [", ".join(table.info["key"])]
    )
