"""No name inside a macro hides one of the caller's, nor is hidden by it.

DuckDB puts arguments into a macro's body as they are written. So each macro is called from a query that has
every name inside it for its own, and must answer as it does for constants.
"""

import re
from itertools import groupby
from operator import itemgetter

import pytest
from clients import INSTALLED, PYTHON_CLIENTS, answers_of, our_answers

from letterbase.db.definitions import script

SET_ARGUMENTS = ["'2,3'", "'english'", "['of']", "['the']", "'q'", "5.5", "true", "50", "1", "4", "false"]
TABLE_MACROS = {
    "blind_best": ["'_e___'", "'m'", "'longest'", "0"],
    "blind_deal": ["'seed'", "'letters'"],
    "blind_first_moves": ["'longest'", "0"],
    "blind_odds": ["'_e___'", "'letters'", "0"],
    "blind_opening_odds": ["'a-e,f-j,k-p,q-u,v-z'", "'longest'"],
    "blind_opening_slots": ["'a-e,f-j,k-p,q-u,v-z'", "'letters'"],
    "blind_rank": ["'___ux'", "'e'", "'letters'", "0"],
    "blind_review": ["'e:2 t:5 a:3'", "'longest'"],
    "count_sets": SET_ARGUMENTS,
    "find_sets": SET_ARGUMENTS,
    "opener_quality": ["['ox', 'an']", "'english'"],
    "solve_rows": ["['abccba', 'cba']", "'english'"],
    "wordle_answers": ["'crane:_y__g moist:_____'", "'wordle'"],
    "wordle_deal": ["'app 2027-01-01'", "'wordle'"],
    "wordle_rank": ["'crane:_y__g moist:_____'", "'wordle'"],
}
SCALAR_MACROS = {
    "alphagram": ["'Three'"],
    "blanks_needed": ["'three'", "'the'"],
    "familiarity": ["5.11", "80"],
    "fold_for": ["'ÉTÉ'", "'english'"],
    "fold_text": ["'ΟΔΟΣ'"],
    "letter_mask": ["'cab'", "'bcda'"],
    "mask_letters": ["5", "'bcda'"],
    "word_pattern": ["'Three'"],
    "word_score": ["'Quiz'"],
    "wordle_clue": ["'speed'", "'erase'"],
}

MACROS = TABLE_MACROS | SCALAR_MACROS
BODIES = dict(re.findall(r"(?s)CREATE OR REPLACE MACRO (\w+)(.*?);", re.sub(r"--.*|'[^']*'", "", script())))


def code_of(macro):
    """A macro's text, with that of all that it calls."""
    called = set(re.findall(r"(\w+)\(", BODIES[macro])) & set(BODIES)
    return " ".join([BODIES[macro], *map(code_of, called)])


def names(pattern, macro):
    return sorted({name for name in re.findall(pattern, code_of(macro)) if not name.startswith("_lb_")})


def row_of_dots(columns):
    return "(SELECT " + ", ".join(f"'.' AS \"{name}\"" for name in columns) + ")"


def reading(columns, macro):
    """Arguments that read all of these columns, and are NULL unless each is the caller's."""
    are_dots = f"concat({', '.join(columns)}) = '{'.' * len(columns)}'"
    return [f"CASE WHEN {are_dots} THEN {value} END" for value in MACROS[macro]]


def call(macro, arguments, source="(SELECT 1)"):
    called = f"{macro}({', '.join(arguments)})"
    if macro in SCALAR_MACROS:
        return f"SELECT {called} FROM {source}"
    return f"SELECT _answer.* FROM {source}, {called} _answer ORDER BY ALL"


def with_columns(macro):
    """The caller has a column for each name."""
    columns = names(r"\b[a-z_][a-z_0-9]*\b(?!\()", macro)
    return call(macro, reading([f'"{name}"' for name in columns], macro), row_of_dots(columns))


def with_aliases(macro):
    """The caller has each table.column that is written inside."""
    pairs = [name.split(".") for name in [*names(r"\b[a-z_]+\.[a-z_]+\b", macro), "t.x"]]
    tables = [
        f'{row_of_dots(c for _, c in group)} "{table}"' for table, group in groupby(pairs, itemgetter(0))
    ]
    return call(
        macro, reading([f'"{table}"."{column}"' for table, column in pairs], macro), ", ".join(tables)
    )


def with_tables(macro):
    """The arguments are subqueries, which read a table of the caller's for each one that is made inside."""
    tables = [*names(r"\b([a-z_]+) AS (?:MATERIALIZED )?\(", macro), "t"]
    dots = " UNION ALL ".join(f'SELECT dot FROM "{name}"' for name in tables)
    arguments = [
        f"(SELECT {value} FROM ({dots}) HAVING count(dot) = {len(tables)})" for value in MACROS[macro]
    ]
    made = ", ".join(f'"{name}" AS {row_of_dots(["dot"])}' for name in tables)
    return f"WITH {made} {call(macro, arguments)}"


def test_every_macro_is_called_with_every_argument(kb):
    macros = "SELECT function_name, len(parameters) FROM duckdb_functions() WHERE NOT internal"
    public = {name: count for name, count in kb.sql(macros) if not name.startswith("_lb_")}
    assert public == {name: len(values) for name, values in MACROS.items()}


@pytest.mark.parametrize(
    "client", [INSTALLED, *(pytest.param(name, marks=pytest.mark.thorough) for name in PYTHON_CLIENTS)]
)
def test_a_callers_names_give_the_answers_of_constants(kb, client):
    calls = {
        (macro, way): way(macro) for macro in MACROS for way in (with_columns, with_aliases, with_tables)
    }
    answers = answers_of(client, kb.path, calls.values())
    constant = {macro: call(macro, values) for macro, values in MACROS.items()}
    expected = our_answers(kb, constant.values())
    for (macro, way), query in calls.items():
        rows = expected[constant[macro]]
        assert rows[0][0] not in (None, "0"), macro
        assert answers[query] == rows, (macro, way.__name__)
