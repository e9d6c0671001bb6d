"""The game in a terminal."""

import os
import pty
import re
import signal
import subprocess

from support import COMMAND, hear_ctrl_c, wait_until


def test_assist_asks_again_after_typos_and_ends_with_a_review(cli):
    result = cli("blind", "play", "--assist", stdin="77\na\n\na\nq\n9\n4\nb\n\nz\n\nm\n\n")
    assert result.code == 0
    for said in (
        "'77' is not a value",
        "on the board already",
        "Type an empty slot: 2, 3, 4, 5",
        "You win!",
        "Review",
    ):
        assert said in result.out
    assert "Best slot: 1, winning 37.4%" in result.out


def test_a_seed_repeats_the_deal_and_a_hint_comes_on_request(cli):
    first, second = (cli("blind", "play", "--seed", 7, stdin="?\n1\n2\n3\n4\n5\n") for _ in range(2))
    assert first == second
    assert first.out.count("Best slot:") == 1
    assert "Review" in first.out


def test_the_end_of_input_leaves_cleanly(cli):
    result = cli("blind", "play", "--game", "twenty")
    assert (result.code, result.err) == (0, "")
    assert "Game left" in result.out


def test_ctrl_c_on_a_real_terminal_leaves_cleanly(built):
    ours, theirs = pty.openpty()
    command = [*COMMAND, "blind", "play", "--db", built]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, preexec_fn=hear_ctrl_c
    ) as game:
        screen = b""
        while b"to quit" not in screen:
            screen += os.read(ours, 4096)
        wait_until(lambda: game.send_signal(signal.SIGINT) or _has_ended(game))
    assert game.returncode == 130
    assert b"Traceback" not in os.read(ours, 65536)


def _has_ended(process):
    try:
        return process.wait(5) is not None
    except subprocess.TimeoutExpired:
        return False


def test_play_takes_the_deal_of_its_seed(cli):
    out = cli("blind", "play", "--seed", "x", stdin="1\n5\n2\n3\n4\n").out
    assert re.findall(r"The draw is (.)", out) == list("gyhrx")
    assert "You win!" in out


def test_once_a_win_is_impossible_play_goes_on_for_the_most_draws(cli):
    out = cli("blind", "play", "--assist", stdin="a\n2\ny\nm\n\nz\n\nc\n\nd\n").out
    assert "can no longer be filled. Play on" in out
    assert "Best slot: 4, placing 3.52." in out
    assert "You placed 4 draws." in out
    review = [line.split() for line in out.split("Review")[1].splitlines()]
    assert ["1", "a", "2", "1", "0%", "+11.9%", "0%"] in review
    assert ["2", "m", "4", "4", "0%", "+0%", "best", "3.52"] in review
    assert "Play on" not in cli("blind", "play", "--assist", stdin="m\n1\na\n").out


def test_a_skip_is_played_as_slot_0_and_reviewed(cli, house):
    out = cli("blind", "play", "--assist", "--game", "cold", stdin="0\n4\n5\n\n4\n", db=house).out
    assert "House rules: 1 skip." in out
    assert "Best slot: skip" in out
    assert "The draw is 4, and every slot loses." in out
