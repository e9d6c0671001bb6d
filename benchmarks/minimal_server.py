"""The least that a FastAPI route can do to make one lookup: the baseline of the server's throughput."""

import os
import threading
from typing import Any

import duckdb
from fastapi import FastAPI

app = FastAPI()
connection = duckdb.connect(os.environ["LETTERBASE_DB"], read_only=True)
threads = threading.local()


@app.get("/api/blind/best")
def best(board: str, draw: str) -> Any:
    if not hasattr(threads, "cursor"):
        threads.cursor = connection.cursor()
    return threads.cursor.execute("FROM blind_moves WHERE board = ? AND draw = ?", [board, draw]).fetchall()
