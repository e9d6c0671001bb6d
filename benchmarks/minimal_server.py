"""A FastAPI route that takes two parameters and does nothing: the baseline of the server's throughput."""

from fastapi import FastAPI, Response

app = FastAPI()
_READY = Response(b"{}", media_type="application/json")


@app.get("/api/blind/best")
async def best(board: str, draw: str) -> Response:
    return _READY
