"""What the file holds, and its schema."""

import re
from typing import Any

from letterbase.db.definitions import our_names, script
from letterbase.db.text import counted
from letterbase.query.blind.rows import Game, Strategy
from letterbase.query.sets.rows import BuiltShape, NamedSearch
from letterbase.query.sets.stored import all_searches
from letterbase.query.snapshot import Snapshot

_CONTENTS = """SELECT kind, name, detail FROM (
    SELECT 1 AS part, 'file' AS kind, $path AS name, $about_file AS detail
    UNION ALL
    SELECT 2, 'game', unnest($games::VARCHAR[]), unnest($about_games::VARCHAR[])
    UNION ALL
    SELECT 3, 'lexicon', lexicon, format('{:,} words, {} letters', words, length(alphabet)) FROM lexicons
    UNION ALL
    SELECT 4, 'sets', unnest($searches::VARCHAR[]), unnest($about_searches::VARCHAR[])
    UNION ALL
    SELECT 5, 'runs', lexicon || ' ' || shape, format('{} of {} solved', count_if(solved), count(*))
    FROM evolution_runs GROUP BY lexicon, shape
    UNION ALL
    SELECT 6, 'puzzle', puzzle, format('{}, {:,} solution{}', kind, solutions, if(solutions = 1, '', 's'))
    FROM cipher_puzzles
    UNION ALL
    SELECT 7, 'wordle', game, format('{:,} answers, {:,} guesses', answer_count, guess_count)
    FROM wordle_games
    UNION ALL
    SELECT 8, 'source', source, licence FROM sources
) ORDER BY part, name, detail"""

_RELATIONS = """(
    SELECT table_name AS name, 'table' AS kind, comment FROM duckdb_tables()
    WHERE database_name = current_database() AND schema_name = 'main' AND NOT starts_with(table_name, '_lb_')
    UNION ALL
    SELECT view_name, 'view', comment FROM duckdb_views()
    WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
)"""

_SCHEMA = f"""FROM (
    SELECT name, kind, []::VARCHAR[] AS parameters, comment FROM {_RELATIONS}
    UNION ALL
    SELECT function_name, replace(function_type, '_', ' '), parameters, comment FROM duckdb_functions()
    WHERE database_name = current_database() AND NOT starts_with(function_name, '_lb_')
        AND ($any_schema OR schema_name = 'main')
) ORDER BY list_position(['table', 'view', 'table macro', 'macro'], kind), name, parameters, comment"""

_COLUMNS = """SELECT relation, name, type, comment FROM (
    SELECT table_name AS relation, column_name AS name, data_type AS type, comment, column_index
    FROM duckdb_columns()
    WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
        AND NOT starts_with(table_name, '_lb_')
) ORDER BY relation, column_index"""

_TABLES_OF_SCHEMA = """SELECT table_name, list(column_name ORDER BY column_index) FROM duckdb_columns()
WHERE database_name = current_database() AND lower(schema_name) = ?
    AND table_oid IN (SELECT table_oid FROM duckdb_tables())
GROUP BY ALL ORDER BY ALL"""


def contents(file: Snapshot) -> list[tuple[Any, ...]]:
    [(size,)] = file.fetch(
        "SELECT block_size * total_blocks FROM pragma_database_size() "
        "WHERE database_name = current_database()"
    )
    games = file.rows(Game, "blind_games ORDER BY game")
    best = file.rows(Strategy, "blind_strategies WHERE strategy = 'best' ORDER BY game")
    searches = all_searches(file)
    parameters = {
        "path": str(file.path),
        "about_file": f"format {file.stored_format}, {size / 1e6:.1f} MB",
        "searches": [getattr(each, "name", f"{each.lexicon} {each.shape}") for each in searches],
        "about_searches": list(map(_about_search, searches)),
        "games": [game.game for game in games],
        "about_games": list(map(_about_game, games, best)),
    }
    return file.fetch(_CONTENTS, parameters)


def definitions(file: Snapshot, own: bool) -> list[tuple[Any, ...]]:
    rows = file.fetch(_SCHEMA, {"any_schema": own})
    ours = set() if own else _our_objects(file)
    return [row for row in rows if own or (row[1].removeprefix("table "), row[0]) in ours]


def columns(file: Snapshot, own: bool) -> list[tuple[Any, ...]]:
    return file.fetch(_COLUMNS) if own else _our_columns(file)


def tables_of(file: Snapshot, schema: str) -> list[tuple[Any, ...]]:
    return file.fetch(_TABLES_OF_SCHEMA, [schema])


def _our_objects(snapshot: Snapshot) -> set[tuple[str, str]]:
    """Each with its kind, since a user's macro may share its name with a table of ours."""
    with snapshot.cursors.borrowed() as cursor:
        names = our_names(cursor)
    kinds = {name: kind for kind, name in re.findall(r"(?m)^create or replace (\w+) (\w+)", script().lower())}
    return {(kinds.get(name, "table"), name) for name in names}


def _our_columns(snapshot: Snapshot) -> list[tuple[Any, ...]]:
    """A user's column in a table of ours can show in our views too, where it has no comment."""
    from letterbase.db.schema import metadata

    ours = _our_objects(snapshot)
    declared = {
        (table.name, column.name)
        for table in metadata.tables.values()
        for column in table.columns
        if ("table", table.name) in ours
    }
    return [
        (relation, name, kind, comment)
        for relation, name, kind, comment in snapshot.fetch(_COLUMNS)
        if (relation, name) in declared or (("view", relation) in ours and comment)
    ]


def _about_game(game: Game, best: Strategy) -> str:
    rules = ", ".join(filter(None, [f"{game.value_count:,} values", f"{game.slots} slots", game.house_rules]))
    if best.expected_placed is not None:
        return f"{rules}; best play places {best.expected_placed:.2f}"
    return f"{rules}; best play wins {'' if game.exact else 'at least '}1 in {1 / best.win_probability:,.2f}"


def _about_search(search: BuiltShape) -> str:
    details = [counted(search.sets, "set")]
    details += [f"{search.lexicon} {search.shape}"] if isinstance(search, NamedSearch) else []
    details += [] if search.stored else ["only counted"]
    details += [f"narrowed by {search.narrowed_by}"] if search.narrowed_by else []
    details += [search.problem] if isinstance(search, NamedSearch) and search.problem else []
    return ", ".join(details)
