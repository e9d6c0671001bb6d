"""What every builder works on: a draft of the file, with bulk loading and a record of each run."""

import hashlib
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from letterbase.db.errors import InputError
from letterbase.db.messages import Notice, Progress, option
from letterbase.db.text import quoted
from letterbase.query.snapshot import Parameters, Snapshot

if TYPE_CHECKING:
    from letterbase.db.connection import Connection


@dataclass(frozen=True)
class Source:
    """A row of `sources`."""

    source: str
    origin: str
    licence: str
    used_for: str
    notice: str


class Draft:
    """A draft of the file, open for writing."""

    def __init__(self, connection: "Connection", path: Path, progress: Progress) -> None:
        self.connection = connection
        self.path = path
        self.progress = progress
        self._notes: list[str] = []

    def note(self, text: str) -> None:
        """Say what this write replaces or drops. It is reported once the write has succeeded."""
        self._notes.append(Notice(text))

    def take_notes(self) -> list[str]:
        """The notes so far, for a builder that returns them in place of having them reported."""
        notes, self._notes = self._notes, []
        return notes

    def snapshot(self) -> Snapshot:
        """The draft as the query layer reads it."""
        return Snapshot(self.connection, self.path)

    def execute(self, sql: str, parameters: Parameters = ()) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def insert(self, table: str, **row: Any) -> None:
        columns = ", ".join(f'"{name}"' for name in row)
        self.execute(
            f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})", list(row.values())
        )

    def load(
        self, table: str, arrays: Mapping[str, Any], select: str = "*", parameters: Parameters = ()
    ) -> None:
        """Insert `SELECT select` over the numpy `arrays`, by column name. Strings must have dtype object."""
        if not len(next(iter(arrays.values()))):
            return
        self.connection.register("loaded", dict(arrays))
        try:
            self.execute(f"INSERT INTO {table} BY NAME SELECT {select} FROM loaded", parameters)
        finally:
            self.connection.unregister("loaded")

    def delete(self, tables: Sequence[str], **key: Any) -> None:
        condition = " AND ".join(f"{name} = ?" for name in key) or "true"
        for table in tables:
            self.execute(f"DELETE FROM {table} WHERE {condition}", list(key.values()))

    def claim_name(self, table: str, column: str, name: str, replace: bool) -> None:
        """Refuse a name that is in use, unless `replace`."""
        if not self.execute(f"SELECT 1 FROM {table} WHERE {column} = ?", [name]):
            return
        if not replace:
            raise InputError(
                f"There is a {column} {quoted(name)} already. "
                f"Choose another name, or add {option('replace', True)}.",
                field="name",
            )
        self.note(f"Replaced the {column} {quoted(name)}.")

    def credit(self, source: Source) -> None:
        self.delete(["sources"], source=source.source)
        self.insert("sources", **vars(source))

    @contextmanager
    def run(self, builder: str, target: str, parameters: Mapping[str, Any], *inputs: bytes) -> Iterator[None]:
        """Report a builder's run, and add its row to `builds` when it ends."""
        self.progress(f"Building the {builder} {target}")
        started = time.perf_counter()
        yield
        [(number,)] = self.execute("SELECT coalesce(max(build), 0) + 1 FROM builds")
        self.insert(
            "builds",
            build=number,
            builder=builder,
            target=target,
            parameters=json.dumps(parameters, ensure_ascii=False),
            input_hash=input_hash(parameters, *inputs),
            seconds=time.perf_counter() - started,
            built_at=datetime.now(UTC).replace(tzinfo=None),
        )


def input_hash(parameters: Mapping[str, Any], *inputs: bytes) -> str:
    digest = hashlib.sha256(json.dumps(parameters, sort_keys=True).encode())
    for data in inputs:
        digest.update(data)
    return digest.hexdigest()


@contextmanager
def drafting(path: Path, progress: Progress, *, create: bool = True) -> Iterator[Draft]:
    """A draft that replaces the file when the block ends without an error."""
    from letterbase.db.connection import require_file
    from letterbase.db.replacement import rewrite

    if not create:
        require_file(path)
    with rewrite(path, on_wait=lambda: progress(Notice("Waiting for another write to end"))) as connection:
        yield (draft := Draft(connection, path, progress))
        progress("Saving")
    for note in draft.take_notes():
        progress(note)
