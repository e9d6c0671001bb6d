"""What every request passes first: the checks of its host and size, and the watch on the file."""

import asyncio
import re
import time
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from letterbase.db.errors import LetterbaseError
from letterbase.server.answers import error_response
from letterbase.server.backend import Backend
from letterbase.server.settings import MAX_BODY_BYTES, is_loopback

_SAFETY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
# SQL may call random() or now(), so its answer does not follow from the file.
_UNTAGGED = ("/api/sql", "/api/health")
_SECONDS_BETWEEN_FAILED_REFRESHES = 1.0


class Gate:
    """Plain ASGI middleware, which costs a lookup far less than Starlette's convenient kind."""

    def __init__(self, app: ASGIApp, backend: Backend) -> None:
        self._app, self._kb, self._settings = app, backend.kb, backend.settings
        self._refreshing = asyncio.Lock()
        self._next_refresh = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        if self._settings.loopback_only and not is_loopback(re.sub(r":[0-9]+$", "", headers.get("host", ""))):
            return await error_response(400, "This server answers only for localhost.")(scope, receive, send)
        await self._follow_the_file()
        is_tagged = (
            scope["method"] == "GET" and scope["path"].startswith("/api/") and scope["path"] not in _UNTAGGED
        )
        tag = f'"{self._kb.version}"' if is_tagged else None
        if tag and tag in headers.get("if-none-match", ""):
            return await Response(status_code=304, headers={"etag": tag})(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
                if tag and message["status"] == 200:
                    MutableHeaders(scope=message)["etag"] = tag
            await send(message)

        return await self._app(scope, _bounded(receive), send_with_headers)

    async def _follow_the_file(self) -> None:
        """Open a replaced file before answering. If it cannot be opened, the old one goes on serving."""
        if self._kb.is_stale:
            async with self._refreshing:
                if self._kb.is_stale and time.monotonic() >= self._next_refresh:
                    self._next_refresh = time.monotonic() + _SECONDS_BETWEEN_FAILED_REFRESHES
                    with suppress(LetterbaseError):
                        await asyncio.to_thread(self._kb.refresh)
                        self._next_refresh = 0.0


def _bounded(receive: Receive) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        if (received := received + len(message.get("body", b""))) > MAX_BODY_BYTES:
            raise HTTPException(413, f"The body is larger than the limit of {MAX_BODY_BYTES:,} bytes.")
        return message

    return receive_within_limit
