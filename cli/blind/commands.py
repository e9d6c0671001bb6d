"""Commands of the blind game."""

from typing import Annotated, Literal

import typer

from letterbase.cli.options import (
    Database,
    Format,
    Limit,
    PictureFile,
    Replace,
    Seed,
    command_group,
    open_file,
)
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.db.errors import InputError
from letterbase.query.defaults import LETTERS

app = command_group("The blind game: the best slot for every board and draw.")

GameName = Annotated[
    str, typer.Option("--game", metavar="NAME", help="The game: letters, twenty, or one that you added.")
]


@app.command()
def rank(
    board: Annotated[
        str, typer.Argument(help="Like ___ux or _,_,312,_,_. With -, lines of BOARD DRAW on standard input.")
    ] = "-",
    draw: Annotated[str | None, typer.Argument(help="The letter or number to place.")] = None,
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Rank the empty slots for a draw. Each line of standard input gets the first row of its ranking.

    Example: letterbase blind rank ___ux e
    """
    from letterbase.query.blind.rows import RankedSlot

    if board == "-" and draw is None:
        from letterbase.cli.blind.batch import print_best_slots

        return print_best_slots(open_file(db).blind, game, read_stdin(), Output(format, limit))
    if draw is None:
        raise InputError("The draw is missing. Try: letterbase blind rank ___ux e")
    slots = open_file(db).blind.rank(board, draw, game)
    Output(format, limit).records(RankedSlot, slots)
    if not any(slot.best for slot in slots):
        notice("Every slot loses." if slots else "The board is full.")
    return None


@app.command()
def best(
    board: Annotated[str, typer.Argument(help="Like ___ux or _,_,312,_,_.")],
    draw: Annotated[str, typer.Argument(help="The letter or number to place.")],
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The best slot for a draw, and those that tie with it.

    Example: letterbase blind best _,_,_,_,_,_,312,_,_,_,_,_,_,_,_,_,_,_,_,_ 700 --game twenty
    """
    from letterbase.query.blind.rows import Move

    Output(format, limit).records(Move, [open_file(db).blind.best(board, draw, game)])


@app.command()
def odds(
    board: Annotated[str | None, typer.Argument(help="Like ___ux. Default: the empty board.")] = None,
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The chance that best play wins from a board.

    Example: letterbase blind odds --game twenty
    """
    from letterbase.query.blind.rows import Odds

    Output(format, limit).records(Odds, [open_file(db).blind.odds(board, game)])


@app.command()
def openings(
    game: GameName = LETTERS, db: Database = None, format: Format = "table", limit: Limit = None
) -> None:
    """The best slot for each first draw.

    Example: letterbase blind openings
    """
    from letterbase.query.blind.rows import Move

    hidden = ["board"] if format == "table" else []
    Output(format, limit).records(Move, open_file(db).blind.openings(game), without=hidden)


@app.command()
def review(
    moves: Annotated[
        list[str], typer.Argument(help="The moves in order, each DRAW:SLOT; or - for standard input.")
    ],
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Grade a game: how much of each change in the odds was luck, and how much the choice.

    Example: letterbase blind review e:2 t:5 a:1
    """
    from letterbase.query.blind.rows import ReviewedMove

    reviewed = open_file(db).blind.review(read_stdin() if moves == ["-"] else moves, game)
    Output(format, limit).records(ReviewedMove, reviewed)


@app.command()
def compare(
    openings: Annotated[
        list[str] | None,
        typer.Option(
            "--opening", metavar="RULE", help="Your first move, as a range for each slot; repeatable."
        ),
    ] = None,
    simulate: Annotated[
        int | None, typer.Option(metavar="N", help="Also play N games of each, for a 95% interval.")
    ] = None,
    seed: Seed = None,
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The exact odds of best play, of rules of thumb, and of your own opening.

    Example: letterbase blind compare --opening a-c,d-i,j-q,r-w,x-z --simulate 100000 --seed 1
    """
    from letterbase.query.blind.rows import Strategy

    kb, output = open_file(db), Output(format, limit)
    if simulate is None:
        output.records(Strategy, kb.blind.compare(game, openings=openings or ()))
    else:
        with progress("Playing"):
            from letterbase import builders

            played = builders.simulate(kb, simulate, game=game, openings=openings or (), seed=seed)
        output.records(builders.SimulatedStrategy, played)


@app.command()
def play(
    seed: Seed = None,
    assist: Annotated[
        bool, typer.Option("--assist", help="Type the draws of a game that runs elsewhere.")
    ] = False,
    game: GameName = LETTERS,
    db: Database = None,
) -> None:
    """Play in the terminal, with hints on request and a review at the end.

    Example: letterbase blind play --seed 7
    """
    from letterbase.cli.blind.play import Session

    Session(open_file(db).blind, game).play(seed, assist)


@app.command()
def plot(out: PictureFile, game: GameName = LETTERS, db: Database = None) -> None:
    """Draw the odds of each first draw in each slot.

    Example: letterbase blind plot --out openings.png
    """
    from letterbase.cli.blind.plots import plot_openings

    plot_openings(open_file(db), game, out)


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="The new game's name.")],
    values: Annotated[
        str, typer.Option(metavar="RANGE", help="Like 1-1000 or a-z, or an alphabet spelled out in order.")
    ],
    slots: Annotated[int, typer.Option(metavar="N", help="How many slots the board has.")],
    repeats: Annotated[
        Literal["redraw", "lose"],
        typer.Option(help="Whether no value comes twice, or one can and then loses."),
    ] = "redraw",
    replace: Replace = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Solve another game and store it.

    Example: letterbase blind add ten --values 1-100 --slots 10
    """
    with progress() as report:
        from letterbase.builders import add_game

        game = add_game(name, values, slots, repeats=repeats, replace=replace, path=db, progress=report)
    chance = open_file(db).blind.odds(game=name).win_probability
    row = (name, game.value_count, game.slots, game.repeats, chance)
    Output(format, limit).rows(["game", "value_count", "slots", "repeats", "win_probability"], [row])


@app.command("list")
def list_games(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the games in the file.

    Example: letterbase blind list
    """
    from letterbase.query.blind.rows import Game

    Output(format, limit).records(Game, open_file(db).blind.games())


@app.command()
def remove(name: Annotated[str, typer.Argument(help="The game.")], db: Database = None) -> None:
    """Remove a game.

    Example: letterbase blind remove ten
    """
    with progress() as report:
        from letterbase.builders import remove_game

        remove_game(name, path=db, progress=report)
    notice(f"Removed {name}.")
