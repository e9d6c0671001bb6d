"""Bounded queues. What cannot be started soon is refused, so that every request gets a timely answer."""

import asyncio
import json
import os
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace

from letterbase.server.replies import Refusal, Reply
from letterbase.server.routes import Asked, Route
from letterbase.server.settings import WAITING_SECONDS, QueueLimits, Settings
from letterbase.server.worker import past_memory, receive, send

BUSY = "The server is busy with other requests. Try again soon."

# One thread and few arenas keep the address space, which is what the cap counts, near the real use.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "MALLOC_ARENA_MAX": "2",
}


class Queue(ABC):
    def __init__(self, limits: QueueLimits) -> None:
        self.limits = limits
        self._threads = ThreadPoolExecutor(limits.running)
        self._turns = asyncio.Semaphore(limits.running)
        self._callers = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """Taken before a body is read, so that the bodies in memory are bounded too."""
        if self._callers >= self.limits.running + self.limits.waiting:
            raise Refusal(503, "busy", BUSY)
        self._callers += 1
        try:
            yield
        finally:
            self._callers -= 1

    async def answer(self, route: Route, asked: Asked) -> Reply:
        try:
            async with asyncio.timeout(WAITING_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise Refusal(503, "busy", BUSY) from None
        try:
            return await self._run(route, asked)
        finally:
            self._turns.release()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    @abstractmethod
    async def _run(self, route: Route, asked: Asked) -> Reply: ...


class Threads(Queue):
    """For lookups, whose cost is small whatever is asked."""

    def __init__(self, limits: QueueLimits, answer: Callable[[Route, Asked], Reply]) -> None:
        super().__init__(limits)
        self._answer = answer

    async def _run(self, route: Route, asked: Asked) -> Reply:
        return await asyncio.wrap_future(self._threads.submit(self._answer, route, asked))


class _Worker:
    """One process. Its calls block, so they run in a thread: on Windows not every event loop has pipes."""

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
    """Processes for work that a caller could make huge: each has a memory cap and a kill deadline.

    They start on first use, and again after one is killed. With a model, they start at once.
    """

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
            reply = await self._answer_in_time(worker, route, asked)
        except BaseException:
            # Also when the client has hung up, which cancels this.
            worker.kill()
            raise
        self._idle.append(worker)
        return reply or past_memory(self.limits)

    async def _answer_in_time(self, worker: _Worker, route: Route, asked: Asked) -> Reply | None:
        try:
            async with asyncio.timeout(self.limits.seconds):
                return await asyncio.wrap_future(self._threads.submit(worker.answer, route, asked))
        except TimeoutError:
            raise Refusal(
                self.limits.overrun_status,
                "time_limit",
                f"That takes longer than the time limit of {self.limits.seconds:g} s. Narrow it.",
            ) from None
