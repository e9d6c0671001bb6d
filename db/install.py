"""Putting the tables, views and macros into a draft of the file."""

import hashlib
import re
from importlib.resources import files

from letterbase.db.connection import APPLICATION, FORMAT_VERSION, Connection

# In the order in which they depend on each other.
_DEFINITION_FILES = (
    "lexicons",
    "sets",
    "blind_boards",
    "blind_moves",
    "blind_openings",
    "blind_review",
    "ciphers",
)


def create_tables(connection: Connection) -> None:
    """Create every table, empty, and stamp the file with its format."""
    from letterbase.db.schema import table_statements

    connection.execute(";\n".join(["BEGIN", *table_statements(), "COMMIT"]))
    connection.execute("INSERT INTO meta VALUES (?, ?, '')", [APPLICATION, FORMAT_VERSION])


def definitions_are_current(connection: Connection) -> bool:
    is_same = connection.execute("SELECT definitions_hash FROM meta").fetchall() == [(_definitions()[1],)]
    return is_same and not missing_definitions(connection)


def missing_definitions(connection: Connection) -> list[str]:
    """The views and macros that someone has dropped."""
    present = connection.execute(
        "SELECT view_name FROM duckdb_views() WHERE NOT internal "
        "UNION ALL SELECT function_name FROM duckdb_functions() WHERE NOT internal"
    ).fetchall()
    wanted = re.findall(r"(?m)^CREATE OR REPLACE \w+ (\w+)", _definitions()[0])
    return [name for name in wanted if (name,) not in present]


def install_definitions(connection: Connection, *, force: bool = False) -> None:
    """Bring the views and macros up to date. They hold no data, so replacing them is always safe."""
    if force or not definitions_are_current(connection):
        script, digest = _definitions()
        connection.execute(f"BEGIN;\n{script}\nCOMMIT")
        connection.execute("UPDATE meta SET definitions_hash = ?", [digest])


def _definitions() -> tuple[str, str]:
    folder = files("letterbase.db") / "sql"
    script = "\n".join((folder / f"{name}.sql").read_text(encoding="utf-8") for name in _DEFINITION_FILES)
    return script, hashlib.sha256(script.encode()).hexdigest()
