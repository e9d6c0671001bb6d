"""The ASGI application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse
from starlette.routing import Match

from letterbase.db.errors import LetterbaseError
from letterbase.server.backend import Backend
from letterbase.server.description import described
from letterbase.server.gate import Gate, serve_route
from letterbase.server.pages import TRUNCATED_HEADER
from letterbase.server.routes import all_routes
from letterbase.server.settings import Settings
from letterbase.server.statuses import FAILED, error_reply

_STATIC = Path(__file__).parent / "static"
# Windows' registry may say otherwise, and browsers refuse a module or a style sheet of another type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> FastAPI:
    backend = Backend(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # What cannot be loaded is left to SQL, which says what is wrong with it.
        with suppress(LetterbaseError):
            await asyncio.to_thread(backend.kb.preload)
        yield
        backend.close()

    # FastAPI's own documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(
        title="letterbase",
        summary="A tablebase for letter puzzles. Every answer is rows.",
        version=version("letterbase"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        # A redirect would name a host, which behind a proxy is not ours to know.
        redirect_slashes=False,
        exception_handlers={HTTPException: _answer_error, Exception: _answer_error},
    )
    for route in all_routes().values():
        # FastAPI describes the route, but its reading of parameters would cost more than all the rest.
        app.router.routes.append(described_route := APIRoute(**described(route)))
        described_route.app = partial(serve_route, backend, route)
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Gate, backend=backend, routes=all_routes().values(), release=app.version)
    if settings.cors:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors,
            allow_methods=["GET", "HEAD", "POST"],
            allow_headers=["*"],
            expose_headers=["ETag", "Retry-After", TRUNCATED_HEADER],
        )
    return app


async def _answer_error(request: Request, error: Exception) -> Response:
    reply = FAILED
    if isinstance(error, HTTPException):
        headers = {"allow": _allowed_methods(request)} if error.status_code == 405 else {}
        reply = error_reply(error.status_code, error.detail, **headers)
    return Response(reply.body, reply.status, reply.headers)


def _allowed_methods(request: Request) -> str:
    """Starlette would name only those of the first route with the path."""
    methods = {
        method
        for route in request.app.routes
        if route.matches(request.scope)[0] != Match.NONE
        for method in getattr(route, "methods", ())
    } or {"GET"}
    return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
