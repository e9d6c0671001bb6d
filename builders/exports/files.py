"""Copying tables to a folder, a file each."""

import glob
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from letterbase.builders.exports import credits
from letterbase.builders.exports.credits import CREDITS, WORDFREQ
from letterbase.builders.exports.file_kinds import KINDS, Kind
from letterbase.builders.exports.plan import Plan
from letterbase.builders.progress import Notice
from letterbase.db.errors import InputError, WriteError
from letterbase.db.swapping import rename
from letterbase.db.text import examples, printable, quoted, sql_identifier, sql_literal
from letterbase.query.catalog import Column

NOTICE_FILE = "NOTICE-wordfreq.txt"

_LONGEST_STEM = 240
# What some system forbids in a file's name, and the first letter of the names of Windows' devices.
_UNSAFE = re.compile(r'[%/\\:*?"<>|\x00-\x1f]|^(?=(?i:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).')


def copy_to_folder(plan: Plan, folder: Path, suffix: str) -> dict[str, int]:
    """Write the files out of sight, then move them in. Returns each table's row count."""
    kind = KINDS[suffix]
    names = {table: f"{plan.fitted(_escaped(table), _LONGEST_STEM)}.{suffix}" for table in plan.tables}
    existing = [table for table, name in names.items() if os.path.lexists(folder / name)]
    plan.allow_overwriting(existing)
    if folders := [name for name in [*names.values(), NOTICE_FILE] if (folder / name).is_dir()]:
        raise WriteError(f"{examples(folders)} in the target is a folder. Move it aside.")
    rows = {table: sql_identifier(table) for table in plan.tables}
    columns = dict(plan.tables)
    if CREDITS in existing:
        rows[CREDITS], columns[CREDITS] = _merged_credits(plan, folder / names[CREDITS], kind)
    notice = None if kind.holds_notices else _frequency_notice(plan)
    counts = {}
    with _staging_in(folder) as staging:
        for table, name in names.items():
            plan.progress(f"Exporting {table}")
            if (file := staging / name).exists():
                raise InputError(
                    f"{quoted(name)} is the name of another table's file here. Rename the table."
                )
            counts[table] = kind.write(plan.source, rows[table], columns[table], file)
        if notice:
            (staging / NOTICE_FILE).write_bytes(notice.encode())
        _move_in(staging, folder)
    if notice:
        plan.progress(
            Notice(
                "These files hold word frequencies from wordfreq, whose licence asks for credit. "
                f"{printable(str(folder / NOTICE_FILE))} must go along with every copy."
            )
        )
    return counts


def _escaped(table: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", table)


@contextmanager
def _staging_in(folder: Path) -> Iterator[Path]:
    """Not by tempfile: on Windows its folders are private, and so is a file that is moved out of one."""
    (staging := folder.resolve() / f".letterbase-{secrets.token_hex(4)}").mkdir(parents=True)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _move_in(staging: Path, folder: Path) -> None:
    """Move all the files or none. Windows refuses one that is open elsewhere, as in a spreadsheet."""
    files = sorted(staging.iterdir())
    (old := staging / "old").mkdir()
    with ExitStack() as undo:
        for file in files:
            if os.path.lexists(target := folder / file.name):
                _keep(target, old / file.name)
                undo.callback(rename, old / file.name, target)
            else:
                undo.callback(target.unlink, missing_ok=True)
            rename(file, target)
        undo.pop_all()


def _keep(file: Path, name: Path) -> None:
    """By a link where that works, so that a web server never misses the file."""
    if sys.platform != "win32":
        with suppress(OSError):
            return name.hardlink_to(file)
    return rename(file, name)


def _merged_credits(plan: Plan, file: Path, kind: Kind) -> tuple[str, list[Column]]:
    """A FROM clause for our credits together with those of an earlier export, and its columns."""
    if file.stat().st_size < 10 and file.read_bytes().strip() == b"[]":  # No rows, and so no columns.
        return CREDITS, plan.tables[CREDITS]
    earlier = kind.read.format(f"{sql_literal(glob.escape(str(file.resolve())))}, hive_partitioning = false")
    try:
        theirs = {name: held for name, held, *_ in plan.source.execute(f"DESCRIBE FROM {earlier}").fetchall()}
    except duckdb.Error:
        theirs = {}
    credits.require_credits(file.name, theirs)
    ours = [column.name for column in plan.tables[CREDITS]]
    more = [Column(CREDITS, name, held, None) for name, held in theirs.items() if name not in ours]
    selected = [
        *(f"coalesce(ours.{name}, theirs.{name}::VARCHAR) AS {name}" for name in ours),
        *(f"theirs.{sql_identifier(column.name)}" for column in more),
    ]
    merged = f"{CREDITS} ours FULL JOIN {earlier} theirs ON ours.source = theirs.source::VARCHAR"
    return f"(SELECT {', '.join(selected)} FROM {merged} ORDER BY 1)", [*plan.tables[CREDITS], *more]


def _frequency_notice(plan: Plan) -> str | None:
    holding = (credits.holds_frequencies(plan.source, *table) for table in plan.tables.items())
    return credits.notices(plan.source).get(WORDFREQ) if any(holding) else None
