"""Input past each limit of docs/limits.md is refused, under caps on memory and processor time."""

import gzip
import os
import resource
import sys

import pytest
from support import run_process, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")

ADD = ["lexicon", "add", "FILE", "--name", "x"]
SOLVE = ["cipher", "solve", "FILE"]
ENTITIES = '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;&b;&b;">]><a>&c;</a>'
FAR_CELLS = '<!----><a><grid><cell x="1" y="1" number="1"/><cell x="99999999" y="9" number="1"/></grid></a>'

CASES = {
    "slots": (["blind", "add", "g", "--values", "1-1000", "--slots", 61], None, "60 slots"),
    "values": (["blind", "add", "g", "--values", "1-999999999999", "--slots", 2], None, "50,000 values"),
    "values times slots": (["blind", "add", "g", "--values", "1-12501", "--slots", 20], None, "250,000"),
    "game alphabet": (["blind", "add", "g", "--values", "一-龥", "--slots", 2], None, "1,000 letters"),
    "simulation": (["blind", "compare", "--simulate", 10**8 + 1], None, "100,000,000"),
    "batch": (["blind", "rank"], lambda: b"_____ a\n" * 1_000_001, "1,000,000 lines"),
    "standard input": (["sql", "-"], lambda: b" " * 50_000_001, "50 MB"),
    "name": (["blind", "add", "g" * 101, "--values", "a-z", "--slots", 2], None, "1 to 100"),
    "endless list": (["lexicon", "add", "/dev/zero", "--name", "x"], None, "200 MB"),
    "gzip bomb": (ADD, lambda: gzip.compress(b"a" * 10**7) * 1000, "200 MB"),
    "lines": (ADD, lambda: b"ab\n" * 10_000_001, "10,000,000 entries"),
    "entries on a line": (ADD, lambda: b"ab," * 60_000_000, "10,000,000 entries"),
    "entries between spaces": (ADD, lambda: b"ab " * 60_000_000, "10,000,000 entries"),
    "list alphabet": (ADD, lambda: "\n".join(map(chr, range(0x4E00, 0x5000))).encode(), "64 letters"),
    "filter": (["words", "--regex", "a" * 1001], None, "1,000 characters"),
    "shape": (["sets", "count", "--shape", "999999x999999"], None, "64 letters"),
    "search": (["sets", "count", "--lexicon", "english-huge", "--shape", "1,2,3,4,5,6"], None, "too large"),
    "population": (["sets", "evolve", "--population", 10**9], None, "25,000,000"),
    "zip bomb": (SOLVE, lambda: zipped(puzzle=b"<" * 10**8), "2 MB"),
    "xml entities": (SOLVE, ENTITIES.encode, "entities"),
    "grid": (SOLVE, FAR_CELLS.encode, "100 a side"),
    "nested json": (SOLVE, lambda: b"[" * 50_000, "JSON"),
    "puzzle text": (SOLVE, lambda: b"abc. " * 20_001, "100,000 characters"),
    "puzzle words": (SOLVE, lambda: b"1 2 3\n" * 2001, "2,000"),
    "puzzle word": (SOLVE, lambda: b"1 2 " * 51, "limit is 100"),
    "made rows": (["cipher", "make", "--rows", 101], None, "limit of 100"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(built, tmp_path, case):
    arguments, content, cause = CASES[case]
    file = tmp_path / "input"
    file.write_bytes(content() if content else b"")
    with file.open() as stdin:
        named = [file if argument == "FILE" else argument for argument in arguments]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        result = run_process(*named, "--db", built, preexec_fn=cap, input=None, stdin=stdin, env=environment)
    file.unlink()
    assert (result.code, result.out) == (2, "")
    assert cause in result.err.splitlines()[-1]
