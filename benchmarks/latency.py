"""How long one command takes, as a whole process."""

import os
import pty
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.harness import LETTERBASE, Bench, compare, medians, run


def measure(bench: Bench) -> None:
    rank = (LETTERBASE, "blind", "rank", "___ux", "e", "--db", bench.db)
    minimal, piped, on_terminal, help_text = medians(
        30,
        partial(run, sys.executable, Path(__file__).with_name("minimal_lookup.py"), bench.db, "___ux", "e"),
        partial(run, *rank),
        partial(_run_on_terminal, *rank),
        partial(run, LETTERBASE, "--help"),
    )
    compare("blind rank, whole process, to a pipe", piped, "minimal program", minimal)
    compare("blind rank, whole process, to a terminal", on_terminal, "minimal program", minimal)
    compare("--help", help_text, "minimal program", minimal)


def _run_on_terminal(*command: object) -> None:
    ours, theirs = pty.openpty()
    subprocess.run(list(map(str, command)), stdout=theirs, stderr=theirs, check=True)
    os.close(ours)
    os.close(theirs)
