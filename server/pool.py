"""Worker processes for work that a caller could make huge: each has a memory cap and a kill deadline."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypeVar

from letterbase.server.queues import Queue
from letterbase.server.replies import Refusal, Reply
from letterbase.server.routes import Asked, Route
from letterbase.server.settings import QueueLimits, Settings
from letterbase.server.worker import past_memory, receive, send

T = TypeVar("T")

# One thread and few arenas keep the address space, which is what the cap counts, near the real use.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "MALLOC_ARENA_MAX": "2",
}


class _Worker:
    """Its calls block, in a thread: not every event loop on Windows can talk to a process."""

    def __init__(self, arguments: list[str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "letterbase.server.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        starting = ThreadPoolExecutor(1)
        self.has_started = starting.submit(lambda: receive(self._replies) is not None)
        starting.shutdown(wait=False)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def answer(self, route: Route, asked: Asked) -> Reply | None:
        """`None` if the process has ended."""
        with suppress(OSError):
            query, body, *rest = asked
            send(self._requests, [route.name, query.decode("latin-1"), *rest], body)
            if message := receive(self._replies):
                (status, headers), body = message
                return Reply(status, headers, body)
        return None

    def kill(self) -> None:
        self._process.kill()


class Pool(Queue):
    """Its processes start on first use, and again after one is killed. With a model, they start at once."""

    def __init__(self, name: str, limits: QueueLimits, settings: Settings) -> None:
        super().__init__(limits)
        # Anyone on the machine can read a process's arguments.
        self._arguments = [name, json.dumps(asdict(replace(settings, token_digest=""))), str(os.getpid())]
        self._idle = [_Worker(self._arguments) for _ in range(limits.running if limits.model else 0)]

    def close(self) -> None:
        super().close()
        while self._idle:
            self._idle.pop().kill()

    async def _run(self, route: Route, asked: Asked) -> Reply:
        self._idle = [worker for worker in self._idle if worker.is_alive]
        worker = self._idle.pop() if self._idle else _Worker(self._arguments)
        try:
            if not worker.has_started.done():
                await asyncio.shield(asyncio.wrap_future(worker.has_started))
        except asyncio.CancelledError:
            # If it were killed, a start that outlasts a request would never end.
            self._idle.insert(0, worker)
            raise
        try:
            if not worker.has_started.result():
                raise Refusal(
                    503, "failed", "A worker process could not start. The server's log has the cause."
                )
            reply = await self._in_time(lambda: worker.answer(route, asked))
        except BaseException:
            # Also when the client has hung up, which cancels this.
            worker.kill()
            raise
        self._idle.append(worker)
        return reply or past_memory(self.limits)

    async def _in_time(self, call: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(self.limits.seconds):
                return await self._in_thread(call)
        except TimeoutError:
            raise Refusal(
                self.limits.overrun_status,
                "time_limit",
                f"That takes longer than the time limit of {self.limits.seconds:g} s. Narrow it.",
            ) from None

    async def _in_thread(self, call: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(call))
