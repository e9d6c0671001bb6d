"""What several test files share."""

import io
import json
import lzma
import os
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import httpx
import pytest

from letterbase.builders import Notice
from letterbase.query import LetterbaseError

ROOT = Path(__file__).parents[1]
REFERENCE = Path(os.environ.get("LETTERBASE_REFERENCE", os.devnull))
# The packages, from the lowest up.
LAYERS = ["solvers", "db", "formats", "query", "builders", "server", "cli"]
COMMAND = [sys.executable, "-m", "letterbase.cli"]

ENDLESS = "SELECT count(*) FROM range(1000000000000) WHERE hash(range) % 7 = 3"
SEVEN_WORDS = ["chunk", "fjord", "gymps", "lunch", "salad", "vibex", "waltz"]
SLOT_MACHINE = (ROOT / "builders" / "data" / "slot_machine.txt").read_text().partition("\n")[2]
SLOT_MACHINE_ROWS = [line.split() for line in SLOT_MACHINE.splitlines()]
SLOT_MACHINE_ANSWERS = [
    f"three flush torch after {word} fifth court lifts ultra ethic" for word in ("optic", "ontic")
]

needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="the reference files are absent: set LETTERBASE_REFERENCE"
)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def outcome(call, *arguments, **keywords):
    """What a call returns or raises, in a form that compares."""
    try:
        return call(*arguments, **keywords)
    except LetterbaseError as error:
        return type(error), str(error)


def notices_of(write, *arguments, **keywords):
    reports = []
    write(*arguments, **keywords, progress=reports.append)
    return [report for report in reports if isinstance(report, Notice)]


def require(found, what):
    """Skip without a tool, except where all of them are meant to be installed."""
    if not found:
        (pytest.fail if os.environ.get("LETTERBASE_REQUIRE_TOOLS") else pytest.skip)(
            f"{what} is not installed"
        )
    return found


def run_process(*arguments, command=COMMAND, timeout=120, **options):
    options.setdefault("input", "")
    done = subprocess.run(
        [*command, *map(str, arguments)], capture_output=True, text=True, timeout=timeout, **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def change_directly(path, sql):
    """Write to a file as a user's own DuckDB client would."""
    with duckdb.connect() as client:
        client.execute(f"ATTACH '{path}' AS file; USE file; {sql}; CHECKPOINT")


def unpacked_fixture(format, folder):
    """A file as the release that brought this format wrote it."""
    packed = ROOT / "tests" / "fixtures" / f"format-{format}.duckdb.xz"
    (path := folder / "old.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    return path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


@contextmanager
def serving(path, *options):
    """A client of a real server on a free loopback port. It sends the server's token, `client.token`."""
    command = [*COMMAND, "serve", "--db", str(path), "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address, token = server.stderr.readline().split()[-1].split("#token=")
            headers = {"authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as client:
                client.server, client.token = server, token
                wait_until(lambda: _answers(client))
                yield client
        finally:
            server.terminate()
            log = server.communicate(timeout=60)[1]
    assert "Traceback" not in log, log


def _answers(client):
    try:
        return client.get("/api/health").is_success
    except httpx.TransportError:
        return False


def hear_ctrl_c():
    """A child inherits an ignored SIGINT when the tests run in the background."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
