"""The runner of the benchmarks. `make bench` runs the benchmarks themselves."""

import sys

from support import ROOT, run_process

ONE_BROKEN = """
from benchmarks.harness import Bench, failures_of
print(failures_of(["broken", "evolution"], Bench(*[None] * len(Bench.__dataclass_fields__))))
"""


def test_a_failure_is_reported_and_stops_no_later_benchmark():
    result = run_process(command=[sys.executable, "-c", ONE_BROKEN], cwd=ROOT)
    assert "benchmarks.broken" in result.err
    assert result.out.endswith("skipped: needs --reference\n['broken']\n")
