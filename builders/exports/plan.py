"""What an export copies, and under which names."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from letterbase.builders.exports.credits import CREDITS
from letterbase.builders.progress import Notice, Progress
from letterbase.db.connection import Connection
from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.catalog import Column
from letterbase.query.knowledge_base import snapshot_of


@dataclass(frozen=True)
class Plan:
    """The tables to copy from `source`, with their columns. The credits are always among them."""

    source: Connection
    tables: dict[str, list[Column]]
    replace: bool
    progress: Progress

    def allow_overwriting(self, existing: Sequence[str]) -> None:
        """Refuse a target that has some of the tables, unless `replace`. Credits are merged in any case."""
        if not self.replace and (taken := [name for name in existing if name != CREDITS]):
            raise InputError(
                f"The target has {examples(taken, 30)} already. Add {option('replace', True)} to overwrite."
            )

    def fitted(self, name: str, most_bytes: int) -> str:
        """`name`, or if it is too long, its start and a hash of it all: different names stay different."""
        if len(data := name.encode()) <= most_bytes:
            return name
        short = f"{data[: most_bytes - 9].decode(errors='ignore')}_{hashlib.sha256(data).hexdigest()[:8]}"
        self.progress(
            Notice(
                f"{quoted(name, 300)} is too long a name for the target. It is {quoted(short, 300)} there."
            )
        )
        return short


def plan_export(kb: KnowledgeBase, wanted: Sequence[str], replace: bool, progress: Progress) -> Plan:
    columns: dict[str, list[Column]] = {}
    for column in kb.catalog.columns():
        columns.setdefault(column.relation, []).append(column)
    names = list(wanted) or [row.name for row in kb.catalog.definitions() if row.kind == "table"]
    for name in names:
        if name not in columns:
            raise NotBuiltError(
                f"The file has no table or view {quoted(name)}. `letterbase schema` lists them."
            )
    tables = {name: columns[name] for name in [*names, CREDITS]}
    return Plan(snapshot_of(kb).cursor(), tables, replace, progress)
