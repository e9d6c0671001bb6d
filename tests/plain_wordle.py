"""Wordle written as plainly as it can be, to test the real thing against."""

import math
from functools import cache

import pytest
from support import REFERENCE, needs_reference

LOST = math.inf


def plain_clue(guess, answer):
    unclaimed = [letter for letter, guessed in zip(answer, guess, strict=True) if letter != guessed]
    clue = ""
    for guessed, letter in zip(guess, answer, strict=True):
        if guessed == letter:
            clue += "g"
        elif guessed in unclaimed:
            unclaimed.remove(guessed)
            clue += "y"
        else:
            clue += "_"
    return clue


def allowed_in_hard_mode(word, history):
    for guess, clue in history:
        shown = [letter for letter, colour in zip(guess, clue, strict=True) if colour != "_"]
        if any(colour == "g" and a != b for a, b, colour in zip(word, guess, clue, strict=True)):
            return False
        if any(word.count(letter) < shown.count(letter) for letter in shown):
            return False
    return True


@cache
def least_total(answers, guesses, guesses_left, hard):
    if guesses_left == 0:
        return LOST
    if len(answers) == 1:
        return 1
    return min(total_with(guess, answers, guesses, guesses_left, hard) for guess in guesses)


def total_with(guess, answers, guesses, guesses_left, hard):
    parts = {}
    for answer in answers:
        if answer != guess:
            parts.setdefault(plain_clue(guess, answer), []).append(answer)
    total = len(answers)
    for clue, part in parts.items():
        allowed = (
            tuple(word for word in guesses if allowed_in_hard_mode(word, [(guess, clue)]))
            if hard
            else guesses
        )
        total += least_total(tuple(part), allowed, guesses_left - 1, hard)
    return total


def reference_files():
    """The original game's guesses and answers."""
    if not REFERENCE.is_dir():
        pytest.skip(needs_reference.kwargs["reason"])
    folder = REFERENCE / "wordlists"
    return folder / "wordle_12972.txt", folder / "wordle_answers_2315.txt"


def reference_lists():
    lines = (path.read_text().splitlines() for path in reference_files())
    return [sorted(line for line in each if not line.startswith("#")) for each in lines]
