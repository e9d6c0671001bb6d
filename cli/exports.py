"""The command that copies tables to other programs."""

from typing import Annotated

import typer

from letterbase.cli.options import Database, Format, Limit, command_group
from letterbase.cli.output import Output
from letterbase.cli.terminal import progress
from letterbase.query.defaults import EXPORT_FILES, ExportFiles

app = command_group()


@app.command()
def export(
    target: Annotated[
        str, typer.Argument(help="A folder, or a SQLAlchemy URL such as sqlite:///puzzles.db.")
    ],
    tables: Annotated[
        list[str] | None,
        typer.Option(
            "--table",
            metavar="NAME",
            help="A table or view, such as mine.scores; repeatable. Default: letterbase's own tables.",
        ),
    ] = None,
    files: Annotated[
        ExportFiles | None,
        typer.Option(
            "--as", help=f"What a folder is filled with. Default: csv with --format csv, else {EXPORT_FILES}."
        ),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite tables or files at the target.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Copy tables to Parquet, CSV, JSON or another database.

    Example: letterbase export puzzles --table blind_openings --as csv
    """
    with progress() as report:
        from letterbase import builders

        exported = builders.export(
            target,
            tables=tables or (),
            files=files or ("csv" if format == "csv" else EXPORT_FILES),
            replace=replace,
            path=db,
            progress=report,
        )
    Output(format, limit).records(builders.ExportedTable, exported)
