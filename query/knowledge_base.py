"""The entry point of the query layer."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakSet

from letterbase.db.connection import Settings, open_read_only, stored_format, version_of
from letterbase.db.definitions import is_of_this_release
from letterbase.db.errors import INSTALL_ALL, QueryError, needing_packages
from letterbase.db.location import PathArgument, ready_path
from letterbase.query.answers import Row, Rows, sql_rows
from letterbase.query.cursors import CLOSED
from letterbase.query.file import questions
from letterbase.query.snapshot import Parameters, Snapshot

# Each subject is imported on first use, so that a lookup pays for one.
if TYPE_CHECKING:
    from sqlalchemy import Engine

    from letterbase.query.blind.questions import Blind
    from letterbase.query.ciphers.questions import Ciphers
    from letterbase.query.lexicons.questions import Words
    from letterbase.query.sets.questions import Sets
    from letterbase.query.wordle.questions import Wordle


class KnowledgeBase:
    """A letterbase file, open for reading. Safe to share between threads, and to use after a fork.

        with KnowledgeBase() as kb:
            kb.blind.best("___ux", "e").best_slot

    `path` defaults to `$LETTERBASE_DB`, and then to the default file, which is built on first use.
    Queries can touch other files only with `allow_files`. `settings` go to DuckDB, such as
    `{"threads": 1}`. A game or lexicon that is asked about often moves into memory, unless `memory` is
    false. Raises `DatabaseFileError` for a file that is missing, damaged or not ours.
    """

    def __init__(
        self,
        path: PathArgument = None,
        *,
        allow_files: bool = False,
        settings: Settings | None = None,
        memory: bool = True,
    ) -> None:
        self.path: Path = ready_path(path).absolute()
        self._allow_files = allow_files
        self._settings = settings
        self._memory = memory
        self._lock = threading.RLock()
        self._engine: Engine | None = None
        self._inherited: Snapshot | None = None
        self._current: Snapshot | None = self._open()
        _IN_THIS_PROCESS.add(self)

    @cached_property
    def blind(self) -> Blind:
        """The blind games."""
        from letterbase.query.blind.questions import Blind

        return Blind(self)

    @cached_property
    def words(self) -> Words:
        """The lexicons and their words."""
        from letterbase.query.lexicons.questions import Words

        return Words(self)

    @cached_property
    def sets(self) -> Sets:
        """Word sets, and the runs of the genetic search."""
        from letterbase.query.sets.questions import Sets

        return Sets(self)

    @cached_property
    def ciphers(self) -> Ciphers:
        """Ciphers: solving and making them, and the saved ones."""
        from letterbase.query.ciphers.questions import Ciphers

        return Ciphers(self)

    @cached_property
    def wordle(self) -> Wordle:
        """The games of Wordle."""
        from letterbase.query.wordle.questions import Wordle

        return Wordle(self)

    @cached_property
    def catalog(self) -> questions.Catalog:
        """What the file holds, and its schema."""
        return questions.Catalog(self)

    def sql(
        self, query: str, parameters: Parameters | None = None, *, frames: Mapping[str, Any] | None = None
    ) -> Rows[Row]:
        """Run one read-only statement. Bind `$name` with a mapping, or `?` with a sequence.

        `frames` are pandas or polars frames by name, which this statement alone can read as tables.
        """
        return sql_rows(*self.stream(query, parameters, frames=frames))

    stream = questions.sql
    verify = questions.verify

    def preload(self, *, games: Iterable[str] | None = None, lexicons: Iterable[str] | None = None) -> None:
        """Load these into memory now. By default that is every game and lexicon of up to 300,000 rows."""
        from letterbase.query.blind.memory import GameCopy
        from letterbase.query.lexicons.memory import LexiconCopy
        from letterbase.query.wordle.memory import TreeCopy

        snapshot = self._snapshot()
        if games is not None or lexicons is not None:
            games = [self.blind.game(name).game for name in _names(games)]
            lexicons = [self.words.lexicon(name).lexicon for name in _names(lexicons)]
        else:
            snapshot.memory.preload(snapshot, TreeCopy, None)
        snapshot.memory.preload(snapshot, GameCopy, games)
        snapshot.memory.preload(snapshot, LexiconCopy, lexicons)

    @property
    def engine(self) -> Engine:
        """A read-only SQLAlchemy engine on the same open file."""
        with self._lock:
            if self._engine is None:
                self._engine = _create_engine(self._snapshot)
            return self._engine

    @property
    def version(self) -> str:
        """A tag for the open version of the file. Every write changes it."""
        return self._snapshot().version

    @property
    def is_stale(self) -> bool:
        """Whether the file has been replaced since it was opened. Costs one `stat`."""
        return version_of(self.path) not in (self.version, "")

    def refresh(self) -> bool:
        """Move to the newest version of the file, and say whether there was one.

        Queries that are under way finish on the old one, which is kept if the new one fails to open.
        """
        with self._lock:
            if not self.is_stale:
                return False
            self._current = self._open(after=self._snapshot())
            self._empty_the_pool()
            return True

    def close(self) -> None:
        """Release the file, once the queries under way have ended. Later ones raise `QueryError`."""
        with self._lock:
            self._empty_the_pool()
            if self._current is not None:
                self._current.cursors.close()
            self._current = self._inherited = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _snapshot(self) -> Snapshot:
        return self._current or self._reopened()

    def _empty_the_pool(self, close: bool = True) -> None:
        if self._engine is not None:
            self._engine.dispose(close)

    def _reopened(self) -> Snapshot:
        with self._lock:
            if self._inherited is not None:
                self._current, self._inherited = self._open(after=self._inherited), None
            if self._current is None:
                raise QueryError(CLOSED)
            return self._current

    def _open(self, after: Snapshot | None = None) -> Snapshot:
        # Read first: if the file is replaced in between, the next refresh opens it once more.
        version = version_of(self.path)
        connection = open_read_only(self.path, allow_files=self._allow_files, settings=self._settings)
        format = stored_format(connection)
        if not is_of_this_release(connection):
            from letterbase.db.older_files import open_migrated

            connection.close()
            advice = "Run `letterbase build` on it where letterbase is installed in full."
            with needing_packages(f"{self.path} is of an earlier release, and reading it", advice):
                connection = open_migrated(self.path, allow_files=self._allow_files, settings=self._settings)
        snapshot = Snapshot(connection, self.path, version, self._memory)
        snapshot.stored_format = format
        if after is not None:
            snapshot.take_over(after)
        return snapshot


def _create_engine(snapshot: Callable[[], Snapshot]) -> Engine:
    """Its connections are cursors of the open file, so they see what every other query sees."""
    with needing_packages("The engine", INSTALL_ALL):
        import sqlalchemy
        from duckdb_sqlalchemy import ConnectionWrapper

    def connect(record: Any) -> ConnectionWrapper:
        cursors = record.info["cursors"] = snapshot().cursors
        return ConnectionWrapper(cursors.new())

    def check_out(_: object, record: Any, __: object) -> None:
        # The file stays open for as long as a connection is in a caller's hands.
        record.info["cursors"].__enter__()
        record.record_info["held"] = record.info["cursors"]

    def check_in(_: object, record: Any) -> None:
        if held := record.record_info.pop("held", None):
            held.__exit__()

    return sqlalchemy.create_engine(
        "duckdb:///:memory:",
        creator=connect,
        poolclass=sqlalchemy.QueuePool,
        pool_events=[(check_out, "checkout"), (check_in, "checkin")],
    )


def _names(given: Iterable[str] | None) -> Iterable[str]:
    return [given] if isinstance(given, str) else given or ()


_IN_THIS_PROCESS: WeakSet[KnowledgeBase] = WeakSet()


def _after_fork() -> None:
    """A child cannot use its parent's DuckDB. It opens the file again when asked, and shares the copies."""
    for kb in _IN_THIS_PROCESS:
        kb._lock = threading.RLock()
        kb._empty_the_pool(close=False)
        kb._current, kb._inherited = None, kb._current or kb._inherited


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
