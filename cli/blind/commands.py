"""Commands of the blind game."""

from typing import Annotated

import typer

from letterbase.cli.blind import games
from letterbase.cli.blind.arguments import GameName, SkipsLeft, TakesNegativeNumbers
from letterbase.cli.blind.printing import print_records
from letterbase.cli.options import (
    Database,
    Format,
    Limit,
    PictureFile,
    Seed,
    command_group,
    open_file,
)
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.db.errors import InputError
from letterbase.query.defaults import LETTERS

app = command_group()


@app.command(cls=TakesNegativeNumbers)
def rank(
    board: Annotated[
        str, typer.Argument(help="Like ___ux or _,_,312,_,_. With -, lines of BOARD DRAW on standard input.")
    ] = "-",
    draw: Annotated[str | None, typer.Argument(help="The letter or number to place.")] = None,
    game: GameName = LETTERS,
    skips_left: SkipsLeft = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Rank the empty slots for a draw; a skip is slot 0. Each line of standard input gets its first row.

    Example: letterbase blind rank ___ux e
    """
    from letterbase.query.blind.rows import RankedSlot

    if board == "-" and draw is None:
        from letterbase.cli.blind.batch import print_best_slots

        return print_best_slots(open_file(db).blind, game, skips_left, read_stdin(), Output(format, limit))
    if draw is None:
        raise InputError("The draw is missing. Try: letterbase blind rank ___ux e")
    blind = open_file(db).blind
    slots = blind.rank(board, draw, game, skips_left=skips_left)
    print_records(blind.game(game), Output(format, limit), RankedSlot, slots)
    if not any(slot.best for slot in slots):
        notice("Every slot loses." if slots else "The board is full.")
    return None


@app.command(cls=TakesNegativeNumbers)
def best(
    board: Annotated[str, typer.Argument(help="Like ___ux or _,_,312,_,_.")],
    draw: Annotated[str, typer.Argument(help="The letter or number to place.")],
    game: GameName = LETTERS,
    skips_left: SkipsLeft = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The best slot for a draw, and those that tie with it.

    Example: letterbase blind best _,_,_,_,_,_,312,_,_,_,_,_,_,_,_,_,_,_,_,_ 700 --game twenty
    """
    from letterbase.query.blind.rows import Move

    blind = open_file(db).blind
    move = blind.best(board, draw, game, skips_left=skips_left)
    print_records(blind.game(game), Output(format, limit), Move, [move])


@app.command(cls=TakesNegativeNumbers)
def odds(
    board: Annotated[str | None, typer.Argument(help="Like ___ux. Default: the empty board.")] = None,
    game: GameName = LETTERS,
    skips_left: SkipsLeft = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The chance that best play wins from a board.

    Example: letterbase blind odds --game twenty
    """
    from letterbase.query.blind.rows import Odds

    blind = open_file(db).blind
    print_records(
        blind.game(game), Output(format, limit), Odds, [blind.odds(board, game, skips_left=skips_left)]
    )


@app.command()
def openings(
    game: GameName = LETTERS,
    skips_left: SkipsLeft = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The best slot for each first draw.

    Example: letterbase blind openings
    """
    from letterbase.query.blind.rows import Move

    blind = open_file(db).blind
    print_records(
        blind.game(game), Output(format, limit), Move, blind.openings(game, skips_left=skips_left), "board"
    )


@app.command(cls=TakesNegativeNumbers)
def review(
    moves: Annotated[
        list[str],
        typer.Argument(
            help="The moves in order, each DRAW:SLOT, with slot 0 for a skip; or - for standard input."
        ),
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

    blind = open_file(db).blind
    reviewed = blind.review(read_stdin() if moves == ["-"] else moves, game)
    print_records(blind.game(game), Output(format, limit), ReviewedMove, reviewed, "best_slot")


@app.command()
def deal(
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Any text, such as a date.")],
    game: GameName = LETTERS,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """The draws that a seed gives, the same on every machine and in every release.

    Example: letterbase blind deal --seed 2027-01-01
    """
    from letterbase.query.blind.rows import DealtDraw

    Output(format, limit).records(DealtDraw, open_file(db).blind.deal(seed, game))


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
        print_records(kb.blind.game(game), output, Strategy, kb.blind.compare(game, openings=openings or ()))
    else:
        with progress("Playing"):
            from letterbase import builders

            played = builders.simulate(kb, simulate, game=game, openings=openings or (), seed=seed)
        print_records(kb.blind.game(game), output, builders.SimulatedStrategy, played)


@app.command()
def play(
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Play the deal of this seed.")] = None,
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


app.add_typer(games.app)
