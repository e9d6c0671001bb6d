"""Questions about stored word sets and the runs of the genetic search."""

import builtins
from collections.abc import Iterator
from typing import Any

from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.text import quoted
from letterbase.query.defaults import ENGLISH, FIVE_BY_FIVE
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.filters import SetFilter, folded_for
from letterbase.query.sets.rows import BuiltShape, EvolutionRun, Generation, SetCount, WordSet
from letterbase.query.sets.shapes import Shape
from letterbase.query.snapshot import Snapshot, Subject, page


def check_required_words(snapshot: Snapshot, lexicon: str, shape: Shape, narrow: SetFilter) -> None:
    """Refuse a required word that no set could hold by itself, since "none" would hide the typo."""
    for word in narrow.with_words:
        if not snapshot.fetch("SELECT 1 FROM words WHERE lexicon = ? AND word = ?", (lexicon, word)):
            raise InputError(
                f"{quoted(word)} is not in the lexicon {quoted(lexicon)}. Check it, or name another."
            )
        if len(word) not in shape.lengths:
            raise InputError(
                f"{quoted(word)} has {len(word)} letters, and no word of the shape {shape} does."
            )
        if len(set(word)) < len(word):
            raise InputError(f"{quoted(word)} repeats a letter, so it is in no set.")


class Sets(Subject):
    """`kb.sets`. `count` and `list` raise `NotBuiltError` for a shape that the file cannot answer;
    `letterbase.builders.count_sets` and `list_sets` search for it instead.
    """

    def shapes(self) -> list[BuiltShape]:
        return self._snapshot().rows(BuiltShape, "word_set_shapes ORDER BY lexicon, shape")

    def count(
        self, lexicon: str = ENGLISH, shape: str = FIVE_BY_FIVE, *, narrow: SetFilter | None = None
    ) -> SetCount:
        narrow = folded_for(lexicon_in(self._snapshot(), lexicon), narrow)
        built = self._built(lexicon, shape)
        if built and built.narrowed_by == narrow.to_json():
            return SetCount(built.letter_sets, built.sets)
        source, parameters = self._matching(lexicon, shape, narrow)
        query = f"SELECT count(DISTINCT letter_set), count(*) FROM {source}"
        return SetCount(*self._snapshot().fetch(query, parameters)[0])

    def list(
        self,
        lexicon: str = ENGLISH,
        shape: str = FIVE_BY_FIVE,
        *,
        narrow: SetFilter | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> Iterator[WordSet]:
        """The sets, most familiar first, as they are read."""
        narrow = folded_for(lexicon_in(self._snapshot(), lexicon), narrow)
        source, parameters = self._matching(lexicon, shape, narrow)
        return self._snapshot().stream(WordSet, f"{source} ORDER BY rank {page(limit, offset)}", parameters)

    def runs(self) -> builtins.list[EvolutionRun]:
        """The runs of the genetic search, oldest first."""
        return self._snapshot().rows(EvolutionRun, "evolution_results ORDER BY run")

    def generations(self, run: int) -> builtins.list[Generation]:
        source = "evolution_generations WHERE run = ? ORDER BY generation"
        if generations := self._snapshot().rows(Generation, source, (run,)):
            return generations
        raise NotBuiltError(f"The file has no run {run}. `letterbase sets runs` lists them.")

    def _built(self, lexicon: str, shape: str) -> BuiltShape | None:
        source = "word_set_shapes WHERE lexicon = ? AND shape = ?"
        return next(iter(self._snapshot().rows(BuiltShape, source, (lexicon, str(Shape.parse(shape))))), None)

    def _matching(self, lexicon: str, shape: str, narrow: SetFilter) -> tuple[str, dict[str, Any]]:
        built = self._built(lexicon, shape)
        if not built or not built.stored or built.narrowed_by not in (None, narrow.to_json()):
            raise NotBuiltError(
                f"Those {shape} sets of {quoted(lexicon)} are not stored. "
                "`letterbase sets build` stores them."
            )
        check_required_words(self._snapshot(), lexicon, Shape.parse(shape), narrow)
        source = """
            word_sets WHERE lexicon = $lexicon AND shape = $shape AND min_zipf >= $min_zipf
            AND mask & $letters::UBIGINT = 0
            AND list_has_all(words, $required::VARCHAR[]) AND NOT list_has_any(words, $banned::VARCHAR[])
        """
        if narrow.merge_anagrams:
            source = f"(FROM {source} QUALIFY rank = min(rank) OVER (PARTITION BY letter_set))"
        return source, {
            "lexicon": lexicon,
            "shape": built.shape,
            "min_zipf": narrow.min_zipf,
            "letters": lexicon_in(self._snapshot(), lexicon).mask(narrow.without_letters),
            "required": builtins.list(narrow.with_words),
            "banned": builtins.list(narrow.without_words),
        }
