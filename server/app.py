"""The ASGI application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from letterbase.db.errors import LetterbaseError
from letterbase.server.backend import Backend
from letterbase.server.dispatcher import Dispatcher
from letterbase.server.openapi import document
from letterbase.server.replies import FAILED, TRUNCATED_HEADER, error_reply
from letterbase.server.routes import all_routes
from letterbase.server.settings import Settings

_STATIC = Path(__file__).parent / "static"
# Windows' registry may say otherwise, and browsers refuse a module or a style sheet of another type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> Starlette:
    backend = Backend(settings)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        # What cannot be loaded is left to SQL, which says what is wrong with it.
        with suppress(LetterbaseError):
            await asyncio.to_thread(backend.kb.preload)
        yield
        backend.close()

    release, routes = version("letterbase"), all_routes().values()
    app = Starlette(
        lifespan=lifespan, exception_handlers={HTTPException: _answer_error, Exception: _answer_error}
    )
    # A redirect would name a host, which behind a proxy is not ours to know.
    app.router.redirect_slashes = False
    description = document(routes, release)
    app.add_route("/openapi.json", lambda _: JSONResponse(description))
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"))
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Dispatcher, backend=backend, routes=routes, release=release)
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
        headers = {"allow": "GET, HEAD"} if error.status_code == 405 else {}
        reply = error_reply(error.status_code, "no_route", error.detail, None, **headers)
    return Response(reply.body, reply.status, reply.headers)
