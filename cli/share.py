"""Commands that hand the knowledge base to other programs."""

from typing import Annotated, Literal

import typer

from letterbase.cli.options import Database, Format, Limit, command_group
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress
from letterbase.db.errors import MissingExtraError

app = command_group()


@app.command()
def export(
    target: Annotated[
        str, typer.Argument(help="A folder, or a SQLAlchemy URL such as sqlite:///puzzles.db.")
    ],
    tables: Annotated[
        list[str] | None,
        typer.Option("--table", metavar="NAME", help="A table or view; repeatable. Default: every table."),
    ] = None,
    files: Annotated[
        Literal["parquet", "csv"] | None,
        typer.Option(
            "--as", help="What a folder is filled with. Default: csv with --format csv, else parquet."
        ),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite tables or files at the target.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Copy tables to Parquet, CSV or another database.

    Example: letterbase export puzzles --table blind_openings --as csv
    """
    with progress() as report:
        from letterbase.builders import exports

        exported = exports.export(
            target,
            tables=tables or (),
            files=files or ("csv" if format == "csv" else "parquet"),
            replace=replace,
            path=db,
            progress=report,
        )
    Output(format, limit).records(exports.ExportedTable, exported)


@app.command()
def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 picks a free one.")
    ] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many server processes.")] = 1,
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let pages of this origin call the API; repeatable."),
    ] = None,
    allow_sql: Annotated[
        bool, typer.Option("--allow-sql", help="Answer /api/sql even off loopback.")
    ] = False,
    sql_seconds: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="S", help="The time limit of /api/sql.")
    ] = 2.0,
    db: Database = None,
) -> None:
    """Serve the HTTP API and the web page.

    Example: letterbase serve --port 8000
    """
    try:
        from letterbase.server import running
        from letterbase.server.settings import Settings
    except ModuleNotFoundError as error:
        raise MissingExtraError("The server", "serve") from error

    settings = Settings.for_host(host, db, cors=cors or (), allow_sql=allow_sql, sql_seconds=sql_seconds)
    running.serve(settings, host, port, workers, announce=notice)
