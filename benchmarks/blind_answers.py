"""Answers about the blind games: from memory, by SQL, in batches and unstored; and storing a game."""

import random
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.harness import (
    LETTERBASE,
    Bench,
    beside_sqlite,
    compare,
    duration,
    medians,
    report,
    run,
    seconds,
    time_and_memory,
)
from letterbase.builders import add_game
from letterbase.builders.blind.storing import BUILT_IN_GAMES
from letterbase.query import KnowledgeBase, Rules

Position = tuple[str, str]

_POSITIONS = 30_000
_SCRABBLE = "9,2,2,4,12,2,3,2,9,1,1,4,2,6,8,2,1,6,4,6,4,2,2,1,2,1"
_IN_SQL = {"letters": ("___ux", "e"), "twenty": ("_,_,_,_,_,_,312,_,_,_,_,_,_,_,_,_,_,_,_,_", "700")}


def measure(bench: Bench) -> None:
    with KnowledgeBase(bench.db) as kb:
        _from_memory(kb)
        _batches(bench, kb)
    _by_sql(bench)
    _house_rules(bench)
    _not_stored(bench)


def _from_memory(kb: KnowledgeBase) -> None:
    for game in BUILT_IN_GAMES:
        report(f"loading {game}", duration(seconds(partial(kb.preload, games=[game]))))
        positions = _played_positions(kb, game)
        lookup, best, rank = beside_sqlite(
            list(map(" ".join, positions)),
            *(partial(_ask_each, ask, positions, game) for ask in (kb.blind.best, kb.blind.rank)),
        )
        compare(f"kb.blind.best, {game}, {len(positions):,} positions", best, "SQLite", lookup)
        compare(f"kb.blind.rank, {game}, {len(positions):,} positions", rank, "SQLite", lookup)


def _ask_each(ask: Callable[[str, str, str], object], positions: list[Position], game: str) -> None:
    for board, draw in positions:
        ask(board, draw, game)


def _played_positions(kb: KnowledgeBase, name: str) -> list[Position]:
    """Different positions, as they come up when a player picks any slot that can still win."""
    game, chance = kb.blind.game(name), random.Random(1)
    positions: dict[Position, None] = {}
    while len(positions) < _POSITIONS:
        cells: list[str | None] = [None] * game.slots
        for index in chance.sample(range(game.value_count), game.slots):
            board, draw = game.board(cells), game.value(index)
            positions[board, draw] = None
            if not (
                slots := [row.slot for row in kb.blind.rank(board, draw, name)[:3] if row.win_probability]
            ):
                break
            cells[chance.choice(slots) - 1] = draw
    return chance.sample(list(positions), _POSITIONS)


def _batches(bench: Bench, kb: KnowledgeBase) -> None:
    rows = kb.sql("SELECT board, draw FROM blind_moves ORDER BY hash(board, draw) LIMIT 1000000")
    positions = [(board, draw) for board, draw in rows]
    [in_python] = medians(5, partial(kb.blind.best_many, positions[:100_000]))
    report("kb.blind.best_many, 100,000 positions", duration(in_python))
    lines = [f"{board} {draw}\n" for board, draw in positions]
    rank = (LETTERBASE, "blind", "rank", "--db", bench.db, "--format", "csv")
    [as_csv] = medians(5, partial(run, *rank, stdin="".join(lines[:100_000])))
    report("blind rank, 100,000 lines, whole process, as CSV", duration(as_csv))
    (file := bench.folder / "positions.txt").write_text("".join(lines))
    elapsed, peak = time_and_memory("sh", "-c", 'file=$1; shift; exec "$@" < "$file"', "sh", file, *rank)
    report("blind rank, 1,000,000 lines, whole process, as CSV", f"{duration(elapsed)}; {peak:.0f} MB peak")


def _by_sql(bench: Bench) -> None:
    with duckdb.connect(bench.db, read_only=True) as client:

        def call(macro: str, game: str) -> object:
            return client.execute(f"FROM {macro}(?, ?, ?)", [*_IN_SQL[game], game]).fetchall()

        for game in _IN_SQL:
            for macro in ("blind_rank", "blind_best"):
                report(f"{macro} in SQL, {game}", duration(*medians(50, partial(call, macro, game))))


def _house_rules(bench: Bench) -> None:
    for repeats in ("redraw", "allow"):
        path = Path(shutil.copy(bench.db, bench.folder / "house.duckdb"))
        add = partial(add_game, "tiles", "a-z", 5, path=path, repeats=repeats, weights=_SCRABBLE, bag=True)
        elapsed = seconds(partial(add, skips=2, goal="placed"))
        added = path.stat().st_size - bench.db.stat().st_size
        report(
            f"add_game, a-z, 5 slots, {repeats}, bag, 2 skips, placed",
            f"{duration(elapsed)}; adds {added / 1e6:.1f} MB",
        )


def _not_stored(bench: Bench) -> None:
    path = Path(shutil.copy(bench.db, bench.folder / "die.duckdb"))
    add_game("die", "1-6", 5, repeats="allow", skips=1, path=path)

    def first_answer(game: str | Rules) -> None:
        with KnowledgeBase(path) as kb:
            kb.blind.odds(game=game)

    def command(words: str) -> Callable[[], object]:
        return partial(run, LETTERBASE, "blind", *words.split(), "--db", path)

    rules = Rules("1-6", 5, repeats="allow", skips=1)
    unstored, stored = medians(9, partial(first_answer, rules), partial(first_answer, "die"))
    compare("opening, and kb.blind.odds by rules", unstored, "the stored game", stored)
    unstored, stored, sweep = medians(
        9,
        command("odds --values 1-6 --slots 5 --repeats allow --skips 1"),
        command("odds --game die"),
        command("sweep --value-count 5-100 --slots 2-8"),
    )
    compare("blind odds by rules, whole process", unstored, "the stored game", stored)
    report("blind sweep, 5-100 values by 2-8 slots, whole process", duration(sweep))
    with KnowledgeBase(path) as kb:
        plain, skipping = medians(
            3, partial(kb.blind.sweep, "5-100", "2-8"), partial(kb.blind.sweep, "5-26", "2-5", skips=1)
        )
    report("kb.blind.sweep, 5-100 values by 2-8 slots", duration(plain))
    report("kb.blind.sweep, 5-26 values by 2-5 slots, 1 skip", duration(skipping))
