"""What every request passes first: the check of who is asking, the watch on the file, and HTTP's manners."""

import asyncio
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from letterbase.db.errors import LetterbaseError
from letterbase.server.access import is_owner, is_rebound
from letterbase.server.backend import Backend
from letterbase.server.exchange import Exchange
from letterbase.server.pages import Reply
from letterbase.server.parameters import Asked
from letterbase.server.routes import Route
from letterbase.server.statuses import error_reply

# SQL may call random() or now(), so its answer does not follow from the file.
_UNTAGGED = ("/api/sql", "/api/health")
_SECONDS_BETWEEN_FAILED_REFRESHES = 1.0
_UNKNOWN_HOST = error_reply(400, "This server does not know that host name. `serve --allow-host` adds one.")


class Gate:
    """Plain ASGI middleware, which costs a lookup far less than Starlette's convenient kind.

    A request for one of the `routes` goes straight there, and not through the router.
    """

    def __init__(self, app: ASGIApp, backend: Backend, routes: Iterable[Route], release: str) -> None:
        self._app, self._backend, self._kb, self._release = app, backend, backend.kb, release
        self._routes = {(route.method, route.path): route for route in routes if "{" not in route.path}
        self._refreshing = asyncio.Lock()
        self._next_refresh = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        exchange = Exchange(scope, receive, send)
        scope, settings = exchange.scope, self._backend.settings
        scope["is_owner"] = is_owner(settings, exchange.headers)
        route = self._routes.get((scope["method"], scope["path"]))
        reply = None
        if not scope["is_owner"] and is_rebound(settings, exchange.headers, scope["server"][1]):
            reply = _UNKNOWN_HOST
        else:
            if self._kb.is_stale and not (reply := self._from_the_old_file(route, scope)):
                await self._follow_the_file()
            if exchange.is_read and scope["path"].startswith("/api/") and scope["path"] not in _UNTAGGED:
                exchange.tag = self._tag(scope)
                if exchange.has_the_answer:
                    reply = Reply(200, {}, b"")
        if reply:
            return await _send_reply(reply, exchange.send)
        app = partial(serve_route, self._backend, route) if route else self._app
        return await app(scope, exchange.receive, exchange.send)

    def _tag(self, scope: Scope) -> bytes:
        """It names the URL and the kind of caller, so whoever sends it back has had this very answer."""
        url = zlib.crc32(scope["query_string"], zlib.crc32(scope["path"].encode(errors="replace")))
        caller = "owner" if scope["is_owner"] else "visitor"
        return f'"{self._release}-{self._kb.version}-{url:x}-{caller}"'.encode()

    def _from_the_old_file(self, route: Route | None, scope: Scope) -> Reply | None:
        """While an earlier request opens the new file, a lookup that the old one answers does not wait."""
        if route and route.method == "GET" and self._refreshing.locked():
            with suppress(LetterbaseError):
                return self._backend.at_once(route, Asked(scope["query_string"], b"", {}, scope["is_owner"]))
        return None

    async def _follow_the_file(self) -> None:
        """Open a replaced file before answering. If it cannot be opened, the old one goes on serving."""
        async with self._refreshing:
            if self._kb.is_stale and time.monotonic() >= self._next_refresh:
                self._next_refresh = time.monotonic() + _SECONDS_BETWEEN_FAILED_REFRESHES
                with suppress(LetterbaseError):
                    await asyncio.to_thread(self._kb.refresh)
                    self._next_refresh = 0.0


async def serve_route(backend: Backend, route: Route, scope: Scope, receive: Receive, send: Send) -> None:
    await _send_reply(await backend.answer(route, Request(scope, receive)), send)


async def _send_reply(reply: Reply, send: Send) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in reply.headers.items()]
    headers.append((b"content-length", b"%d" % len(reply.body)))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    await send({"type": "http.response.body", "body": reply.body})
