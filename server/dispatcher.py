"""What every request passes first: the check of who is asking, the watch on the file, and HTTP's manners."""

import asyncio
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from letterbase.db.errors import LetterbaseError
from letterbase.server.access import is_owner, is_rebound
from letterbase.server.backend import Backend
from letterbase.server.conventions import HttpCall
from letterbase.server.replies import Reply, error_reply
from letterbase.server.routes import Asked, Route

# SQL may call random() or now(), so its answer does not follow from the file.
_UNTAGGED = ("/api/sql", "/api/health")
_SECONDS_BETWEEN_FAILED_REFRESHES = 1.0
_UNKNOWN_HOST = error_reply(
    400, "unknown_host", "This server does not know that host name. Whoever runs it can allow one."
)


class Dispatcher:
    """Plain ASGI middleware, which costs a lookup far less than Starlette's convenient kind.

    A request for one of the `routes` is answered here. The application behind it has the page.
    """

    def __init__(self, app: ASGIApp, backend: Backend, routes: Iterable[Route], release: str) -> None:
        self._app, self._backend, self._kb, self._release = app, backend, backend.kb, release
        self._routes: dict[str, dict[str, Route]] = {}
        for route in routes:
            self._routes.setdefault(route.path.partition("{")[0], {})[route.method] = route
        self._refreshing = asyncio.Lock()
        self._next_refresh = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        call = HttpCall(scope, receive, send)
        scope, settings = call.scope, self._backend.settings
        scope["is_owner"] = is_owner(settings, call.headers)
        scope["wants_labels"] = call.headers.get(b"letterbase-wording") == b"labels"
        by_method = self._routes_at(scope)
        route, reply = by_method.get(scope["method"]), None
        if not scope["is_owner"] and is_rebound(settings, call.headers, scope["server"][1]):
            reply = _UNKNOWN_HOST
        elif by_method and not route:
            allowed = ", ".join(sorted([*by_method, "HEAD"] if "GET" in by_method else by_method))
            reply = error_reply(405, "no_route", "Method Not Allowed", allow=allowed)
        elif route:
            if self._kb.is_stale and not (reply := self._from_the_old_file(route, scope)):
                await self._follow_the_file()
            if call.is_read and scope["path"] not in _UNTAGGED:
                call.tag = self._tag(scope)
                if call.has_the_answer:
                    reply = Reply(200, {}, b"")
            reply = reply or await self._backend.answer(route, Request(scope, call.receive))
        if not reply:
            return await self._app(scope, call.receive, call.send)
        headers = [(name.lower().encode(), value.encode()) for name, value in reply.headers.items()]
        headers.append((b"content-length", b"%d" % len(reply.body)))
        await call.send({"type": "http.response.start", "status": reply.status, "headers": headers})
        return await call.send({"type": "http.response.body", "body": reply.body})

    def _routes_at(self, scope: Scope) -> dict[str, Route]:
        """By method. A route's path may end in a parameter, which goes into `path_params`."""
        if found := self._routes.get(scope["path"]):
            return found
        start, _, last = scope["path"].rpartition("/")
        found = self._routes.get(f"{start}/", {})
        scope["path_params"] = {each.path.partition("{")[2][:-1]: last for each in found.values()}
        return found

    def _tag(self, scope: Scope) -> bytes:
        """It names the URL and the kind of caller, so whoever sends it back has had this very answer."""
        url = zlib.crc32(scope["query_string"], zlib.crc32(scope["path"].encode(errors="replace")))
        caller = "owner" if scope["is_owner"] else "visitor"
        caller += "-labels" if scope["wants_labels"] else ""
        return f'"{self._release}-{self._kb.version}-{url:x}-{caller}"'.encode()

    def _from_the_old_file(self, route: Route, scope: Scope) -> Reply | None:
        """While an earlier request opens the new file, a lookup that the old one answers does not wait."""
        if route.method != "GET" or not self._refreshing.locked():
            return None
        reply = self._backend.at_once(route, Asked.of(scope))
        return reply if reply and reply.status == 200 else None

    async def _follow_the_file(self) -> None:
        """Open a replaced file before answering. If it cannot be opened, the old one goes on serving."""
        async with self._refreshing:
            if self._kb.is_stale and time.monotonic() >= self._next_refresh:
                self._next_refresh = time.monotonic() + _SECONDS_BETWEEN_FAILED_REFRESHES
                with suppress(LetterbaseError):
                    await asyncio.to_thread(self._kb.refresh)
                    self._next_refresh = 0.0
