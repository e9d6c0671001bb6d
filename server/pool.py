"""Worker processes for work that a caller could make huge: each has a memory cap and a kill deadline."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from letterbase.server.answers import json_response
from letterbase.server.settings import MAX_RESULT_BYTES, WAITING_A_POOL, WORKERS_A_POOL

_SECONDS_TO_START = 60
# One thread and few arenas keep the address space, which is what the cap counts, near the real use.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class Pool:
    """A few processes that run `server.jobs`. They start on first use, and again after one is killed."""

    def __init__(self, kind: str, path: str, seconds: float, memory: int) -> None:
        self._arguments = [kind, path, str(seconds), str(memory)]
        self._seconds = seconds
        self._idle: list[Process] = []
        self._turns = asyncio.Semaphore(WORKERS_A_POOL)
        self._callers = 0

    async def answer(self, job: str, **arguments: Any) -> Response:
        if self._callers >= WORKERS_A_POOL + WAITING_A_POOL:
            raise HTTPException(
                503, "The server is busy with other queries. Try again soon.", {"Retry-After": "2"}
            )
        self._callers += 1
        try:
            async with self._turns:
                status, body = await self._run(json.dumps([job, arguments]).encode() + b"\n")
        finally:
            self._callers -= 1
        if status != 200:
            raise HTTPException(status, json.loads(body))
        return json_response(body)

    async def close(self) -> None:
        while self._idle:
            await _kill(self._idle.pop())

    async def _run(self, request: bytes) -> tuple[int, bytes]:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await self._start()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(request)
            reply = await asyncio.wait_for(worker.stdout.readuntil(), self._seconds)
        except BaseException as error:
            await _kill(worker)
            if isinstance(error, TimeoutError):
                raise HTTPException(
                    400, f"That takes longer than the time limit of {self._seconds:g} s. Narrow it."
                ) from None
            if isinstance(error, EOFError | ConnectionError | asyncio.LimitOverrunError):
                raise HTTPException(
                    400, "That stopped its worker, most likely at the memory limit. Narrow it."
                ) from None
            raise
        self._idle.append(worker)
        return int(reply[:3]), reply[3:-1]

    async def _start(self) -> Process:
        worker = await asyncio.create_subprocess_exec(
            *[sys.executable, "-P", "-m", "letterbase.server.worker", *self._arguments],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | _ENVIRONMENT,
            limit=2 * MAX_RESULT_BYTES,
        )
        assert worker.stdout
        try:
            await asyncio.wait_for(worker.stdout.readuntil(), _SECONDS_TO_START)
        except (EOFError, TimeoutError):
            await _kill(worker)
            raise HTTPException(
                503, "A worker process could not start. The server's log has the cause."
            ) from None
        return worker


async def _kill(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.wait()
