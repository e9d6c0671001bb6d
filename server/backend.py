"""What the routes answer from."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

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


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(_backend)]
