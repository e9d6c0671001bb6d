"""Copies in memory of what the hot questions read. SQL is the definition, and tests hold each copy to it."""

import math
import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from letterbase.db.errors import LetterbaseError

# A `Snapshot`. It owns a `Memory`, so this module cannot import it.
Snapshot = Any

# Loading costs about as much as this many questions in SQL, and a one-shot command asks fewer.
CALLS_BEFORE_LOADING = 8
MOST_ROWS_TO_PRELOAD = 300_000
MOST_ROWS_UNASKED = 1_000_000
MOST_ROWS_IN_ALL = 2_000_000
MOST_SOLVED = 4


class NotInMemory(Exception):
    """The answer needs SQL or a scan. Ask again where there is time."""


class _OnlyLookups(threading.local):
    """Inside `with ONLY_LOOKUPS`, as on a server's event loop, slow work raises before it starts."""

    is_on = False

    def __enter__(self) -> None:
        self.is_on = True

    def __exit__(self, *exception: object) -> None:
        self.is_on = False

    def before_slow_work(self) -> None:
        if self.is_on:
            raise NotInMemory


ONLY_LOOKUPS = _OnlyLookups()


class Copy(ABC):
    """One game, lexicon or the like, in memory. It keeps no snapshot, since it may outlive its own."""

    @abstractmethod
    def __init__(self, snapshot: Snapshot, name: str) -> None: ...

    @classmethod
    @abstractmethod
    def usual_name(cls, snapshot: Snapshot) -> str:
        """The one that a question is about unless it names another."""

    @classmethod
    @abstractmethod
    def sizes(cls, snapshot: Snapshot) -> dict[str, int]:
        """The names that can be loaded, and about how many rows each has."""

    @classmethod
    @abstractmethod
    def sources(cls, snapshot: Snapshot, name: str) -> list[str]:
        """The rows that it is loaded from, as queries that may use `$name`. A refresh compares them."""


CopyT = TypeVar("CopyT", bound=Copy)
_Key = tuple[type[Copy], str]


class Memory:
    """The copies of one version of the file. Unless `is_on`, there are none."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self._copies: dict[_Key, Any] = {}
        self._checksums: dict[_Key, object] = {}
        self._sizes: dict[type[Copy], dict[str, int]] = {}
        self._calls: Counter[_Key] = Counter()
        self._loading = threading.Lock()

    def copy(self, snapshot: Snapshot, kind: type[CopyT], name: str, calls: int) -> CopyT | None:
        """The copy, which is loaded once it has been asked for often enough."""
        copy: CopyT | None = self._copies.get((kind, name))
        if copy is not None or not self.is_on:
            return copy
        if kind in self._sizes and name not in self._sizes[kind]:
            return None
        self._calls[kind, name] += calls
        if (
            self._calls[kind, name] > CALLS_BEFORE_LOADING
            and self._has_room(snapshot, kind, name, MOST_ROWS_UNASKED)
            # While one thread loads, the others go on by SQL.
            and self._loading.acquire(blocking=False)
        ):
            if ONLY_LOOKUPS.is_on:
                threading.Thread(target=self._load_in_turn, args=(snapshot, kind, name)).start()
            else:
                self._load_in_turn(snapshot, kind, name)
        return self._copies.get((kind, name))

    def preload(self, snapshot: Snapshot, kind: type[Copy], names: Iterable[str] | None) -> None:
        """Load `names`, by default those that are of a modest size."""
        sizes = self._sizes_of(snapshot, kind) if self.is_on else {}
        with self._loading:
            for name in filter(sizes.__contains__, list(sizes) if names is None else names):
                if names is not None or self._has_room(snapshot, kind, name, MOST_ROWS_TO_PRELOAD):
                    self._load(snapshot, kind, name)

    def take_over(self, snapshot: Snapshot, older: "Memory") -> None:
        """Hold what an older version held: the same copy where its rows are unchanged, else a new one."""
        for kind in list(older._sizes):
            self._sizes_of(snapshot, kind)
        for (kind, name), copy in list(older._copies.items()):
            if self._sizes[kind].get(name, math.inf) <= max(MOST_ROWS_UNASKED, 2 * older._sizes[kind][name]):
                if (checksum := _checksum(snapshot, kind, name)) != older._checksums[kind, name]:
                    copy = kind(snapshot, name)
                self._checksums[kind, name], self._copies[kind, name] = checksum, copy

    def _has_room(self, snapshot: Snapshot, kind: type[Copy], name: str, most: int) -> bool:
        held = sum(self._sizes[each][named] for each, named in list(self._copies))
        return self._sizes_of(snapshot, kind).get(name, math.inf) <= min(most, MOST_ROWS_IN_ALL - held)

    def _sizes_of(self, snapshot: Snapshot, kind: type[Copy]) -> dict[str, int]:
        if kind not in self._sizes:
            self._sizes[kind] = kind.sizes(snapshot)
        return self._sizes[kind]

    def _load_in_turn(self, snapshot: Snapshot, kind: type[Copy], name: str) -> None:
        try:
            self._load(snapshot, kind, name)
        except (LetterbaseError, MemoryError):
            # Nobody asked for the copy. SQL goes on answering, or says what is wrong.
            self._sizes[kind].pop(name, None)
        finally:
            self._loading.release()

    def _load(self, snapshot: Snapshot, kind: type[Copy], name: str) -> None:
        if (kind, name) not in self._copies:
            self._checksums[kind, name] = _checksum(snapshot, kind, name)
            self._copies[kind, name] = kind(snapshot, name)


class RecentlySolved:
    """Overlays of the file, each with something that was solved on the spot.

    It keeps the one used last, and up to `MOST_SOLVED` in all while their rows fit `MOST_ROWS_IN_ALL`.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Snapshot, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, solve: Callable[[], tuple[Snapshot, int]]) -> Snapshot:
        """`solve` gives the overlay and its number of rows. Two threads that ask at once may both solve."""
        if not (solved := self._kept.get(key)):
            ONLY_LOOKUPS.before_slow_work()
            solved = solve()
        with self._lock:
            kept = self._kept
            kept.pop(key, None)
            while kept and (
                len(kept) >= MOST_SOLVED
                or solved[1] + sum(rows for _, rows in kept.values()) > MOST_ROWS_IN_ALL
            ):
                del kept[next(iter(kept))]
            kept[key] = solved
        return solved[0]


def _checksum(snapshot: Snapshot, kind: type[Copy], name: str) -> object:
    sums = (
        f"SELECT count(*), sum(hash(*COLUMNS(*))) FROM ({source})" for source in kind.sources(snapshot, name)
    )
    return [snapshot.fetch(query, {"name": name} if "$name" in query else ()) for query in sums]
