"""Other DuckDB clients, which `make test` installs beside the packages."""

import json
import os
import sys
from pathlib import Path

from support import require, run_process

INSTALLED = "installed"
PYTHON_CLIENTS = ["duckdb-1.4", "duckdb-1.5", "duckdb-2.0.0"]
CLIENTS = [*PYTHON_CLIENTS, "node"]

_PYTHON = """
import duckdb, json, os, sys
assert duckdb.__version__.startswith(os.environ.get("DUCKDB_CLIENT", "").removeprefix("duckdb-"))
client = duckdb.connect(sys.argv[1], read_only=True).execute("SET enable_progress_bar = false")
print(json.dumps([client.execute(query).fetchall() for query in json.load(sys.stdin)]))
"""
# The memory limit is far off: it only keeps a macro that has lost its own from taking the machine.
_MEASURED = """
import duckdb, json, resource, sys
settings = {"threads": 16, "memory_limit": "5GB", "temp_directory": ""}
client = duckdb.connect(sys.argv[1], read_only=True, config=settings)
client.execute("SET enable_progress_bar = false")
def outcome(query):
    try:
        return str(client.execute(query).fetchall())
    except duckdb.Error as error:
        return str(error)
outcomes = list(map(outcome, json.load(sys.stdin)))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([outcomes, peak]))
"""
_NODE = """
import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
const client = await (await DuckDBInstance.create(process.argv[1], { access_mode: "READ_ONLY" })).connect();
const answers = [];
for (const query of JSON.parse(readFileSync(0))) answers.push((await client.runAndReadAll(query)).getRows());
console.log(JSON.stringify(answers));
"""


def as_text(query):
    """Clients differ in how they hand over values, but not in how DuckDB prints them."""
    return f"SELECT COLUMNS(*)::VARCHAR FROM ({query})"


def _run(client, command, path, queries):
    options = {}
    if client != INSTALLED:
        folder = Path(sys.prefix, client)
        require(folder.is_dir(), f"the client {client}")
        options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder), "DUCKDB_CLIENT": client}}
    return run_process(path, command=command, input=json.dumps(list(queries)), timeout=300, **options).rows


def answers_of(client, path, queries):
    command = (
        ["node", "--input-type=module", "-e", _NODE] if client == "node" else [sys.executable, "-c", _PYTHON]
    )
    return dict(zip(queries, _run(client, command, path, map(as_text, queries)), strict=True))


def outcomes_and_peak_bytes(client, path, queries):
    """Each query's rows or error as text, and the peak memory of a Python client with many threads."""
    # A child starts with its parent's peak, so a shell stands between it and pytest.
    return _run(client, ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-c", _MEASURED], path, queries)


def our_answers(kb, queries):
    return {query: list(map(list, kb.sql(as_text(query)))) for query in queries}
