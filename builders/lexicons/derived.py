"""What is derived from a lexicon's words, and what becomes of it when they change."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from letterbase.builders.ciphers.storing import keep_saved, solve_saved_again
from letterbase.builders.draft import Draft
from letterbase.builders.sets.runs import drop_runs
from letterbase.builders.sets.storing import build_sets_again, drop_sets

Follower = Callable[[Draft, str], None]


class Derived(NamedTuple):
    """What to do after each change of a lexicon. `None` leaves it as it is."""

    rebuilt: Follower | None
    replaced: Follower
    removed: Follower


DERIVED = (
    Derived(rebuilt=build_sets_again, replaced=build_sets_again, removed=drop_sets),
    Derived(rebuilt=solve_saved_again, replaced=solve_saved_again, removed=keep_saved),
    # A built-in lexicon is rebuilt from the same words, so its runs still hold.
    Derived(rebuilt=None, replaced=drop_runs, removed=drop_runs),
)


def follow(draft: Draft, lexicon: str, change: Literal["rebuilt", "replaced", "removed"]) -> None:
    for derived in DERIVED:
        if follower := getattr(derived, change):
            follower(draft, lexicon)
