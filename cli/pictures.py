"""Drawing a picture and writing it. matplotlib is an extra, so it is imported only inside `picture`."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.cli.terminal import notice
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.swapping import beside, rename
from letterbase.db.text import printable, quoted
from letterbase.query.options import Option

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.ticker import Locator

PictureFile = Annotated[str, Option("The picture to write: .png or .svg.", "FILE")]

_STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.size": 10,
    # Names are users' text: a $ in one starts no formula.
    "text.parse_math": False,
}


@contextmanager
def picture(out: str, inches: tuple[float, float]) -> Iterator["Figure"]:
    try:
        import matplotlib
        from matplotlib.figure import Figure
    except ModuleNotFoundError as error:
        raise MissingExtraError("Plotting", "plot") from error
    kind = Path(out).suffix.lower()[1:]
    if kind not in ("png", "svg"):
        raise InputError(f"{quoted(out)} must end in .png or .svg.")
    image = BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure(inches, layout="constrained")
        yield figure
        figure.savefig(image, format=kind, dpi=130)
    write_file(out, image.getvalue())


def write_file(out: str, data: bytes) -> None:
    try:
        _write_whole(Path(os.path.realpath(out)), data)
    except OSError as error:
        raise WriteError(f"Could not write {printable(out)}: {error.strerror}.") from error
    notice(f"Wrote {out}.")


def whole_ticks() -> "Locator":
    from matplotlib.ticker import MaxNLocator

    return MaxNLocator(integer=True)


def _write_whole(file: Path, data: bytes) -> None:
    """Write beside the file and rename, so that a failure leaves the old picture."""
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only, or not an ordinary file")
    draft = beside(file.with_name(os.urandom(4).hex()), "draft")
    try:
        draft.touch(exist_ok=False)
        if file.exists():
            shutil.copymode(file, draft)
        draft.write_bytes(data)
        rename(draft, file)
    finally:
        draft.unlink(missing_ok=True)
