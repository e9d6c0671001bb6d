"""Answering a request: at once from memory if that can be done, and else in its turn."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request

from letterbase.db.errors import LetterbaseError
from letterbase.query import KnowledgeBase
from letterbase.query.memory import ONLY_LOOKUPS, NotInMemory
from letterbase.server.queues import BUSY, Pool, Queue, Threads
from letterbase.server.replies import Refusal, Reply, error_reply, is_out_of_memory, reply_to
from letterbase.server.routes import Asked, Route
from letterbase.server.settings import (
    MAX_BODY_BYTES,
    SENDING_SECONDS,
    SMALL_REQUEST_BYTES,
    SPARE_SECONDS,
    Settings,
)

_JSON_TYPE = re.compile(r"(?i)\s*application/([^;]+\+)?json\s*(;|$)")


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.kb = KnowledgeBase(settings.path)
        self._queues: dict[str, Queue] = {
            name: Pool(name, limits, settings) if limits.memory else Threads(limits, self._answer_here)
            for name, limits in settings.queues.items()
        }

    async def answer(self, route: Route, request: Request) -> Reply:
        try:
            asked = Asked.of(request.scope)
            if route.runs_sql:
                self._check_sql_is_open(asked)
            if route.method == "GET" and (reply := self.at_once(route, asked)):
                return reply
            return await self._in_turn(route, asked, request)
        except (LetterbaseError, MemoryError) as error:
            if isinstance(error, LetterbaseError) and not is_out_of_memory(error):
                return reply_to(error)
            return error_reply(503, "busy", "The server is out of memory. Try again soon.")
        except (TimeoutError, ClientDisconnect):
            return error_reply(503, "busy", BUSY)
        except asyncio.CancelledError:
            return error_reply(503, "busy", "The server is shutting down.")

    def close(self) -> None:
        for queue in self._queues.values():
            queue.close()
        self.kb.close()

    def _check_sql_is_open(self, asked: Asked) -> None:
        if self.settings.no_sql:
            raise Refusal(403, "sql_off", "SQL is off on this server. Whoever runs it can turn it on.")
        if not asked.is_owner:
            waiver = " The server waives it only under the host names that it was told to allow."
            raise Refusal(
                401,
                "token_needed",
                "SQL needs the token in the link that `letterbase serve` printed. "
                f"Send it as `Authorization: Bearer TOKEN`.{waiver if self.settings.allow_sql else ''}",
            )

    def _answer_here(self, route: Route, asked: Asked) -> Reply:
        return route.answer(self.kb, self.settings, asked)

    def at_once(self, route: Route, asked: Asked) -> Reply | None:
        if route.from_memory and len(asked.query) + len(asked.body) <= SMALL_REQUEST_BYTES:
            with suppress(NotInMemory), ONLY_LOOKUPS:
                return self._answer_here(route, asked)
        return None

    async def _in_turn(self, route: Route, asked: Asked, request: Request) -> Reply:
        queue = self._queues[route.queue_for(asked)]
        with queue.place():
            async with asyncio.timeout(queue.limits.seconds + SPARE_SECONDS):
                if route.method == "POST":
                    asked = asked._replace(body=await _json_body(request))
                    if reply := self.at_once(route, asked):
                        return reply
                return await _while_connected(request, queue.answer(route, asked))


async def _json_body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(SENDING_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise Refusal(
                        413, "past_limit", f"The body is larger than the limit of {MAX_BODY_BYTES:,} bytes."
                    )
    except TimeoutError:
        raise Refusal(
            408, "time_limit", f"The body took more than {SENDING_SECONDS:g} s to arrive."
        ) from None
    # A page of another origin can post any other type without the browser asking us first.
    if not _JSON_TYPE.match(request.headers.get("content-type", "")):
        raise Refusal(
            422, "bad_argument", "The body must be JSON, sent with `Content-Type: application/json`."
        )
    return bytes(body)


async def _while_connected(request: Request, answering: Awaitable[Reply]) -> Reply:
    """Cancel the work if the client hangs up."""

    async def hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    work, watch = asyncio.ensure_future(answering), asyncio.ensure_future(hung_up())
    try:
        await asyncio.wait([work, watch], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    finally:
        work.cancel()
        watch.cancel()
