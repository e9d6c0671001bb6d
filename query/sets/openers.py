"""Sets as the first guesses of Wordle."""

from collections.abc import Sequence

import numpy as np

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import option
from letterbase.db.text import counted, quoted
from letterbase.query.answers import Rows
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.pool import WordPool
from letterbase.query.sets.rows import Opener
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.arrays import Array
from letterbase.solvers.wordle.clues import letters_found, losses, qualities_together

SHORTLIST = 10_000
_MOST_CLUES = 2_000_000_000


def best_openers(
    file: Snapshot, pool: WordPool, against: str, by: str, count: int, offset: int
) -> Rows[Opener]:
    """The search ranks sets by a sum over their words. What clues tell is none, so it needs a shortlist."""
    answers = _answers(file, pool, against)
    if by == "letters":
        letters, greens = letters_found(pool.spellings.tolist(), answers)
        more_than_all_greens = len(answers) * sum(pool.shape.lengths) + 1
        sets = _best_sets(pool, letters * more_than_all_greens + greens, offset + count)[offset:]
        note = f"Ranked all sets by the letters found. {option('by', 'bits')} ranks by what the clues tell."
        return Rows(Opener, _openers(sets, answers, qualities_together(sets, answers)), [note])

    # Single words are all ranked, however many there are.
    most = max(SHORTLIST, len(pool.spellings))
    if most * len(answers) > _MOST_CLUES:
        problem = f"{most:,} sets times {len(answers):,} answers is past the limit of {_MOST_CLUES:,}."
        raise LimitError(f"{problem} Narrow the words, or use {option('by', 'letters')}.", field="by")
    bits = np.zeros(len(pool.spellings))
    if len(pool.shape.lengths) > 1:
        bits = qualities_together(pool.spellings[:, None], answers)["bits"]
    shortlist = _best_sets(pool, (bits * 1e6).astype(np.int64), most + 1)
    found = qualities_together(shortlist[:most], answers)
    order = np.lexsort([-found["bits"], losses(found, by)])[offset : offset + count]
    note = f"Ranked all {counted(len(shortlist), 'set')}."
    if len(shortlist) > most:
        note = f"Ranked a shortlist: the {most:,} sets whose words tell the most, each on its own."
    found = {name: values[order] for name, values in found.items()}
    return Rows(Opener, _openers(shortlist[order], answers, found), [note])


def _answers(file: Snapshot, pool: WordPool, against: str) -> list[str]:
    if len(set(pool.shape.lengths)) != 1:
        raise InputError(
            f"Guesses all have one length, as in the shape 3x5, and those of {pool.shape} do not.",
            field="shape",
        )
    if pool.min_letters:
        raise InputError(
            f"The best sets repeat no letter. Leave out {option('min_letters')}.", field="min_letters"
        )
    length = pool.shape.lengths[0]
    with blaming("against"):
        lexicon_in(file, against)
    [words] = file.arrays("SELECT word FROM words WHERE lexicon = ? AND length = ?", [against, length])
    if not len(words):
        raise InputError(
            f"{quoted(against)} has no word of {length} letters to be the answer.", field="against"
        )
    return list(words)


def _best_sets(pool: WordPool, scores: Array, count: int) -> Array:
    """A row of words for each set."""
    with pool.within_limits():
        return pool.describe(pool.search().best(scores, count))["words"]


def _openers(sets: Array, answers: Sequence[str], qualities: dict[str, Array]) -> list[Opener]:
    sums = (found.reshape(sets.shape).sum(axis=1) for found in letters_found(sets.ravel().tolist(), answers))
    letters, greens = ((each / len(answers)).round(6) for each in sums)
    columns = (sets, letters, greens, qualities["answers_left"], qualities["bits"], qualities["worst"])
    return list(map(Opener, *(column.tolist() for column in columns)))
