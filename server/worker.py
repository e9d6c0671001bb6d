"""A pool's process. It reads a job a line, and writes a line for each: a status, then JSON."""

import json
import math
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from letterbase.db.errors import LetterbaseError
from letterbase.server.jobs import Jobs
from letterbase.server.statuses import status_and_message


def main(kind: str, path: str, seconds: str, memory: str) -> None:
    # A query can make DuckDB log to standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if kind == "search":
        import letterbase.builders  # noqa: F401 (loaded now, so that it counts against no job's limits)
    _confine(int(memory))
    jobs = Jobs(path)
    replies.write(b"\n")
    replies.flush()
    for line in sys.stdin.buffer:
        # The server kills a late job. This ends one whose server has died.
        _alarm(math.ceil(float(seconds)) + 2)
        replies.write(b"%d%s\n" % _run(jobs, *json.loads(line)))
        replies.flush()
        _alarm(0)


def _run(jobs: Jobs, job: str, arguments: dict[str, object]) -> tuple[int, bytes]:
    try:
        return 200, getattr(jobs, job)(**arguments)
    except LetterbaseError as error:
        status, message = status_and_message(error)
        return status, json.dumps(message).encode()
    except (MemoryError, RecursionError):
        return 400, json.dumps("That needs more than the memory limit. Narrow it.").encode()


def _confine(memory: int) -> None:
    """Yield the processor to lookups, and grow by at most `memory` bytes."""
    if sys.platform != "win32":
        import resource

        os.nice(15)
        with suppress(OSError):
            memory += int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for limit, value in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            # macOS refuses a cap on the address space, and a lower cap may be in force already.
            with suppress(ValueError):
                resource.setrlimit(limit, (value, value))


def _alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
