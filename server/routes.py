"""Declaring a route: a plain function from parameters to rows.

    @get("/blind/odds")
    def odds(kb: KnowledgeBase, board: str | None = None) -> list[Odds]:
        '''The chance that best play wins from a board.'''
        return [kb.blind.odds(board)]

Its signature gives the parameters, their checks, and its entry in the OpenAPI document. Paging, CSV and
errors are the same for all. `Route.answer` is plain too, so it runs alike on the event loop, in a thread
and in a worker process.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from typing import Any, Literal, TypedDict, TypeVar, Unpack, get_args, get_type_hints

from letterbase.query import KnowledgeBase
from letterbase.server.pages import Page, Reply, encode_page
from letterbase.server.parameters import Asked, Parameters, Rewrite
from letterbase.server.settings import Settings

SUBJECTS = ("blind", "lexicons", "sets", "ciphers", "file")
SQL_QUEUES = ("sql", "whole sql")

QueueName = Literal["lookup", "batch", "search", "sql", "whole sql"]
Note = Callable[[dict[str, Any]], str | None]
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


@dataclass(frozen=True)
class Route:
    """The function returns rows, or a dataclass with `rows` and more to say about them.

    It waits its turn in `queue`: lookups run in threads, and work whose cost the caller decides in worker
    processes. If `from_memory`, a small request is first tried at once (`query.hurry`). `paging` is
    which of `limit` and `offset` it takes; without them it answers with all its rows, or those that fit
    `page`. `note` is given the function's arguments, and what it says, if anything, is the answer's `notes`.
    """

    method: str
    path: str
    function: Callable[..., Any]
    queue: QueueName = "lookup"
    from_memory: bool = False
    paging: tuple[str, ...] = ()
    page: Page | None = None
    rewrite: Rewrite | None = None
    note: Note | None = None

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def runs_sql(self) -> bool:
        return self.queue in SQL_QUEUES

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.function, self.paging, self.method == "POST", self.rewrite)

    @cached_property
    def more_types(self) -> dict[str, Any]:
        """What an answer has beside its rows."""
        returned = self.function.__annotations__["return"]
        hints = get_type_hints(returned) if is_dataclass(returned) else {}
        return {name: kind for name, kind in hints.items() if name != "rows"}

    @cached_property
    def row_type(self) -> Any:
        returned = self.function.__annotations__["return"]
        return get_args(get_type_hints(returned)["rows"] if self.more_types else returned)[0]

    def answer(self, kb: KnowledgeBase, settings: Settings, asked: Asked) -> Reply:
        arguments, page, format = self.parameters.read(
            asked, kb=kb, settings=settings, is_owner=asked.is_owner
        )
        result = self.function(**arguments)
        more = {name: getattr(result, name) for name in self.more_types}
        rows = result.rows if more else result
        if self.note and (note := self.note(arguments)):
            more["notes"] = [note]
        return encode_page(rows, self.row_type, self.page or page, format, more)


class _Choices(TypedDict, total=False):
    queue: QueueName
    from_memory: bool
    paging: tuple[str, ...]
    page: Page
    rewrite: Rewrite
    note: Note


_ROUTES: dict[str, Route] = {}


def get(path: str, **choices: Unpack[_Choices]) -> Callable[[FunctionT], FunctionT]:
    choices.setdefault("paging", ("limit", "offset"))
    return _declaring("GET", path, choices)


def post(path: str, **choices: Unpack[_Choices]) -> Callable[[FunctionT], FunctionT]:
    """Its parameters are the fields of a JSON body."""
    return _declaring("POST", path, choices)


def all_routes() -> dict[str, Route]:
    """By name, which is the operation's id in the OpenAPI document."""
    for subject in SUBJECTS:
        importlib.import_module(f"letterbase.server.{subject}")
    return _ROUTES


def _declaring(method: str, path: str, choices: _Choices) -> Callable[[FunctionT], FunctionT]:
    def declare(function: FunctionT) -> FunctionT:
        assert function.__name__ not in _ROUTES, f"two routes are named {function.__name__}"
        _ROUTES[function.__name__] = Route(method, f"/api{path}", function, **choices)
        return function

    return declare
