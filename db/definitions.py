"""The views and macros that this release puts in a file, and which names in a file are ours."""

import hashlib
import re
from functools import cache
from importlib.resources import files

from letterbase.db.connection import FORMAT_VERSION, Connection, stored_format

# In the order in which they depend on each other.
_FILES = (
    "lexicons",
    "sets",
    "sets_question",
    "sets_search",
    "blind_positions",
    "blind_moves",
    "blind_play",
    "blind_states",
    "ciphers",
    "wordle",
)

# Later formats list their own, in `letterbase_names`.
_FORMAT_1_NAMES = """
_lb_board_odds _lb_exact _lb_gaps _lb_graded_slots _lb_not_a_value _lb_place_of _lb_played_moves
_lb_position _lb_slot_odds _lb_ties _lb_with_rules alphagram binomials blanks_needed blind_best
blind_first_moves blind_games blind_gaps blind_moves blind_odds blind_opening_odds blind_opening_slots
blind_openings blind_rank blind_review blind_states blind_strategies blind_survival blind_values builds
cipher_answers cipher_keys cipher_puzzles cipher_rows cipher_solutions evolution_generations
evolution_results evolution_runs five_word_sets fold_text letter_mask letter_triples lexicons mask_letters
meta sources vocabulary word_pairs word_pattern word_set_shapes word_sets words
"""

_PRESENT = """
SELECT table_name AS name, 'TABLE' AS kind, database_name, schema_name FROM duckdb_tables()
UNION ALL SELECT view_name, 'VIEW', database_name, schema_name FROM duckdb_views() WHERE NOT internal
UNION SELECT function_name, if(function_type = 'macro', 'MACRO', 'MACRO TABLE'), database_name, schema_name
FROM duckdb_functions() WHERE NOT internal
"""


@cache
def script() -> str:
    folder = files("letterbase.db") / "sql"
    return "\n".join((folder / f"{name}.sql").read_text(encoding="utf-8") for name in _FILES)


def script_hash() -> str:
    """Changes with the views, the macros or the offensive words."""
    listed = (files("letterbase.db") / "data" / "offensive_words.txt.xz").read_bytes()
    return hashlib.sha256(script().encode() + listed).hexdigest()


def script_names() -> list[str]:
    return re.findall(r"(?m)^CREATE OR REPLACE \w+ (\w+)", script())


def present_names(connection: Connection) -> list[tuple[str, str]]:
    """Each name in the file's main schema, and its kind as DROP spells it."""
    where = "database_name = current_database() AND schema_name = 'main'"
    return connection.execute(f"SELECT name, kind FROM ({_PRESENT}) WHERE {where} ORDER BY ALL").fetchall()


def our_names(connection: Connection) -> set[str]:
    """The names that letterbase has put in the file."""
    if stored_format(connection) == 1:
        return set(_FORMAT_1_NAMES.split())
    return {name for (name,) in connection.execute("FROM letterbase_names").fetchall()}


def missing_names(connection: Connection) -> list[str]:
    """What letterbase has put in the file and someone has dropped."""
    return sorted(our_names(connection) - {name for name, _ in present_names(connection)})


def is_of_this_release(connection: Connection) -> bool:
    stamp = connection.execute("SELECT format_version, definitions_hash FROM meta").fetchall()
    return stamp == [(FORMAT_VERSION, script_hash())]


def is_up_to_date(connection: Connection) -> bool:
    return is_of_this_release(connection) and not missing_names(connection)
