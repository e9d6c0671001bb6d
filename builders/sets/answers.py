"""Answering about sets: from those that are stored, or else by a search.

The search is imported only when it is needed, so that a stored answer loads no numpy.
"""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, get_args

from letterbase.builders.progress import Progress, log_notices
from letterbase.db.errors import InputError, LimitError, NotBuiltError
from letterbase.db.messages import Message
from letterbase.db.text import counted, quoted
from letterbase.query.defaults import BEST_SETS, ENGLISH, FIVE_BY_FIVE, THREE_BY_FIVE, Statistic
from letterbase.query.knowledge_base import KnowledgeBase, snapshot_of
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import Opener, SetCount, UnusedInSets, WordInSets, WordSet
from letterbase.query.sets.stored import named_search
from letterbase.query.snapshot import check_page

if TYPE_CHECKING:
    from letterbase.builders.sets.pool import WordPool

MAX_BEST_SETS = 100_000


def count_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    name: str | None = None,
    progress: Progress = log_notices,
) -> SetCount:
    """The exact count: from the file if it has it, and otherwise from a search that lists nothing.

    `name` asks about a stored search, in place of a lexicon and shape.
    """
    try:
        return kb.sets.count(lexicon, shape, narrow=narrow, name=name)
    except NotBuiltError:
        if name is not None:
            raise
    progress("Counting")
    return _pool(kb, lexicon, shape, narrow).count()


def list_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    name: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[WordSet]:
    """The sets, most familiar first: from the file if it has them, and otherwise found as they are read.

    With `narrow.min_letters` each is a `NearMiss`.
    """
    try:
        return kb.sets.list(lexicon, shape, narrow=narrow, name=name, limit=limit, offset=offset)
    except NotBuiltError:
        if name is not None:
            raise
    from letterbase.builders.sets.finding import found_sets

    check_page(limit, offset)
    return islice(found_sets(_pool(kb, lexicon, shape, narrow), offset), limit)


def best_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = THREE_BY_FIVE,
    *,
    against: str | None = None,
    narrow: SetFilter | None = None,
    limit: int = BEST_SETS,
    offset: int = 0,
) -> list[Opener]:
    """The exact best Wordle openers: by the letters that they find, then by greens, then by familiarity.

    The answers are the words of the guesses' length in the lexicon `against`, by default `lexicon` itself.
    """
    from letterbase.builders.sets.openers import best_openers

    check_page(limit, offset)
    if offset + limit > MAX_BEST_SETS:
        raise LimitError(f"Only the best {MAX_BEST_SETS:,} sets are ranked. Ask for fewer.")
    pool = _pool(kb, lexicon, shape, narrow)
    return best_openers(snapshot_of(kb), pool, lexicon if against is None else against, limit, offset)


def set_stats(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    by: Statistic = "word",
    narrow: SetFilter | None = None,
) -> list[WordInSets] | list[UnusedInSets]:
    """How many sets have each word, or leave each letter over, most first. No set is listed."""
    from letterbase.builders.sets.finding import sets_by_unused_letter, sets_by_word

    if by not in get_args(Statistic):
        raise InputError(f"Statistics are by word or unused, not {quoted(by)}.")
    pool = _pool(kb, lexicon, shape, narrow)
    return sets_by_word(pool) if by == "word" else sets_by_unused_letter(pool)


def notes_on_sets(
    kb: KnowledgeBase,
    lexicon: str = ENGLISH,
    shape: str = FIVE_BY_FIVE,
    *,
    narrow: SetFilter | None = None,
    name: str | None = None,
    found: bool = False,
) -> list[str]:
    """What an answer's rows do not say. Unless sets were `found`: why not, and which question finds some."""
    notes, snapshot = [], snapshot_of(kb)
    if name is not None:
        named = named_search(snapshot, name)
        if not found:
            passing = ", and none passes the filters" if named.sets else ""
            notes.append(f"The search {quoted(name)} has {counted(named.sets, 'set')}{passing}.")
    elif not found:
        from letterbase.builders.sets.nearest import reasons

        notes.append(" ".join(reasons(snapshot, _pool(kb, lexicon, shape, narrow))))
    return list(map(Message, filter(None, notes)))


def _pool(kb: KnowledgeBase, lexicon: str, shape: str, narrow: SetFilter | None) -> "WordPool":
    from letterbase.builders.sets.pool import WordPool

    return WordPool(snapshot_of(kb), lexicon, shape, narrow)
