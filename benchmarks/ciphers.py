"""Making a codeword; and the exact search beside CP-SAT with table constraints, both from loaded words."""

import json
import statistics
from functools import partial

from ortools.sat.python import cp_model

from benchmarks.harness import LETTERBASE, Bench, compare, duration, medians, report, run, seconds, skip
from letterbase.builders import read_puzzle
from letterbase.builders.data import SLOT_MACHINE_FILE, bundled
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.query import KnowledgeBase
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.language_model import LanguageModel
from letterbase.solvers.ciphers.keys import UNSET


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def measure(bench: Bench) -> None:
    make = LETTERBASE, "cipher", "make", "--db", bench.db, "--grid", 13, "--seed"
    times = [seconds(partial(run, *make, seed)) for seed in range(10)]
    figure = f"{duration(statistics.median(times))}; the slowest {duration(max(times))}"
    report("cipher make --grid 13, the whole command, 10 seeds", figure)
    with KnowledgeBase(bench.db) as kb:
        space = partial(KeySpace, language=LanguageModel(kb._snapshot(), "english"))
        _race("slot machine", space(parse_puzzle(bundled(SLOT_MACHINE_FILE).decode())))
        if bench.reference is None:
            return skip("the grids", "--reference")
        folder = bench.reference / "ciphers" / "codewords"
        for name, answer in json.loads((folder / "answers.json").read_text()).items():
            if name.startswith("grid") or name == "rows-galligan.txt":
                _race(name, space(read_puzzle(folder / name), givens=answer["givens"]))
    return None


def _race(name: str, space: KeySpace) -> None:
    counts, solving = set(), []

    def with_cp_sat() -> None:
        solver, counter = cp_model.CpSolver(), _Counter()
        solver.parameters.enumerate_all_solutions = True
        solver.solve(_model(space), counter)
        counts.add(counter.count)
        solving.append(solver.wall_time)

    ours, theirs = medians(7, partial(space.all_keys, 10_000), with_cp_sat)
    assert counts == {space.all_keys(1)[1]}
    compare(f"{name}, all {counts.pop()} keys", ours, "CP-SAT", theirs)
    compare("  the same", ours, "CP-SAT without building its model", statistics.median(solving))


def _model(space: KeySpace) -> cp_model.CpModel:
    model = cp_model.CpModel()
    letters = [model.new_int_var(0, len(space.alphabet) - 1, symbol) for symbol in space.puzzle.symbols]
    model.add_all_different(letters)
    for variable, given in zip(letters, space.start.letters[0].tolist(), strict=True):
        if given != UNSET:
            model.add(variable == given)
    for row in space.rows():
        model.add_allowed_assignments(
            [letters[symbol] for symbol in row.symbols], row.candidates.letters.tolist()
        )
    return model
