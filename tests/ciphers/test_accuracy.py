"""Floors under the accuracy on published puzzles. Raise one when the ranking improves."""

import json

from support import REFERENCE, needs_reference

from letterbase.builders import solve_cipher


@needs_reference
def test_the_reference_cryptograms_lose_no_ground(kb):
    lines = (REFERENCE / "ciphers" / "cryptograms.jsonl").read_text(encoding="utf-8").splitlines()
    first = in_five = 0
    for puzzle in map(json.loads, lines):
        answers = [row.plaintext.upper() for row in solve_cipher(kb, puzzle["cipher"]).solutions]
        first += puzzle["plain"] in answers[:1]
        in_five += puzzle["plain"] in answers[:5]
    assert len(lines) == 300
    assert first >= 283
    assert in_five >= 290
