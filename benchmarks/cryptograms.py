"""Accuracy and CPU time on the reference puzzles. The ranking was tuned on the odd lines only."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Bench, duration, report, skip
from letterbase.builders import CipherResult, solve_cipher
from letterbase.query import KnowledgeBase

_MODEL = "distilbert/distilgpt2"
_PEER_SECONDS = 5
_SUBBREAKER_ROUNDS = 100

Puzzle = dict[str, str]


class Answer(NamedTuple):
    """A solver's plaintexts, best first, and our own result."""

    texts: list[str]
    result: CipherResult | None = None


def measure(bench: Bench) -> None:
    if bench.reference is None:
        return skip("the cryptograms", "--reference")
    puzzles = {
        file.stem: list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))
        for file in sorted((bench.reference / "ciphers").glob("*.jsonl"))
    }
    with KnowledgeBase(bench.db) as kb:
        answers = []
        for name, lines in puzzles.items():
            solve = partial(_ours, kb, "es" if name == "spanish" else None, None)
            answers.append(_score(name, lines, solve))
            _report_keywords(answers[-1])
        _report_doubts([pair for pairs in answers for pair in pairs])
        as_english = [solve_cipher(kb, each["cipher"]) for each in puzzles["spanish"][1::4]]
        report("Spanish taken for English", f"{sum(map(_warns, as_english))} of {len(as_english)} warned of")
        if find_spec("transformers"):
            _score(f"cryptograms, {_MODEL}", puzzles["cryptograms"], partial(_ours, kb, None, _MODEL))
        else:
            skip(_MODEL, "the extra `model`")
    _score(f"unspaced, subbreaker, {_SUBBREAKER_ROUNDS} rounds", puzzles["unspaced"], _subbreaker())
    if bench.cryptogram_solver is None:
        return skip("cryptogram-solver", "--cryptogram-solver")
    peer = partial(_peer, bench.cryptogram_solver, bench.folder)
    name = f"cryptograms, cryptogram-solver, a process each, {_PEER_SECONDS} s cap"
    _score(name, puzzles["cryptograms"], peer, time.perf_counter)
    return None


def _letters(text: str | None) -> str:
    return "".join(filter(str.isalpha, (text or "").lower()))


def _score(
    name: str,
    puzzles: list[Puzzle],
    solve: Callable[[str], Answer],
    clock: Callable[[], float] = time.process_time,
) -> list[tuple[Puzzle, CipherResult]]:
    """Print a row of the table, and return our own results."""
    solve(puzzles[0]["cipher"])
    results, first, in_five, times = [], [], [], []
    for puzzle in puzzles:
        started = clock()
        answer = solve(puzzle["cipher"])
        times.append(clock() - started)
        is_right = [_letters(text) == _letters(puzzle["plain"]) for text in answer.texts]
        first.append(any(is_right[:1]))
        in_five.append(any(is_right[:5]))
        results += [(puzzle, answer.result)] if answer.result else []
    odd, even = (f"{sum(half)}/{len(half)}" for half in (first[::2], first[1::2]))
    report(
        name,
        f"rank 1: odd {odd}, even {even}, all {statistics.mean(first):.1%}; "
        f"in five {statistics.mean(in_five):.1%}; "
        f"median {duration(statistics.median(times))}, mean {duration(statistics.mean(times))}",
    )
    return results


def _report_keywords(results: list[tuple[Puzzle, CipherResult]]) -> None:
    pairs = [
        (_letters(puzzle.get("keyword")), _letters(result.solutions[0].keyword)) for puzzle, result in results
    ]
    halves = [[theirs == ours for theirs, ours in half if theirs] for half in (pairs[::2], pairs[1::2])]
    if halves[0]:
        odd, even = (f"{sum(half)}/{len(half)}" for half in halves)
        unkeyed = [bool(ours) for theirs, ours in pairs if not theirs]
        report(
            "  the setter's keyword", f"odd {odd}, even {even}; one for {sum(unkeyed)}/{len(unkeyed)} unkeyed"
        )


def _report_doubts(results: list[tuple[Puzzle, CipherResult]]) -> None:
    """A symbol is wrong if any of its uses is."""
    marks: Counter[tuple[bool, bool]] = Counter()
    warned = []
    for puzzle, result in results:
        best = result.solutions[0]
        pairs = zip(_letters(puzzle["cipher"]), _letters(puzzle["plain"]), strict=True)
        wrong = {symbol for symbol, letter in pairs if best.key[symbol] != letter}
        marks.update((symbol in wrong, symbol in best.guessed) for symbol in best.key)
        warned += [] if wrong else [_warns(result)]
    wrong_ones, right_ones = (
        f"{marks[each, True]}/{marks[each, True] + marks[each, False]}" for each in (True, False)
    )
    report("symbols marked as guesses", f"{wrong_ones} wrong ones, {right_ones} right ones")
    report("right answers warned of", f"{sum(warned)}/{len(warned)}")


def _warns(result: CipherResult) -> bool:
    return any("another language" in note for note in result.notes)


def _ours(kb: KnowledgeBase, language: str | None, model: str | None, text: str) -> Answer:
    result = solve_cipher(kb, text, language=language, model=model)
    return Answer([row.plaintext for row in result.solutions], result)


def _subbreaker() -> Callable[[str], Answer]:
    from subbreaker.breaker import Breaker

    with (files("subbreaker") / "quadgram" / "EN.json").open() as quadgrams:
        breaker = Breaker(quadgrams)
    return lambda text: Answer([breaker.break_cipher(text, max_rounds=_SUBBREAKER_ROUNDS).plaintext])


def _peer(checkout: Path, folder: Path, text: str) -> Answer:
    (folder / "cipher.txt").write_text(text)
    corpus = checkout / "english_corpus_generator" / "corpus.txt"
    command: list[str | Path] = [
        sys.executable,
        checkout / "sub_solver.py",
        "-c",
        corpus,
        folder / "cipher.txt",
    ]
    try:
        printed = subprocess.run(
            command, capture_output=True, text=True, timeout=_PEER_SECONDS, check=True
        ).stdout
    except subprocess.TimeoutExpired:
        return Answer([])
    return Answer([printed.partition("Plaintext:\n")[2].partition("\n")[0].strip()])
