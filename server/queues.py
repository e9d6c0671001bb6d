"""Bounded queues. What cannot be started soon is refused, so that every request gets a timely answer."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from letterbase.server.replies import Refusal, Reply
from letterbase.server.routes import Asked, Route
from letterbase.server.settings import WAITING_SECONDS, QueueLimits

BUSY = "The server is busy with other requests. Try again soon."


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
