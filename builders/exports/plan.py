"""What an export copies."""

from collections.abc import Sequence
from dataclasses import dataclass

from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.catalog import Column

CREDITS = "sources"


@dataclass(frozen=True)
class Plan:
    """The tables to copy, with their columns."""

    tables: dict[str, list[Column]]
    replace: bool
    credits_were_added: bool

    def to_write(self, existing: Sequence[str]) -> dict[str, list[Column]]:
        """The tables to write to a target that has some already. Credits that are there may stay."""
        kept = [] if self.replace else [name for name in self.tables if name in existing]
        if kept and not (kept == [CREDITS] and self.credits_were_added):
            raise InputError(
                f"The target has {examples(kept, 30)} already. Add {option('replace', True)} to overwrite."
            )
        return {name: columns for name, columns in self.tables.items() if name not in kept}


def plan_export(kb: KnowledgeBase, wanted: Sequence[str], replace: bool) -> Plan:
    columns: dict[str, list[Column]] = {}
    for column in kb.catalog.columns():
        columns.setdefault(column.relation, []).append(column)
    names = list(wanted) or [row.name for row in kb.catalog.definitions() if row.kind == "table"]
    for name in names:
        if name not in columns:
            raise NotBuiltError(
                f"The file has no table or view {quoted(name)}. `letterbase schema` lists them."
            )
    return Plan({name: columns[name] for name in [*names, CREDITS]}, replace, CREDITS not in names)


def is_nested(column: Column) -> bool:
    return column.type.endswith("]") or column.type.startswith(("STRUCT", "MAP"))
