"""Questions about stored word sets and the runs of the genetic search."""

import builtins
from collections.abc import Iterator

from letterbase.db.errors import NotBuiltError
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import BuiltShape, EvolutionRun, Generation, NamedSearch, SetCount, WordSet
from letterbase.query.sets.stored import StoredSets, named_searches
from letterbase.query.snapshot import Subject


class Sets(Subject):
    """`kb.sets`. `count` and `list` raise `NotBuiltError` for a shape that the file cannot answer;
    `letterbase.builders.count_sets` and `list_sets` search for it instead.

    With a `name` they answer from that search, in its own lexicon and shape, and `narrow` sifts its rows.
    """

    def shapes(self) -> list[BuiltShape]:
        return self._snapshot().rows(BuiltShape, "word_set_shapes ORDER BY lexicon, shape")

    def searches(self) -> list[NamedSearch]:
        """The searches that are stored under a name."""
        return named_searches(self._snapshot())

    def count(
        self,
        lexicon: str = ENGLISH,
        shape: str = FIVE_BY_FIVE,
        *,
        narrow: SetFilter | None = None,
        name: str | None = None,
    ) -> SetCount:
        return StoredSets(self._snapshot(), lexicon, shape, narrow, name).count()

    def list(
        self,
        lexicon: str = ENGLISH,
        shape: str = FIVE_BY_FIVE,
        *,
        narrow: SetFilter | None = None,
        name: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> Iterator[WordSet]:
        """The sets, most familiar first, as they are read."""
        return StoredSets(self._snapshot(), lexicon, shape, narrow, name).rows(limit, offset)

    def runs(self) -> builtins.list[EvolutionRun]:
        """The runs of the genetic search, oldest first."""
        return self._snapshot().rows(EvolutionRun, "evolution_results ORDER BY run")

    def generations(self, run: int) -> builtins.list[Generation]:
        source = "evolution_generations WHERE run = ? ORDER BY generation"
        if generations := self._snapshot().rows(Generation, source, (run,)):
            return generations
        raise NotBuiltError(f"The file has no run {run}. `letterbase sets runs` lists them.")
