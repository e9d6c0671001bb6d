"""Making a route of a declared question: its parameters are the options, and its answer the rows and notes.

`Route.answer` is a plain function, so it runs alike on the event loop, in a thread and in a worker process.
"""

import inspect
import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl

from letterbase.db.errors import InputError, LetterbaseError, LimitError
from letterbase.db.messages import Mention, Message, option
from letterbase.query import KnowledgeBase
from letterbase.query.declarations import Declaration, all_questions, declared_in, unknown_option
from letterbase.query.file.questions import NAMED_VALUES
from letterbase.query.options import BAD_ARGUMENT, REQUIRED, Option, options_of
from letterbase.server.replies import Page, Reply, error_reply, is_out_of_memory, page_reply, reply_to
from letterbase.server.settings import DEFAULT_ROWS, MAX_ROWS, QueueLimits, Settings

SQL_QUEUES = ("sql", "whole sql")

# A full stop in a user's 'quoted text' ends none.
_SENTENCE = re.compile(r"(?:(?<!\w)'[^'\n]*'|[^.\n]|\.(?!\s))*+[.\s]*")


class _Shared(NamedTuple):
    """The options of every route."""

    limit: Annotated[
        int | None,
        Option(
            f"At most this many rows; 0 for the most, {MAX_ROWS:,}.",
            least=0,
            most=MAX_ROWS,
            usual=DEFAULT_ROWS,
        ),
    ] = None
    offset: Annotated[int, Option("How many rows to pass over.", least=0, most=10**12)] = 0
    format: Annotated[Literal["json", "csv"], Option("With csv, only the rows.")] = "json"


class Asked(NamedTuple):
    """A request as it arrived, so that reading a large one costs only the process that answers it."""

    query: bytes
    body: bytes
    in_path: dict[str, str]
    is_owner: bool
    wants_labels: bool = False

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> Self:
        """Without its body, which is read later."""
        in_path = scope.get("path_params", {})
        return cls(scope["query_string"], b"", in_path, scope["is_owner"], scope["wants_labels"])


class Route:
    """`name` is the operation's id in the OpenAPI document, and `options` are by their names in a request."""

    def __init__(self, declared: Declaration, method: str) -> None:
        choices, name = declared.choices, declared.function.__name__
        self.declared, self.method = declared, method
        self.name = name if method == declared.methods[0] else re.sub(r"([^_]+)$", r"posted_\1", name)
        self.path = f"/api/{declared.route}"
        self.queue, self.from_memory = choices.get("queue", "lookup"), choices.get("from_memory", False)
        self.runs_sql = self.queue in SQL_QUEUES
        self._supplied = (
            _supplies(Settings(""), False).keys() & inspect.signature(declared.checked).parameters
        )
        own = {name: each for name, each in declared.options.items() if name not in self._supplied}
        shared = options_of(_Shared)
        if self.runs_sql:
            # Another run may order its rows otherwise.
            del shared["offset"]
        self._names = {
            name: (each.posted_as if method == "POST" else each.alias) or name
            for name, each in (own | shared).items()
        }
        self.options = {self._names[name]: each for name, each in (own | shared).items()}
        self._describing = {self._names[name] for each in own.values() for name in each.described_in}
        self._required = [each for each in own.values() if each.default is REQUIRED]

    def queue_for(self, asked: Asked) -> str:
        """A lookup that describes its own game has to solve it, and so waits with the searches."""
        if self.queue == "lookup" and any(name in self._describing for name, _ in _pairs(asked)):
            return "search"
        return self.queue

    def answer(self, kb: KnowledgeBase, settings: Settings, asked: Asked) -> Reply:
        spelled = self.labelled if asked.wants_labels else self.spelled
        try:
            given = self._posted(asked) if self.method == "POST" else self._in_url(asked)
            for each in self._required:
                if each.name not in given:
                    each.read(None)
            format, page = given.pop("format", "json"), self._page(given, settings.queues[self.queue])
            if "limit" in self.declared.options:
                # One more row than is sent tells whether there are more.
                given["limit"], given["offset"], page = page.limit + 1, page.offset, page._replace(offset=0)
            if self._supplied:
                given |= {name: _supplies(settings, asked.is_owner)[name] for name in self._supplied}
            answer = self.declared.checked(kb, **given)
            table = self.declared.as_table(answer, given)
            beside = {
                name: getattr(answer, name, None) or getattr(table, name) for name in self.declared.also
            }
            beside["notes"] = list(map(spelled, table.notes))
            return page_reply(table, page, format, beside)
        except LetterbaseError as error:
            if is_out_of_memory(error):
                raise
            if error.field in self._supplied:
                # It is the server's own setting, and its message may have a path.
                return error_reply(
                    503, "failed", f"The server's {error.field} fails. Starting it again says why."
                )
            return reply_to(error, spelled, self._names.get(error.field or "", error.field))

    def spelled(self, message: str) -> str:
        return Message(message).spelled(self._as_parameter)

    def _as_parameter(self, named: Mention) -> str:
        value = str(named.value).lower() if isinstance(named.value, bool) else named.value
        return f"`{self._names.get(named.name, named.name)}{'' if value is None else f'={value}'}`"

    def labelled(self, message: str) -> str:
        """For a form: options go by their labels, and advice that it cannot follow is left out."""
        cause, *advice = _SENTENCE.findall(Message(message).template)
        kept = Message("".join([cause, *filter(self._can_follow, advice)]).strip())
        return kept.spelled(self._as_label).replace(" lexicon '", " word list '")

    def _can_follow(self, sentence: str) -> bool:
        named = {each.name for each in Message(sentence).mentions}
        return named <= self._names.keys() and "`letterbase " not in sentence

    def _as_label(self, named: Mention) -> str:
        known = self.options.get(self._names.get(named.name, ""))
        label = known.label if known else named.name.replace("_", " ")
        return f"“{label}”" if named.value is None or named.value is True else f"“{label}: {named.value}”"

    def _page(self, given: dict[str, Any], limits: QueueLimits) -> Page:
        """Takes the paging out of `given`, and holds the rest to the server's limits."""
        limit, offset, usual = given.pop("limit", None), given.pop("offset", 0), limits.usual_rows
        for name, value in given.items():
            most, unit = (MAX_ROWS, "items") if type(value) is list else (limits.longest_text, "characters")
            if type(value) in (list, str) and len(value) > most:
                problem = f"{option(name)} has more than the limit of {most:,} {unit}."
                raise LimitError(problem, field=name, code=BAD_ARGUMENT)
            # A batch is answered whole.
            usual = max(usual, len(value)) if type(value) is list else usual
        return Page(usual if limit is None else limit or limits.most_rows, offset, limits.most_bytes)

    def _in_url(self, asked: Asked) -> dict[str, Any]:
        texts = {name: [text] for name, text in asked.in_path.items()}
        for name, text in _pairs(asked):
            texts.setdefault(name, []).append(text)
        if self.runs_sql:
            self._gather_named_values(texts)
        return {each.name: each.read_texts(texts[name]) for name in texts for each in [self._option(name)]}

    def _gather_named_values(self, texts: dict[str, list[str]]) -> None:
        """In a URL, each `$name` of a query is a parameter of its own."""
        [option_name] = (name for name, each in self.options.items() if each.kind is NAMED_VALUES)
        for name in set(re.findall(r"\$(\w+)", texts.get("q", [""])[0])) & texts.keys() - {option_name}:
            values = texts[name] if name in ("q", "limit") else texts.pop(name)
            texts.setdefault(option_name, []).extend(f"{name}={value}" for value in values)

    def _posted(self, asked: Asked) -> dict[str, Any]:
        if (in_url := dict(_pairs(asked))).keys() - {"format"}:
            problem = "The parameters of a POST go in its body. Its URL takes only `format=csv`."
            raise InputError(problem, code=BAD_ARGUMENT)
        try:
            body = json.loads(asked.body)
        except (ValueError, RecursionError) as error:
            raise InputError(f"The body is not valid JSON: {error}.", code=BAD_ARGUMENT) from None
        if not isinstance(body, dict):
            raise InputError("The body must be a JSON object.", code=BAD_ARGUMENT)
        return {
            each.name: each.read(value)
            for name, value in (body | in_url).items()
            for each in [self._option(name)]
        }

    def _option(self, name: str) -> Option:
        if name not in self.options:
            raise unknown_option(name, self.options)
        return self.options[name]


@cache
def all_routes() -> dict[str, Route]:
    """By name."""
    declared = [*all_questions(), *declared_in("server.questions")]
    return {
        route.name: route for each in declared for method in each.methods for route in [Route(each, method)]
    }


def _pairs(asked: Asked) -> list[tuple[str, str]]:
    return parse_qsl(asked.query.decode(errors="replace"), keep_blank_values=True)


def _supplies(settings: Settings, is_owner: bool) -> dict[str, Any]:
    """The server gives a question its parameters of these names, and no request can."""
    return {"model": settings.model, "no_sql": settings.no_sql, "own": is_owner}
