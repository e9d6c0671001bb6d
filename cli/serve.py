"""The command that starts the server."""

from typing import Annotated

import typer

from letterbase.cli.options import Database, command_group
from letterbase.cli.terminal import notice
from letterbase.db.errors import MissingExtraError
from letterbase.query.defaults import SQL_SECONDS

app = command_group()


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
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Trust this host name as localhost is trusted; repeatable."),
    ] = None,
    allow_sql: Annotated[
        bool, typer.Option("--allow-sql", help="Ask for no token: SQL and your own tables are open to all.")
    ] = False,
    no_sql: Annotated[bool, typer.Option("--no-sql", help="Refuse SQL, even with the token.")] = False,
    sql_seconds: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="S", help="The time limit of /api/sql.")
    ] = SQL_SECONDS,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Rescore ciphers with this Hugging Face model or folder."),
    ] = None,
    db: Database = None,
) -> None:
    """Serve the HTTP API and the web page.

    SQL needs the token in the link that is printed. It is new each time, unless LETTERBASE_TOKEN sets it.

    Example: letterbase serve --port 8000
    """
    try:
        from letterbase.server import running
        from letterbase.server.settings import Settings
    except ModuleNotFoundError as error:
        raise MissingExtraError("The server", "serve") from error

    settings = Settings.for_host(
        host,
        db,
        hosts=allow_host or (),
        cors=cors or (),
        allow_sql=allow_sql,
        no_sql=no_sql,
        sql_seconds=sql_seconds,
        model=model,
    )
    if model is not None:
        from letterbase.builders.ciphers.rescoring import CausalModel

        # A wrong name is reported, and the model downloaded, once: not by each worker.
        CausalModel(model)
    running.serve(settings, host, port, workers, announce=notice)
