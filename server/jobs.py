"""The work that runs in a pool's process. Each job returns the JSON of its answer."""

from contextlib import suppress
from typing import Any

from letterbase.db.errors import LetterbaseError
from letterbase.query import KnowledgeBase
from letterbase.query.sets.filters import SetFilter
from letterbase.server.pages import as_row, encode_page
from letterbase.server.statuses import as_http

_SETTINGS: dict[str, str | int] = {"threads": 1, "memory_limit": "400MB"}


class Jobs:
    def __init__(self, path: str) -> None:
        self._path = path
        self._kb: KnowledgeBase | None = None

    def sql(self, query: str, parameters: dict[str, Any], limit: int) -> bytes:
        # Opened anew each time, because a SELECT can leave state behind, as enable_logging() does.
        with KnowledgeBase(self._path, settings=_SETTINGS) as kb:
            columns, rows = kb.stream(query, parameters)
            return encode_page((dict(zip(columns, row, strict=True)) for row in rows), limit, columns=columns)

    def words(self, limit: int, **filters: Any) -> bytes:
        return encode_page(map(as_row, self._current().words.search(**filters, limit=limit + 1)), limit)

    def count_sets(self, lexicon: str, shape: str, **narrow: Any) -> bytes:
        from letterbase.builders import count_sets

        return encode_page([as_row(count_sets(self._current(), lexicon, shape, narrow=SetFilter(**narrow)))])

    def list_sets(self, lexicon: str, shape: str, limit: int, offset: int, **narrow: Any) -> bytes:
        from letterbase.builders import list_sets

        found = list_sets(
            self._current(), lexicon, shape, narrow=SetFilter(**narrow), limit=limit + 1, offset=offset
        )
        return encode_page(map(as_row, found), limit)

    def solve_cipher(self, text: str, limit: int, **options: Any) -> bytes:
        from letterbase.builders import solve_cipher

        result = solve_cipher(self._current(), text, **options)
        return encode_page(
            map(as_row, result.solutions),
            limit,
            kind=result.puzzle.kind,
            notes=list(map(as_http, result.notes)),
        )

    def _current(self) -> KnowledgeBase:
        self._kb = self._kb or KnowledgeBase(self._path, settings=_SETTINGS)
        with suppress(LetterbaseError):
            self._kb.refresh()
        return self._kb
