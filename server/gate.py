"""What every request passes first: the check of its host, the watch on the file, and HTTP's manners."""

import asyncio
import re
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from letterbase.db.errors import LetterbaseError
from letterbase.query import KnowledgeBase
from letterbase.server.exchange import Exchange
from letterbase.server.pages import Reply
from letterbase.server.settings import Settings, is_loopback
from letterbase.server.statuses import error_reply

# SQL may call random() or now(), so its answer does not follow from the file.
_UNTAGGED = ("/api/sql", "/api/health")
_SECONDS_BETWEEN_FAILED_REFRESHES = 1.0


class Gate:
    """Plain ASGI middleware, which costs a lookup far less than Starlette's convenient kind.

    A request for one of the `endpoints`, by method and path, goes straight there and not through the router.
    """

    def __init__(
        self,
        app: ASGIApp,
        kb: KnowledgeBase,
        settings: Settings,
        release: str,
        endpoints: Mapping[tuple[str, str], ASGIApp],
    ) -> None:
        self._endpoints = endpoints
        self._app, self._kb, self._settings, self._release = app, kb, settings, release
        self._refreshing = asyncio.Lock()
        self._next_refresh = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        exchange = Exchange(scope, receive, send)
        app = self._endpoints.get((exchange.scope["method"], scope["path"]), self._app)
        if self._settings.loopback_only and not _is_this_machine(exchange.headers.get(b"host", b"")):
            app = response_of(error_reply(400, "This server answers only for localhost."))
        else:
            if self._kb.is_stale:
                await self._follow_the_file()
            if exchange.is_read and scope["path"].startswith("/api/") and scope["path"] not in _UNTAGGED:
                exchange.tag = self._tag(scope)
                if exchange.has_the_answer:
                    app = Response()
        return await app(exchange.scope, exchange.receive, exchange.send)

    def _tag(self, scope: Scope) -> bytes:
        """It names the URL too, so whoever sends it back has had a 200 here, and no work need be done."""
        url = zlib.crc32(scope["query_string"], zlib.crc32(scope["path"].encode(errors="replace")))
        return f'"{self._release}-{self._kb.version}-{url:x}"'.encode()

    async def _follow_the_file(self) -> None:
        """Open a replaced file before answering. If it cannot be opened, the old one goes on serving."""
        async with self._refreshing:
            if self._kb.is_stale and time.monotonic() >= self._next_refresh:
                self._next_refresh = time.monotonic() + _SECONDS_BETWEEN_FAILED_REFRESHES
                with suppress(LetterbaseError):
                    await asyncio.to_thread(self._kb.refresh)
                    self._next_refresh = 0.0


def response_of(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers)


@lru_cache(maxsize=16)
def _is_this_machine(host: bytes) -> bool:
    return is_loopback(re.sub(r":[0-9]+$", "", host.decode("latin-1")))
