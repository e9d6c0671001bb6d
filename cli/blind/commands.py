"""The commands of the blind game that talk or draw."""

from typing import Annotated, Any

from letterbase.cli.commands import Call, command
from letterbase.cli.pictures import PictureFile, picture
from letterbase.cli.terminal import read_stdin
from letterbase.query.blind import questions
from letterbase.query.blind.questions import GameOrRules
from letterbase.query.options import Option


@command("blind rank", example="___ux e")
def rank(
    call: Call,
    board: Annotated[
        str,
        Option("Like ___ux or _,_,312,_,_. With -, lines of BOARD DRAW on standard input.", is_argument=True),
    ] = "-",
    draw: Annotated[str | None, Option("The letter or number to place.", is_argument=True)] = None,
    **options: Annotated[Any, questions.rank],
) -> None:
    """Rank the empty slots for a draw; a skip is slot 0. Each line of standard input gets its first row."""
    if board == "-" and draw is None:
        from letterbase.cli.blind.batch import print_best_slots

        print_best_slots(call, read_stdin(), options)
    else:
        call.run(questions.rank, board=board, draw=draw, **options)


@command("blind play", example="--seed 7", prints_rows=False)
def play(
    call: Call,
    seed: Annotated[str | None, Option("Play the deal of this seed.")] = None,
    assist: Annotated[bool, Option("Type the draws of a game that runs elsewhere.")] = False,
    game: GameOrRules = None,
) -> None:
    """Play in the terminal, with hints on request and a review at the end."""
    from letterbase.cli.blind.play import Session

    Session(call.kb.blind, game).play(seed, assist)


@command("blind plot", example="--out openings.png", prints_rows=False)
def plot(call: Call, out: PictureFile, game: GameOrRules = None) -> None:
    """Draw the odds of each first draw in each slot."""
    from letterbase.cli.blind.plots import plot_openings

    plot_openings(call.kb, game, out)


@command("blind sweep", example="--value-count 10-100 --slots 2-8")
def sweep(
    call: Call,
    out: Annotated[str | None, Option("Also draw the odds, as .png or .svg.", "FILE")] = None,
    **options: Annotated[Any, questions.sweep],
) -> None:
    """The odds of best play for each number of values and of slots, under any house rules."""
    if out is None:
        call.run(questions.sweep, **options)
        return
    from letterbase.cli.blind.plots import plot_sweep

    with picture(out, (9, 5.4)) as figure:
        rows = call.run(questions.sweep, **options)
        del options["value_count"], options["slots"]
        plot_sweep(figure, rows, options)
