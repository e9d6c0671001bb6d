"""Other DuckDB clients, which `make test` installs beside the packages."""

import json
import os
import sys
from pathlib import Path

from support import require, run_process

CLIENTS = ["duckdb-1.4", "duckdb-1.5", "duckdb-2.0.0", "node"]

_PYTHON = """
import duckdb, json, os, sys
assert duckdb.__version__.startswith(os.path.basename(os.getcwd()).removeprefix("duckdb-"))
client = duckdb.connect(sys.argv[1], read_only=True).execute("SET enable_progress_bar = false")
print(json.dumps([client.execute(query).fetchall() for query in json.load(sys.stdin)]))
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


def answers_of(client, path, queries):
    folder = Path(sys.prefix, client)
    require(folder.is_dir(), f"the client {client}")
    result = run_process(
        path,
        command=["node", "--input-type=module", "-e", _NODE]
        if client == "node"
        else [sys.executable, "-c", _PYTHON],
        input=json.dumps(list(map(as_text, queries))),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
    )
    return dict(zip(queries, result.rows, strict=True))


def our_answers(kb, queries):
    return {query: list(map(list, kb.sql(as_text(query)))) for query in queries}
