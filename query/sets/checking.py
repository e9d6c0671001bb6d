"""Refusing a question about sets whose answer would hide a slip."""

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.shapes import Shape
from letterbase.query.snapshot import Snapshot


def check_question(snapshot: Snapshot, lexicon: str, shape: Shape, narrow: SetFilter) -> None:
    if narrow.min_letters and shape.is_pangram:
        raise InputError(f"A pangram has every letter. {option('min_letters')} needs a shape such as 5x5.")
    if narrow.min_letters and narrow.min_letters > sum(shape.lengths):
        raise InputError(
            f"The shape {shape} has only {sum(shape.lengths)} letters. Lower {option('min_letters')}."
        )
    has_sizes = "SELECT 1 FROM words WHERE lexicon = ? AND scowl_size IS NOT NULL LIMIT 1"
    if narrow.max_size and not snapshot.fetch(has_sizes, [lexicon]):
        raise InputError(
            f"{quoted(lexicon)} has no SCOWL sizes for {option('max_size')}. Use {option('min_zipf')}."
        )
    for word in narrow.with_words:
        if not snapshot.fetch("SELECT 1 FROM words WHERE lexicon = ? AND word = ?", (lexicon, word)):
            raise InputError(
                f"{quoted(word)} is not in the lexicon {quoted(lexicon)}. Check it, or name another."
            )
        if len(word) not in shape.lengths and not shape.is_pangram:
            raise InputError(
                f"{quoted(word)} has {len(word)} letters, and no word of the shape {shape} does."
            )
        if len(set(word)) < len(word) and not narrow.min_letters:
            raise InputError(f"{quoted(word)} repeats a letter, so it is in no set.")
