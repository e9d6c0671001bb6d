"""Commands about the whole file."""

from typing import Annotated

import typer

from letterbase.cli.options import Database, Format, Limit, command_group, open_file
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.db.errors import DatabaseFileError, InputError, NotBuiltError
from letterbase.db.text import quoted

app = command_group()


@app.command()
def build(
    force: Annotated[bool, typer.Option("--force", help="Rebuild even what is up to date.")] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Solve the built-in puzzles into the file. What you added is kept.

    Example: letterbase build --db puzzles.duckdb
    """
    with progress() as report:
        from letterbase import builders
        from letterbase.db.location import database_path

        steps = builders.build(db, force=force, progress=report)
    Output(format, limit).records(builders.BuildStep, steps)
    notice(f"{database_path(db)} is up to date.")


@app.command()
def info(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """Show where the file is and what it holds.

    Example: letterbase info
    """
    from letterbase.query.catalog import Content

    Output(format, limit).records(Content, open_file(db).catalog.contents())


@app.command()
def schema(
    name: Annotated[str | None, typer.Argument(help="A table or view, to list its columns.")] = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """List the tables, views and macros, or the columns of one.

    Example: letterbase schema blind_moves
    """
    from letterbase.query.catalog import Column, Definition

    catalog, output = open_file(db).catalog, Output(format, limit)
    if name is not None and (columns := [column for column in catalog.columns() if column.relation == name]):
        output.records(Column, columns, without=["relation"])
    elif definitions := [row for row in catalog.definitions() if name in (None, row.name)]:
        output.records(Definition, definitions)
    else:
        raise NotBuiltError(
            f"The file has nothing named {quoted(name or '')}. `letterbase schema` lists it all."
        )


@app.command()
def sql(
    query: Annotated[
        str, typer.Argument(help="One read-only statement, or - to read it from standard input.")
    ],
    parameters: Annotated[
        list[str] | None,
        typer.Option(
            "-p",
            "--param",
            metavar="NAME=VALUE",
            help="Bind $NAME. A number binds as one, unless in 'quotes'.",
        ),
    ] = None,
    allow_files: Annotated[
        bool, typer.Option("--allow-files", help="Let the query use other files, as read_csv does.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Run your own SQL.

    Example: letterbase sql 'FROM five_word_sets WHERE unused = $letter' -p letter=q
    """
    from letterbase.query.parameters import typed_parameter

    bound = {}
    for parameter in parameters or []:
        name, equals, value = parameter.partition("=")
        if not equals or not name.lstrip("$"):
            raise InputError(
                f"{quoted(parameter)} is not a parameter. Write -p NAME=VALUE, and $NAME in the query."
            )
        bound[name.lstrip("$")] = typed_parameter(value)
    kb = open_file(db, allow_files=allow_files)
    Output(format, limit).rows(*kb.stream(read_stdin() if query == "-" else query, bound))


@app.command()
def verify(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """Check the file's answers against each other, without the solvers.

    Example: letterbase verify
    """
    from letterbase.query.verification import Check

    kb = open_file(db)
    with progress("Checking"):
        checks = kb.verify()
    Output(format, limit).records(Check, checks)
    if failed := sum(check.failures > 0 for check in checks):
        raise DatabaseFileError(
            f"{kb.path} fails {failed} of {len(checks)} checks. "
            "`letterbase build --force` mends the built-in data; add your own again with --replace."
        )
