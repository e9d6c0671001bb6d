"""Giving the user's objects other names in a migrated copy, where this release needs theirs."""

import re
from functools import reduce
from pathlib import Path

import duckdb

from letterbase.db.connection import CATALOG, Connection
from letterbase.db.text import sql_identifier, sql_literal
from letterbase.db.users_objects import Owned

_NAME = r'"(?:[^"]|"")*"|\w+'
_DEFINITION = re.compile(
    rf"\s*CREATE (?P<kind>VIEW|MACRO) (?:(?P<schema>{_NAME})\.)?(?P<name>{_NAME})(?P<table>.*\) AS TABLE )?"
)


def rename_all(connection: Connection, taken: list[Owned], scratch: Path) -> list[Owned]:
    """Views and macros follow the new names, or they would read ours. Returns those that cannot."""
    if not taken:
        return []
    definitions = _definitions(connection, scratch)
    # DuckDB alters no table that has an index, and a copy that is only read needs none.
    for names in connection.execute("SELECT schema_name, index_name FROM duckdb_indexes()").fetchall():
        connection.execute(f"DROP INDEX {'.'.join(map(sql_identifier, names))}")
    for each in taken:
        old, new = sql_identifier(each.name), sql_identifier(each.new_name)
        if each.kind == "column":
            connection.execute(f"ALTER TABLE {each.table} RENAME {old} TO {new}")
        elif each.kind == "table":
            connection.execute(f"ALTER TABLE {old} RENAME TO {new}")
        else:
            each.drop(connection)
    broken = []
    for owned, sql in definitions:
        if (renamed := reduce(_with_new_name, taken, sql)) != sql:
            try:
                connection.execute(renamed.replace("CREATE", "CREATE OR REPLACE", 1))
            except duckdb.Error:
                owned.drop(connection)
                broken.append(owned)
    return broken


def _definitions(connection: Connection, scratch: Path) -> list[tuple[Owned, str]]:
    """Each view and macro with its SQL, in the order of their making. Only an export has macros' defaults."""
    connection.execute(
        f"ATTACH ':memory:' AS outline; COPY FROM DATABASE {CATALOG} TO outline (SCHEMA);"
        f"EXPORT DATABASE outline TO {sql_literal(scratch / 'outline')}; DETACH outline"
    )
    script = (scratch / "outline" / "schema.sql").read_text(encoding="utf-8")
    return [
        (Owned(kind, _unquoted(found["name"]), _unquoted(found["schema"] or "main")), statement.query)
        for statement in connection.extract_statements(script)
        if (found := _DEFINITION.match(statement.query))
        for kind in [found["kind"].lower() + (" table" if found["table"] else "")]
    ]


def _with_new_name(sql: str, taken: Owned) -> str:
    is_called = r"(?=\s*\()" if "macro" in taken.kind else ""
    # A quoted text is matched first, so that a name inside it stays.
    mention = rf"""(?i)('(?:[^']|'')*')|(?:"{taken.name}"|(?<![\w"]){taken.name}\b){is_called}"""
    return re.sub(mention, lambda found: found[1] or taken.new_name, sql) if taken.table in sql else sql


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if name.startswith('"') else name
