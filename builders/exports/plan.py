"""What an export copies, and under which names. What is the user's goes only when it is named."""

import dataclasses
import hashlib
import re
from collections.abc import Callable, Iterable, Sequence

from letterbase.builders.exports.tables import Table, columns_in, tables_in
from letterbase.db.connection import Connection
from letterbase.db.definitions import our_names
from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.messages import Notice, Progress, option
from letterbase.db.schema import metadata
from letterbase.db.text import examples, quoted, sql_identifier
from letterbase.query.file.user_sql import RESULT, keep_result
from letterbase.query.snapshot import Snapshot

# The table that goes with every export, because the data's licences ask for it, and its columns.
SOURCES = "sources"
SOURCE_COLUMNS = ("source", "origin", "licence", "used_for", "notice")


@dataclasses.dataclass(frozen=True)
class Plan:
    """The tables to copy from `source`. `left_behind` names the user's tables and columns that stay."""

    source: Connection
    tables: list[Table]
    left_behind: list[str]
    replace: bool
    progress: Progress

    def by_target_name(self, name_of: Callable[[Table], str]) -> dict[str, Table]:
        """The tables by what the target will call them. Case is no difference, as many ignore it."""
        named: dict[str, Table] = {}
        for table in self.tables:
            name = name_of(table)
            if any(name.casefold() == other.casefold() for other in named):
                raise InputError(f"Two tables would both be {quoted(name)} at the target. Rename one.")
            named[name] = table
        return named

    def shortened(self, name: str, most_bytes: int) -> str:
        """`name`, or if it is too long, its start and a hash of it all: different names stay different."""
        if len(data := name.encode()) <= most_bytes:
            return name
        short = f"{data[: most_bytes - 9].decode(errors='ignore')}_{hashlib.sha256(data).hexdigest()[:8]}"
        self.notify(
            f"{quoted(name, 300)} is too long a name for the target. It is {quoted(short, 300)} there."
        )
        return short

    def check_overwriting(self, names: Sequence[str]) -> None:
        if names and not self.replace:
            raise InputError(
                f"The target has {examples(names, 50)} already. Add {option('replace', True)} to overwrite."
            )

    def notify(self, text: str) -> None:
        self.progress(Notice(text))


def result_of(file: Snapshot, query: str, name: str) -> Table:
    """The query runs once, so that every file and every look at the values sees the same rows."""
    if not re.fullmatch(r"\w[\w-]{0,99}", name) or name.lower() == SOURCES:
        raise InputError(
            f"{quoted(name)} cannot name a result. Use up to 100 letters, digits, _ and -, "
            f"but not the name {SOURCES}, which the notices have.",
            field="name",
        )
    return Table("main", name, RESULT, columns_in(keep_result(file, query, (), {}), RESULT), query=query)


def plan_export(
    source: Connection, names: Sequence[str], results: Sequence[Table], replace: bool, progress: Progress
) -> Plan:
    """A named table goes whole. One that goes by default has only the columns that letterbase gave it."""
    present, ours = tables_in(source), our_names(source)
    chosen = {table.rows: table for table in [*results, *(_find(name, present) for name in names)]}
    left_behind = []
    for table in present:
        goes_by_default = table.label == SOURCES or not (names or results or table.is_view)
        if table.rows in chosen or not goes_by_default:
            continue
        has_our_name = table.schema == "main" and table.name in ours
        if has_our_name and table.name in metadata.tables:  # Or it is named like one of our macros.
            kept = [each for each in table.columns if each.name in metadata.tables[table.name].columns]
            left_behind += [f"{table.name}.{each.name}" for each in table.columns if each not in kept]
            chosen[table.rows] = dataclasses.replace(table, columns=kept)
        elif not (has_our_name and table.name.startswith("_lb_")):
            left_behind.append(table.label)
    return Plan(source, list(chosen.values()), left_behind, replace, progress)


def check_is_sources(name: str, columns: Iterable[str]) -> None:
    """Refuse to merge into a table or file that only happens to be called `sources`."""
    if not set(SOURCE_COLUMNS) <= set(columns):
        raise InputError(
            f"The target has a {quoted(name)} of its own, where the data's licences must go. Rename it."
        )


def _find(name: str, tables: list[Table]) -> Table:
    found = [table for table in tables if name in _spellings(table)] or [
        table for table in tables if name.lower() in map(str.lower, _spellings(table))
    ]
    if len(found) > 1:
        choices = (f"{sql_identifier(table.schema)}.{sql_identifier(table.name)}" for table in found)
        raise InputError(f"{quoted(name)} can mean several tables. Write one of {examples(choices)}.")
    if not found:
        elsewhere = [table.label for table in tables if table.name.lower() == name.lower()]
        advice = f"Add its schema: {examples(elsewhere)}." if elsewhere else "`letterbase schema` lists them."
        raise NotBuiltError(f"The file has no table or view {quoted(name)}. {advice}")
    return found[0]


def _spellings(table: Table) -> list[str]:
    """Each part may be bare or in SQL's quotes, and the schema `main` may be left out."""
    schemas = [f"{table.schema}.", f"{sql_identifier(table.schema)}."]
    if table.schema == "main":
        schemas.append("")
    return [schema + name for schema in schemas for name in (table.name, sql_identifier(table.name))]
