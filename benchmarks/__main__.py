"""Run the benchmarks: all of them, or those that are named."""

import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.harness import LETTERBASE, Bench, failures_of, run

BENCHMARKS = sorted(
    file.stem
    for file in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef measure(" in file.read_text("utf-8")
)


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is nothing at {text}")
    return Path(text).absolute()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument(
        "--reference",
        type=existing,
        default=os.environ.get("LETTERBASE_REFERENCE"),
        help="the folder of reference lists and puzzles",
    )
    parser.add_argument("--rust", type=existing, help="the compiled Rust program that solves the letter game")
    parser.add_argument("--v25", type=existing, help="the compiled v25 of stew675/standup5x5")
    parser.add_argument("--cryptogram-solver", type=existing, help="a checkout of aquach/cryptogram-solver")
    parser.add_argument(
        "--released", type=existing, help="the Python of an environment that has the last release"
    )
    parser.add_argument("--selby", type=existing, help="the compiled solver of alex1770/wordle")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    # An editable install has no bytecode until Python may write it, and a user's install has.
    for marker in Path(__file__).parents[1].glob("*/py.typed"):
        compileall.compile_dir(marker.parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "default.duckdb")
        run(LETTERBASE, "build", "--db", db)
        inputs = {name: value for name, value in vars(options).items() if name != "names"}
        failed = failures_of(options.names or BENCHMARKS, Bench(Path(folder), db, **inputs))
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
