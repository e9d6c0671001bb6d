"""Saying why a question has no sets, and which nearby question has some."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace

from letterbase.builders.sets.goal import Budget
from letterbase.builders.sets.pool import WordPool
from letterbase.db.errors import LimitError
from letterbase.db.messages import option
from letterbase.db.text import counted, quoted
from letterbase.query.sets.filters import SetFilter
from letterbase.query.snapshot import Snapshot

# An explanation is worth a second or two.
_BUDGET = Budget(edges=10_000_000, steps=100_000_000)
_MOST_LETTERS_TO_GIVE_UP = 6


def reasons(snapshot: Snapshot, pool: WordPool) -> Iterator[str]:
    lexicon, shape, narrow = pool.lexicon, pool.shape, pool.narrow

    def count(other: SetFilter) -> int:
        return WordPool(snapshot, lexicon.lexicon, str(shape), other).count(_BUDGET).sets

    name, alphabet = quoted(lexicon.lexicon), len(lexicon.alphabet)
    letters = narrow.min_letters or sum(shape.lengths)
    sets = f"{shape} set" if not shape.is_pangram else "pangram"
    enough = f" with {letters} different letters" if narrow.min_letters else ""
    unfiltered = SetFilter(min_letters=narrow.min_letters)
    filters = [
        each.name for each in fields(narrow) if getattr(narrow, each.name) != getattr(unfiltered, each.name)
    ]
    if letters > alphabet:
        yield f"That takes {letters} different letters, and {name} has only {alphabet}."
    elif not filters:
        yield f"{name} has no {sets}{enough}."
    else:
        the_filters = "the filters" if filters[1:] else "the filter"
        yield f"No {sets}{enough} passes {the_filters} {', '.join(map(option, filters))}."
        with suppress(LimitError):
            others = count(unfiltered)
            yield f"Without {the_filters}, {name} has {counted(others, 'set') if others else 'none either'}."
    with suppress(LimitError):
        for fewer in range(min(letters - 1, alphabet), 0, -1)[:_MOST_LETTERS_TO_GIVE_UP]:
            if found := count(replace(narrow, min_letters=fewer)):
                yield f"{option('min_letters', fewer)} finds {found:,}."
                return
