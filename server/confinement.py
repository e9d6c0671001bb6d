"""What keeps a worker process from harming the server or outliving it."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.5


def confine(memory: int, parent: int) -> None:
    """Yield the processor to lookups, grow by at most `memory` bytes, and end with the process `parent`."""
    if sys.platform == "win32":
        from letterbase.server import confinement_windows

        confinement_windows.confine(memory, parent)
    else:
        import resource

        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
        os.nice(15)
        with suppress(OSError):
            memory += int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for limit, value in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            # macOS refuses a cap on the address space, and a lower cap may be in force already.
            with suppress(ValueError):
                resource.setrlimit(limit, (value, value))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)
