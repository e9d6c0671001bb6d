"""What the commands share. Each command imports the rest itself, so that `--help` loads no database."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from letterbase.cli.terminal import flag_of
from letterbase.query.options import Declared, options_of

if TYPE_CHECKING:
    from letterbase.query import KnowledgeBase

FormatName = Literal["table", "json", "jsonl", "csv"]

Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="PATH", help="The file. Default: $LETTERBASE_DB, or one in your data directory."
    ),
]
Format = Annotated[FormatName, typer.Option("--format", help="How to print the rows.")]
Limit = Annotated[
    int | None,
    typer.Option(min=0, metavar="N", help="At most N rows; 0 for all. Default: 50 in a table, else all."),
]
LexiconName = Annotated[str, typer.Option("--lexicon", metavar="NAME", help="The word list.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="S", help="Makes the result repeatable.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace what has that name.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1252. Default: detected.")
]
PictureFile = Annotated[
    str, typer.Option("--out", metavar="FILE", help="The picture to write: .png or .svg.")
]


def command_group(*, completion: bool = False) -> typer.Typer:
    return typer.Typer(
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def open_file(db: str | None, *, allow_files: bool = False) -> "KnowledgeBase":
    from letterbase.query import KnowledgeBase

    return KnowledgeBase(db, allow_files=allow_files)


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each declared option, in place of its parameter that is their dataclass."""
    signature = inspect.signature(command)
    [group] = [each for each in signature.parameters.values() if is_dataclass(each.annotation)]
    declared = options_of(group.annotation)

    @wraps(command)
    def call(**arguments: Any) -> None:
        given = {each.name: _from_flag(each, arguments.pop(each.name)) for each in declared}
        command(**arguments, **{group.name: group.annotation(**given)})

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for each in signature.parameters.values()
        for parameter in (map(_flag, declared) if each is group else [each])
    ]
    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call


def _flag(declared: Declared) -> inspect.Parameter:
    about, kind, default = declared.about, declared.type, declared.default
    if declared.is_list or about.joins:
        kind, default = list[str] | None, None
    meaning = about.help.removesuffix(".") + "; repeatable." if declared.is_list else about.help
    flag = typer.Option(flag_of(declared.name), help=meaning, metavar=about.metavar, min=about.least)
    return inspect.Parameter(
        declared.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if declared.is_required else default,
        annotation=Annotated[kind, flag],
    )


def _from_flag(declared: Declared, value: Any) -> Any:
    if value is None:
        return declared.default
    return "".join(value) if declared.about.joins else value
