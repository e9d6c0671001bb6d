"""Making a command of declarations: its flags are their options, and its output their rows and notes."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar

import typer
from typer.core import TyperCommand

from letterbase.cli import terminal
from letterbase.cli.output import Output
from letterbase.query.declarations import Declaration, declaration_of
from letterbase.query.options import REQUIRED, TRUTH, TRUTH_OR_NONE, Option, options_of

if TYPE_CHECKING:
    from letterbase.query import KnowledgeBase

FunctionT = TypeVar("FunctionT", bound=Callable[..., None])

# No argument can hold a NUL, so it marks one that only looks like a flag.
_NOT_A_FLAG = "\0"


class Shared(NamedTuple):
    """The options of every command. One that prints no rows has only the first."""

    db: Annotated[
        str | None, Option("The file. Default: $LETTERBASE_DB, or one in your data directory.", "PATH")
    ] = None
    format: Annotated[Literal["table", "json", "jsonl", "csv"], Option("How to print the rows.")] = "table"
    limit: Annotated[
        int | None, Option("At most N rows; 0 for all. Default: 50 in a table, else all.", "N", least=0)
    ] = None


SHARED = options_of(Shared)


class Call:
    """One run of a command. A hand-written one is given this, to ask and print as the others do."""

    def __init__(self, shared: Shared) -> None:
        self.db, self.output = shared.db, Output(shared.format, shared.limit)

    @cached_property
    def kb(self) -> "KnowledgeBase":
        from letterbase.query import KnowledgeBase

        return KnowledgeBase(self.db)

    def run(self, function: Callable[..., Any], /, **given: Any) -> Any:
        """Call a question or a write, print its rows and notes, and return its answer."""
        declared = declaration_of(function)
        if "limit" in declared.options:
            given["limit"] = self.output.wanted
        kb = self.kb if declared.role == "question" else None
        with terminal.progress() as report:
            answer = function(kb, **given) if kb else function(**given, path=self.db, progress=report)
        given["path"] = kb.path if kb else self.db
        if declared.row_types:
            table = declared.as_table(answer, given)
            self.output.show(table, declared.choices.get("hidden", ()))
            terminal.notice(*table.notes)
        if "done" in declared.choices:
            terminal.notice(declared.choices["done"].format(**given))
        return answer


def command(name: str, *, example: str = "", prints_rows: bool = True) -> Callable[[FunctionT], FunctionT]:
    """Declare a command that talks or draws. It is given a `Call`, and takes the place of a question's."""

    def declare(function: FunctionT) -> FunctionT:
        declared = Declaration("command", function, name, {"example": example}, function)
        declared.row_types = (Any,) if prints_rows else ()
        vars(function)["declaration"] = declared
        return function

    return declare


def options_of_command(declarations: Sequence[Declaration]) -> dict[str, Option]:
    """Those of the first declaration, then what each of the others adds, then the shared ones."""
    first, *switched = declarations
    options = dict(first.options)
    for declared in switched:
        switch = declared.choices["switch"]
        added = {switch: Option(declared.summary, kind=TRUTH, name=switch, default=False)} | declared.options
        options |= {name: each.optional() for name, each in added.items() if name not in options}
    usual_limit = options["limit"].default if "limit" in options else None
    own = {name: each for name, each in options.items() if name not in ("limit", "offset")}
    if not first.row_types:
        return own | {"db": SHARED["db"]}
    best = Option(
        "The first N rows; 0 for all.",
        "N",
        least=0,
        kind=SHARED["limit"].kind,
        name="limit",
        default=usual_limit,
    )
    return own | SHARED | ({"limit": best} if usual_limit else {})


def add_command(app: typer.Typer, declarations: Sequence[Declaration], *, is_only_listed: bool) -> None:
    """Typer takes milliseconds over a command's flags, so one that is only listed in the help has none."""
    first = declarations[0]
    options = {} if is_only_listed else options_of_command(declarations)

    def run(**texts: Any) -> None:
        terminal.FLAGS = {
            name: name.upper() if each.is_argument else flag_of(each) for name, each in options.items()
        }
        given = {name: _read(options[name], text) for name, text in texts.items() if text is not None}
        shared = {name: given.pop(name, options[name].default) for name in SHARED if name in options}
        chosen = next((each for each in declarations[1:] if given.get(each.choices["switch"])), first)
        given = {name: value for name, value in given.items() if name in chosen.options}
        if chosen.role == "command":
            for each in chosen.options.values():
                each.gather(given)
            chosen.function(Call(Shared(**shared)), **given)
        else:
            Call(Shared(**shared)).run(chosen.checked, **given)

    parameters = list(map(parameter_for, options.values()))
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(run).update(__signature__=inspect.Signature(parameters), declarations=declarations)
    example = f"letterbase {first.command} {first.choices.get('example', '')}".strip()
    name = str(first.command).split()[-1]
    app.command(name, cls=_TakesNegativeNumbers, help=f"{first.summary}\n\nExample: {example}")(run)


def flag_of(option: Option) -> str:
    return "--" + (option.alias or option.name).replace("_", "-")


def parameter_for(option: Option) -> inspect.Parameter:
    """Typer only gathers the texts. The option reads them, so its errors are those of Python and HTTP."""
    choices = option.kind.schema.get("enum")
    metavar = option.metavar or (
        "|".join(choices) if choices else option.name.upper() if option.is_argument else "TEXT"
    )
    hint: Any = list[str] if option.kind.is_repeatable else str
    shown: dict[str, Any] = {"help": _help(option), "show_default": False}
    if choices:
        shown["autocompletion"] = lambda: list(choices)
    if option.is_argument:
        declared = typer.Argument(metavar=metavar, **shown)
    elif option.kind == TRUTH:
        off = f"/--no-{flag_of(option)[2:]}" if option.kind is TRUTH_OR_NONE else ""
        hint, declared = bool, typer.Option(flag_of(option) + off, **shown)
    else:
        declared = typer.Option(*filter(None, [option.short, flag_of(option)]), metavar=metavar, **shown)
    if option.default is REQUIRED:
        return inspect.Parameter(
            option.name, inspect.Parameter.KEYWORD_ONLY, annotation=Annotated[hint, declared]
        )
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[hint | None, declared]
    )


def _help(option: Option) -> str:
    sentences = {
        option.help: True,
        "Repeatable.": option.kind.is_repeatable and not option.is_argument,
        "Give - for standard input.": option.reads_stdin,
        f"Default: {option.shown_default}.": option.shown_default not in (None, "") and option.kind != TRUTH,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _read(option: Option, given: bool | str | list[str]) -> Any:
    if isinstance(given, bool):
        return given
    texts = [text.removeprefix(_NOT_A_FLAG) for text in ([given] if isinstance(given, str) else given)]
    if option.reads_stdin and texts == ["-"]:
        text = terminal.read_stdin()
        texts = list(filter(None, map(str.strip, text.split("\n")))) if option.kind.is_repeatable else [text]
    return option.read_texts(texts)


class _TakesNegativeNumbers(TyperCommand):
    """A board, a draw or a move may start with a minus sign."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^(?=-\.?\d)", _NOT_A_FLAG, each) for each in args])
