"""Floors under the accuracy on published puzzles. Raise one when the ranking improves.

Samples keep this quick. `benchmarks/cryptograms.py` runs each file whole.
"""

import json

import pytest
from support import REFERENCE, needs_reference

from letterbase.builders import solve_cipher

pytestmark = needs_reference


def letters(text):
    return "".join(filter(str.isalpha, (text or "").lower()))


def solved(kb, name, step=1, **options):
    lines = (REFERENCE / "ciphers" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    puzzles = map(json.loads, lines[::step])
    return [(puzzle, solve_cipher(kb, puzzle["cipher"], **options).solutions) for puzzle in puzzles]


def test_the_reference_cryptograms_lose_no_ground(kb):
    results = solved(kb, "cryptograms")
    answers = [(puzzle["plain"], [row.plaintext.upper() for row in rows]) for puzzle, rows in results]
    assert len(answers) == 300
    assert sum(plain in found[:1] for plain, found in answers) >= 293
    assert sum(plain in found[:5] for plain, found in answers) >= 296
    right = [rows[0] for puzzle, rows in results if rows[0].plaintext.upper() == puzzle["plain"]]
    assert sum(len(row.guessed) for row in right) < 0.02 * sum(len(row.key) for row in right)


@pytest.mark.parametrize(
    ("name", "step", "options", "right", "keywords"),
    [
        ("cryptograms-keyed", 5, {}, 40, 14),
        ("unspaced", 5, {}, 15, 15),
        ("spanish", 3, {"language": "es"}, 23, 21),
    ],
)
def test_a_sample_of_each_other_file_loses_no_ground(kb, name, step, options, right, keywords):
    best = [(puzzle, rows[0]) for puzzle, rows in solved(kb, name, step, **options)]
    named = [(letters(puzzle.get("keyword")), letters(row.keyword)) for puzzle, row in best if row.keyword]
    assert sum(letters(puzzle["plain"]) == letters(row.plaintext) for puzzle, row in best) >= right
    assert sum(theirs == ours for theirs, ours in named) >= keywords
    assert all(theirs for theirs, _ in named)
