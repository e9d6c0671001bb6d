"""The `blind` commands that add, list and remove games."""

from operator import attrgetter
from typing import Annotated

import typer

from letterbase.builders.blind.rules import Rules
from letterbase.cli.blind.printing import print_rows
from letterbase.cli.options import Database, Format, Limit, Replace, command_group, open_file, spread
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress
from letterbase.query.options import values_of

app = command_group()


@app.command()
@spread
def add(
    name: Annotated[str, typer.Argument(help="The new game's name.")],
    rules: Rules,
    replace: Replace = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Solve another game and store it. Its house rules combine freely.

    Example: letterbase blind add ten --values 1-100 --slots 10
    """
    with progress() as report:
        from letterbase.builders import add_game

        game = add_game(name, **values_of(rules, Rules), replace=replace, path=db, progress=report)
    odds = open_file(db).blind.odds(game=name)
    of_game = ["game", "value_count", "slots", "repeats"]
    of_odds = ["win_probability", "expected_placed", "exact", "upper_bound"]
    row = (*attrgetter(*of_game)(game), *attrgetter(*of_odds)(odds))
    print_rows(game, Output(format, limit), of_game + of_odds, [row])


@app.command("list")
def list_games(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the games in the file.

    Example: letterbase blind list
    """
    from letterbase.query.blind.rows import Game

    hidden = ["names", "weights", "bag", "skips", "goal", "solved_by"] if format == "table" else []
    Output(format, limit).records(Game, open_file(db).blind.games(), without=hidden)


@app.command()
def remove(name: Annotated[str, typer.Argument(help="The game.")], db: Database = None) -> None:
    """Remove a game.

    Example: letterbase blind remove ten
    """
    with progress() as report:
        from letterbase.builders import remove_game

        remove_game(name, path=db, progress=report)
    notice(f"Removed {name}.")
