"""The commands about the whole file that do more than ask."""

from typing import Annotated, Any

from letterbase.builders.exports import exporting
from letterbase.builders.saved_tables import save_table
from letterbase.cli.commands import Call, command
from letterbase.cli.terminal import notice
from letterbase.db.errors import DatabaseFileError, InputError, MissingExtraError, NotBuiltError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.answers import Rows
from letterbase.query.file import questions
from letterbase.query.options import Option, Replace
from letterbase.server.settings import ServerOptions


@command("schema", example="blind_moves")
def schema(
    call: Call,
    name: Annotated[str | None, Option("A table or view, to list its columns.", is_argument=True)] = None,
) -> None:
    """List the tables, views and macros, or the columns of one."""
    catalog = call.kb.catalog
    if name is not None and (columns := [row for row in catalog.columns() if row.relation == name]):
        call.output.rows(["name", "type", "comment"], ((row.name, row.type, row.comment) for row in columns))
    elif definitions := [row for row in catalog.definitions() if name in (None, row.name)]:
        call.output.show(Rows(questions.Definition, definitions))
    else:
        raise NotBuiltError(
            f"The file has nothing named {quoted(str(name))}. `letterbase schema` lists it all."
        )


@command("sql", example="'FROM five_word_sets WHERE unused = $letter' -p letter=q")
def sql(
    call: Call,
    allow_files: questions.AllowFiles = False,
    save: Annotated[
        str | None, Option("Keep the result in the file, as the table mine.NAME.", "NAME")
    ] = None,
    replace: Replace = False,
    **options: Annotated[Any, questions.sql],
) -> None:
    """Run your own SQL."""
    from letterbase.query import KnowledgeBase

    if save is not None:
        call.run(save_table, name=save, replace=replace, allow_files=allow_files, **options)
    elif replace:
        raise InputError(f"{option('replace', True)} goes with {option('save')}.", field="replace")
    else:
        call.kb = KnowledgeBase(call.db, allow_files=allow_files)
        call.run(questions.sql, **options)


@command("verify")
def verify(call: Call) -> None:
    """Check the file's answers against each other, without the solvers."""
    checks = call.run(questions.verify)
    if failed := sum(check.failures > 0 for check in checks):
        raise DatabaseFileError(
            f"{call.kb.path} fails {failed} of {len(checks)} checks. "
            "`letterbase build --force` mends the built-in data; add your own again with --replace."
        )


@command("export", example="puzzles --table blind_openings --as csv")
def export(call: Call, **options: Annotated[Any, exporting.export]) -> None:
    """Copy tables or a query to Parquet, CSV, JSON or a database. `--format csv` alone also exports CSV."""
    call.run(exporting.export, **{"files": "csv" if call.output.format == "csv" else None} | options)


@command("serve", example="--port 8000", prints_rows=False)
def serve(call: Call, **options: Annotated[Any, ServerOptions]) -> None:
    """Serve the HTTP API and the web page. SQL needs the token in the link that is printed, which is new
    each time unless LETTERBASE_TOKEN sets it.
    """
    try:
        from letterbase.server import running
    except ModuleNotFoundError as error:
        raise MissingExtraError("The server", "serve") from error
    running.serve(ServerOptions(**options), call.db, announce=notice)
