"""Run Windows' own Python under Wine, with this checkout's wheel installed in it.

    python scripts/windows_python.py FOLDER -m letterbase.cli build

Everything is kept in FOLDER, and a step is done again only when what it reads has changed.
Needs x86-64 Linux with Wine, binutils and micromamba.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = PYPROJECT["tool"]["setuptools"]["package-dir"].values()
# The oldest that we support. From 3.12, `platform` makes a WMI query that crashes Wine 8.
VERSION = "3.11"
EXTRAS = ("plot", "serve")
TOOLS = ("httpx", "hypothesis", "pip", "pytest", "pytest-xdist")
# What our dependencies need on Windows only. pip cannot see that from here.
INDIRECT = ("colorama", "tzdata")


def program(name: str, *others: str) -> str:
    found = next(filter(None, map(shutil.which, (*others, name))), None)
    return found or sys.exit(f"{name} is not installed. docs/windows.md says what the Windows tests need.")


def run(*command: str | Path) -> None:
    """Quietly, unless it fails."""
    done = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nFailed: {' '.join(map(str, command))}")


def relay(*command: str) -> int:
    """Run a command and pass on what it prints: under Wine, Python cannot start with a file as its output."""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0
    ) as process:
        while process.stdout and (printed := process.stdout.read(4096)):
            os.write(sys.stdout.fileno(), printed)
    return process.returncode


def requirements() -> list[str]:
    project = PYPROJECT["project"]
    extras = (each for extra in EXTRAS for each in project["optional-dependencies"][extra])
    return [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, [*project["dependencies"], *extras, *TOOLS, *INDIRECT])
        if each.marker is None or each.marker.evaluate({"sys_platform": "win32", "python_version": VERSION})
    ]


def source_hash() -> str:
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes())
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*")):
        if file.is_file() and file.suffix != ".pyc":
            digest.update(bytes(file) + file.read_bytes())
    return digest.hexdigest()


class Windows:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.home = folder / "python"
        self.wine = program("wine", "/usr/lib/wine/wine64")
        self.python = [self.wine, str(self.home / "python.exe")]

    def prepare(self) -> None:
        needed = " ".join([VERSION, *requirements()])
        self._step(self._install_python, needed)
        self._step(self._install_letterbase, f"{needed} {source_hash()}")

    def _step(self, step: Callable[[], None], inputs: str) -> None:
        stamp = self.folder / f"{step.__name__}.done"
        if not stamp.exists() or stamp.read_text() != inputs:
            print(step.__doc__, file=sys.stderr)
            stamp.unlink(missing_ok=True)
            step()
            stamp.write_text(inputs)

    def _install_python(self) -> None:
        """Installing Windows' Python and the dependencies."""
        shutil.rmtree(self.home, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        conda = ("--platform=win-64", "--override-channels", "--channel=conda-forge", f"python={VERSION}")
        run(program("micromamba"), "create", "--yes", "--prefix", self.home, *conda)
        wheels = (
            "--platform=win_amd64",
            f"--python-version={VERSION}",
            "--only-binary=:all:",
            "--no-compile",
        )
        target = self.home / "Lib" / "site-packages"
        run(sys.executable, "-m", "pip", "install", "--target", target, *wheels, *requirements())
        # Extensions in Rust take random bytes from a DLL that Wine 8 lacks. An older one has the same call.
        (exports := self.folder / "random.def").write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036")
        run(
            program("ld"),
            "-mi386pep",
            "--dll",
            "--entry=0",
            exports,
            "-o",
            self.home / "bcryptprimitives.dll",
        )
        run(self.wine, "winecfg", "/v", "win10")

    def _install_letterbase(self) -> None:
        """Installing letterbase's wheel."""
        with tempfile.TemporaryDirectory() as folder:
            # From a copy, so that nothing stale in build/ gets in, and other jobs can use the checkout.
            source = Path(folder, "source")
            for package in PACKAGES:
                shutil.copytree(
                    ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__")
                )
            for name in ("pyproject.toml", "README.md", "LICENSE"):
                shutil.copy(ROOT / name, source)
            run(sys.executable, "-m", "build", "--outdir", folder, source)
            # Run by Windows' Python, pip makes letterbase.exe.
            options = ("--no-index", "--no-deps", "--force-reinstall", "--no-compile")
            run(*self.python, "-m", "pip", "--isolated", "install", *options, *Path(folder).glob("*.whl"))


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    windows = Windows(Path(sys.argv[1]).resolve())
    # Wine's own C runtimes lack calls that numpy and DuckDB make, so Python's come first.
    runtimes = ("ucrtbase", "vcruntime140", "vcruntime140_1", "msvcp140")
    os.environ["WINEDLLOVERRIDES"] = ";".join(
        [*(f"{name}=native,builtin" for name in runtimes), "mscoree=", "mshtml="]
    )
    os.environ |= {"WINEPREFIX": str(windows.folder / "wine"), "WINEDEBUG": "-all"}
    os.environ["LC_ALL"] = "C.UTF-8"  # Wine spells file names by the locale.
    # Without bytecode each of the tests' processes would compile every import again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    windows.prepare()
    sys.exit(relay(*windows.python, *sys.argv[2:]))


if __name__ == "__main__":
    main()
