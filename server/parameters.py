"""A route's parameters: declared by its function's signature, and read from a request."""

import inspect
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from letterbase.db.text import quoted
from letterbase.query.options import SHORT_NAMES, options_of
from letterbase.server.pages import Page
from letterbase.server.settings import DEFAULT_ROWS, MAX_ROWS
from letterbase.server.statuses import Refusal

Rewrite = Callable[[dict[str, Any]], dict[str, Any]]
_Field = tuple[Any, Any]

# A function that has one of these parameters is given it. With `page`, it passes over the offset itself.
_SUPPLIED = ("kb", "settings", "is_owner", "page")
_COMMON: dict[str, _Field] = {
    "limit": (
        Annotated[
            int,
            Field(ge=0, le=MAX_ROWS, description=f"At most this many rows; 0 for the most, {MAX_ROWS:,}."),
        ],
        DEFAULT_ROWS,
    ),
    "offset": (Annotated[int, Field(ge=0, le=10**12, description="How many rows to pass over.")], 0),
    "format": (Annotated[Literal["json", "csv"], Field(description="With csv, only the rows.")], "json"),
}


class Strict(BaseModel):
    """Parameters among which a misspelt one is an error, and not a filter that is silently ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Asked(NamedTuple):
    """A request as it arrived, so that reading a large one costs only the process that answers it."""

    query: bytes
    body: bytes
    in_path: dict[str, str]
    is_owner: bool


class Parameters:
    """A parameter whose type declares options (`query.options`) stands for all of them.

    `rewrite` may rearrange a URL's parameters before they are checked.
    """

    def __init__(
        self, function: Callable[..., Any], paging: tuple[str, ...], is_posted: bool, rewrite: Rewrite | None
    ) -> None:
        parameters = inspect.signature(function).parameters
        own = [each for each in parameters.values() if each.name not in _SUPPLIED]
        self._supplied = [name for name in _SUPPLIED if name in parameters]
        self._groups = [
            (each.name, each.annotation, [option.name for option in options])
            for each in own
            if hasattr(each.annotation, "__dataclass_fields__") and (options := options_of(each.annotation))
        ]
        self._is_posted, self._rewrite = is_posted, rewrite
        grouped = {name for name, *_ in self._groups}
        fields: dict[str, Any] = {}
        for each in own:
            required = each.default is each.empty
            plain = [(each.name, (each.annotation, ... if required else each.default))]
            fields.update(_option_fields(each.annotation) if each.name in grouped else plain)
        fields |= {name: _COMMON[name] for name in (*paging, "format")}
        title = function.__name__.title().replace("_", "") + "Request"
        self.model: type[BaseModel] = create_model(title, __base__=Strict, **fields)
        self._lists = {
            field.alias or name
            for name, field in self.model.model_fields.items()
            if "list[" in str(field.annotation)
        }

    def read(self, asked: Asked, **supplies: Any) -> tuple[dict[str, Any], Page, str]:
        """The function's arguments, the page that is left to cut from its rows, and the format."""
        given = self._in_url(asked)
        try:
            arguments = vars(
                self._posted(asked.body, given) if self._is_posted else self.model.model_validate(given)
            )
        except ValidationError as error:
            raise Refusal(422, "; ".join(map(self._problem, error.errors()[:5]))) from None
        page = supplies["page"] = Page(arguments.pop("limit", 0) or MAX_ROWS, arguments.pop("offset", 0))
        format = arguments.pop("format")
        for name, declaration, options in self._groups:
            arguments[name] = declaration(**{option: arguments.pop(option) for option in options})
        for name in self._supplied:
            arguments[name] = supplies[name]
        return arguments, Page(page.limit, 0) if "page" in self._supplied else page, format

    def _in_url(self, asked: Asked) -> dict[str, Any]:
        given: dict[str, Any] = dict(asked.in_path)
        for name, value in parse_qsl(asked.query.decode(errors="replace"), keep_blank_values=True):
            if name in self._lists:
                given.setdefault(name, []).append(value)
            elif name in given:
                raise Refusal(422, f"{quoted(name)} is given more than once.")
            else:
                given[name] = value
        return self._rewrite(given) if self._rewrite else given

    def _posted(self, body: bytes, in_url: dict[str, Any]) -> BaseModel:
        if in_url not in ({}, {"format": "json"}, {"format": "csv"}):
            raise Refusal(422, "The parameters of a POST go in its body. Its URL takes only `format=csv`.")
        return self.model.model_validate_json(body.removeprefix(b"\xef\xbb\xbf")).model_copy(update=in_url)

    def _problem(self, problem: Any) -> str:
        place = ".".join(map(str, problem["loc"])) or "body"
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            names = (field.alias or name for name, field in self.model.model_fields.items())
            return f"{quoted(place)} is not one of the parameters: {', '.join(names)}."
        return f"{place[:100]}: {problem['msg']}"


def _option_fields(declaration: type) -> Iterator[tuple[str, _Field]]:
    for each in options_of(declaration):
        field = Field(alias=SHORT_NAMES.get(each.name), description=each.about.help, ge=each.about.least)
        kind = list[str] if each.is_list else each.type
        yield each.name, (Annotated[kind, field], ... if each.is_required else each.default)
