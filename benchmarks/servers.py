"""Starting a server for a benchmark, on a free loopback port."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx

from benchmarks.harness import Bench


@contextmanager
def serving(bench: Bench, *command: object) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Its URL, once it answers, and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*map(str, command), "--host", "127.0.0.1", "--port", str(port)]
    url, environment = f"http://127.0.0.1:{port}", os.environ | {"LETTERBASE_DB": str(bench.db)}
    with subprocess.Popen(arguments, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(httpx.TransportError):
                    httpx.get(url, trust_env=False)
                    break
                time.sleep(0.1)
            yield url, server
        finally:
            server.terminate()
