"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.responses import FileResponse

from letterbase.query import KnowledgeBase
from letterbase.server import blind, ciphers, file, lexicons, sets
from letterbase.server.answers import ERROR_RESPONSES, answer_errors
from letterbase.server.backend import Backend
from letterbase.server.gate import Gate
from letterbase.server.pool import Pool
from letterbase.server.settings import SEARCH_MEMORY, SEARCH_SECONDS, SQL_MEMORY, Settings

_STATIC = Path(__file__).parent / "static"


def create_app(settings: Settings) -> FastAPI:
    backend = Backend(
        settings,
        KnowledgeBase(settings.path),
        sql=Pool("sql", settings.path, settings.sql_seconds, SQL_MEMORY),
        search=Pool("search", settings.path, SEARCH_SECONDS, SEARCH_MEMORY),
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await backend.close()

    # FastAPI's own documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(
        title="letterbase",
        summary="A tablebase for letter puzzles. Every answer is rows.",
        version=version("letterbase"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.backend = backend
    for routes in (blind, lexicons, sets, ciphers, file):
        app.include_router(routes.router, prefix="/api", responses=ERROR_RESPONSES)
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    answer_errors(app)
    app.add_middleware(Gate, backend=backend)
    if settings.cors:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["ETag"],
        )
    return app
