"""A request and its response by the conventions of RFC 9110: HEAD, preconditions, a body left unread."""

import asyncio
import re
from contextlib import suppress

from starlette.types import Message, Receive, Scope, Send

from letterbase.server.replies import error_reply
from letterbase.server.settings import SENDING_SECONDS

_SAFETY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
_ENTITY_TAG = re.compile(rb'(?:W/)?"[^"]*"')
_OTHER_VERSION = error_reply(412, "other_version", "If-Match names another version of this answer.")


class HttpCall:
    """Stands between the server and the application, which sees a HEAD as a GET, and no final slash."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.headers: dict[bytes, bytes] = {}
        for name, value in scope["headers"]:
            self.headers[name] = self.headers[name] + b"," + value if name in self.headers else value
        self._is_head = scope["method"] == "HEAD"
        method, path = "GET" if self._is_head else scope["method"], scope["path"].rstrip("/") or "/"
        self.scope: Scope = {**scope, "method": method, "path": path}
        self.is_read = self.scope["method"] == "GET"
        self.tag: bytes | None = None
        self._receive, self._send = receive, send
        self._is_sending = b"expect" not in self.headers and (
            b"transfer-encoding" in self.headers or self.headers.get(b"content-length", b"0") != b"0"
        )
        self._replacement: bytes | None = None

    @property
    def has_the_answer(self) -> bool:
        """Whether the client names this very tag. A proxy that compresses makes it weak."""
        named = self.headers.get(b"if-none-match")
        return named is not None and self.tag in [
            tag.removeprefix(b"W/") for tag in _ENTITY_TAG.findall(named)
        ]

    async def receive(self) -> Message:
        message = await self._receive()
        self._is_sending = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            if self.is_read and message["status"] == 200:
                self._apply_preconditions(message)
            message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
            return await self._send(message)
        if self._is_head or self._replacement is not None:
            if message.get("more_body"):
                return None
            message = {"type": "http.response.body", "body": b"" if self._is_head else self._replacement}
        if self._is_sending and not message.get("more_body"):
            # Closing with data unread resets the connection, and the client would lose the answer.
            await self._send({**message, "more_body": True})
            await self._pass_over_the_body()
            message = {"type": "http.response.body"}
        return await self._send(message)

    def _apply_preconditions(self, start: Message) -> None:
        """They count only where the answer would be 200 without them."""
        if self.tag:
            start["headers"] = [*start["headers"], (b"etag", self.tag)]
        if b"if-match" not in self.headers and b"if-none-match" not in self.headers:
            return
        self.tag = dict(start["headers"]).get(b"etag")
        required = self.headers.get(b"if-match", b"*")
        if required != b"*" and self.tag not in _ENTITY_TAG.findall(required):
            self._replacement = _OTHER_VERSION.body
            length = b"%d" % len(self._replacement)
            start.update(
                status=412, headers=[(b"content-type", b"application/json"), (b"content-length", length)]
            )
        elif self.headers.get(b"if-none-match") == b"*" or self.has_the_answer:
            self._replacement = b""
            start.update(status=304, headers=[(b"etag", self.tag)] if self.tag else [])

    async def _pass_over_the_body(self) -> None:
        with suppress(TimeoutError, asyncio.CancelledError):
            async with asyncio.timeout(SENDING_SECONDS):
                while self._is_sending:
                    await self.receive()
