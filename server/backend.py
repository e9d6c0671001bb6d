"""What the routes answer from."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request

from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase
from letterbase.server.pool import Pool
from letterbase.server.settings import Settings


@dataclass(frozen=True)
class Backend:
    """Lookups run on `kb`. Work whose cost the caller decides runs in a pool of processes."""

    settings: Settings
    kb: KnowledgeBase
    sql: Pool
    search: Pool

    async def close(self) -> None:
        await self.sql.close()
        await self.search.close()
        self.kb.close()


def named_in_sql(query: str) -> set[str]:
    return set(re.findall(r"\$(\w+)", query))


def _check_parameters(request: Request) -> None:
    """FastAPI would ignore a misspelt parameter, and all but the last of a repeated one."""
    repeatable = _parameters_by_route(request.app)[request.scope["route"].name]
    if "q" in repeatable:
        repeatable = dict.fromkeys(named_in_sql(request.query_params.get("q", "")), False) | repeatable
    for name in request.query_params:
        if name not in repeatable:
            raise HTTPException(
                422, f"{quoted(name)} is not one of the parameters: {', '.join(repeatable) or 'none'}."
            )
        if not repeatable[name] and len(request.query_params.getlist(name)) > 1:
            raise HTTPException(422, f"{quoted(name)} is given more than once.")


@lru_cache(maxsize=1)
def _parameters_by_route(app: FastAPI) -> dict[str, dict[str, bool]]:
    """For each route: its parameters, and whether each can be repeated."""
    return {
        operation["operationId"]: {
            parameter["name"]: "'array'" in str(parameter["schema"])
            for parameter in operation.get("parameters", ())
        }
        for path in app.openapi()["paths"].values()
        for operation in path.values()
    }


async def _backend(request: Request) -> Backend:
    _check_parameters(request)
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(_backend)]
