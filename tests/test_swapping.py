"""Replacing the file where an open one cannot be renamed over. Other systems imitate Windows here."""

import errno
import os
import struct
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from letterbase.builders import add_lexicon
from letterbase.db import swapping
from letterbase.db.location import database_path
from letterbase.db.replacement import rewrite
from letterbase.query import BusyError, DatabaseFileError, KnowledgeBase

# Dies before the n-th rename or removal of its swap.
DYING_WRITER = """
import os, sys
from pathlib import Path
from letterbase.db.replacement import rewrite

left = [int(sys.argv[2])]

def as_on_windows(event, arguments):
    if event == "os.rename" and sys.platform != "win32" and os.path.exists(arguments[1]):
        raise PermissionError(13, "Access denied")
    if event in ("os.rename", "os.remove") and "letterbase-old" in str(arguments) + str(os.listdir()):
        left[0] -= 1
        if not left[0]:
            os._exit(9)

with rewrite(Path(sys.argv[1])) as connection:
    connection.execute("UPDATE lexicons SET origin = 'new'")
    sys.addaudithook(as_on_windows)
"""


@pytest.fixture(autouse=True)
def before_rename(monkeypatch):
    """A list of functions to call before each rename. None succeeds over a file, as if it were open."""
    hooks = []

    def replace(file, name, real=Path.replace):
        for hook in hooks:
            hook(file, name)
        # Nobody else opens the draft, which its compacted copy replaces.
        if sys.platform != "win32" and name.exists() and not name.name.endswith("-draft"):
            raise PermissionError(errno.EACCES, "Access denied")
        return real(file, name)

    monkeypatch.setattr(Path, "replace", replace)
    return hooks


def write(path, text):
    with rewrite(path) as connection:
        connection.execute("UPDATE lexicons SET origin = ?", [text])


def read(path):
    with KnowledgeBase(path) as kb:
        assert kb.version
        return kb.sql("SELECT origin FROM lexicons")[0][0]


def leftovers(path):
    return [other.name for other in path.parent.glob(f"{path.name}.*") if other.suffix != ".letterbase-lock"]


def step_aside(path):
    return path.rename(f"{path}.letterbase-old")


def test_open_readers_keep_their_file_until_they_refresh(small):
    with KnowledgeBase(small) as first, KnowledgeBase(small) as second:
        for text in "abc":
            write(small, text)
            assert (second.refresh(), second.sql("SELECT origin FROM lexicons")) == (True, [(text,)])
        assert first.sql("SELECT origin, (SELECT count(*) FROM words) FROM lexicons") == [("seven.txt", 7)]
    del first, second
    write(small, "d")
    assert (read(small), leftovers(small)) == ("d", [])


def test_a_kill_at_each_step_is_recovered_and_is_no_first_use(small, capsys):
    (default := database_path()).parent.mkdir(parents=True)
    original, outcomes = small.read_bytes(), []
    for step in range(1, 10):
        default.write_bytes(original)
        command = [sys.executable, "-c", DYING_WRITER, default, str(step)]
        if not subprocess.run(command, cwd=default.parent).returncode:
            break
        outcomes.append((default.exists(), read(None)))
        write(default, "next")
        assert (read(None), leftovers(default)) == ("next", [])
    assert set(outcomes) == {(True, "seven.txt"), (False, "seven.txt"), (True, "new")}
    assert (read(None), capsys.readouterr().err) == ("new", "")


def test_a_writer_recovers_the_file_too(small):
    step_aside(small)
    write(small, "new")
    assert (read(small), leftovers(small)) == ("new", [])


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes a privilege there")
def test_a_link_leads_to_the_file_that_stepped_aside(small):
    (link := small.with_name("link.duckdb")).symlink_to(small)
    step_aside(small)
    assert (read(link), link.is_symlink()) == ("seven.txt", True)


def test_an_empty_file_that_a_client_made_meanwhile_costs_nothing(small):
    step_aside(small)
    small.touch()
    with pytest.raises(DatabaseFileError, match="move it aside"):
        write(small, "new")
    small.unlink()
    assert read(small) == "seven.txt"


def test_a_reader_waits_out_the_instant_with_no_file(small, before_rename, monkeypatch):
    refused, readers = threading.Event(), []

    def lock(live, real=swapping.write_lock):
        if threading.current_thread() is not threading.main_thread():
            refused.set()
        return real(live)

    def start_reading(file, name):
        if name == small and not small.exists():
            readers.append(threads.submit(read, small))
            assert refused.wait(60)

    monkeypatch.setattr(swapping, "write_lock", lock)
    before_rename.append(start_reading)
    with ThreadPoolExecutor(1) as threads:
        write(small, "new")
    assert [reader.result() for reader in readers] == ["new"]


def test_a_reader_that_saw_the_file_just_before_it_left_tries_again(small, monkeypatch):
    steps = [step_aside]

    def resolve(path, real=Path.resolve):
        return steps.pop()(path) and path if steps else real(path)

    monkeypatch.setattr(Path, "resolve", resolve)
    assert (read(small), steps) == ("seven.txt", [])


@pytest.mark.parametrize("held", ["small.duckdb", "small.duckdb.letterbase-draft"])
def test_a_program_that_holds_a_file_is_waited_for_and_then_named(small, before_rename, monkeypatch, held):
    monkeypatch.setattr(swapping, "PATIENCE_SECONDS", 0.5)
    refusals = [3]

    def hold(file, name):
        if file.name == held and refusals[0]:
            refusals[0] -= 1
            raise PermissionError(errno.EACCES, "Sharing violation")

    before_rename.append(hold)
    write(small, "patient")
    refusals[0] = -1
    with pytest.raises(BusyError, match=f"Another program holds .*{held} open"):
        write(small, "refused")
    assert (small.exists(), read(small), leftovers(small)) == (True, "patient", [])


def test_ctrl_c_between_the_renames_leaves_the_old_file(small, before_rename):
    def interrupt(file, name):
        if file.suffix == ".letterbase-draft" and not small.exists():
            raise KeyboardInterrupt

    before_rename.append(interrupt)
    with pytest.raises(KeyboardInterrupt):
        write(small, "new")
    assert (small.exists(), leftovers(small), read(small)) == (True, [], "seven.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="Linux keeps an access control list as an attribute")
def test_a_write_keeps_who_may_read_the_file(small, seven_words):
    # The owner may write, and one other user may read. The mode alone would let the whole group read.
    entries = [(1, 6, 2**32 - 1), (2, 4, 12345), (4, 0, 2**32 - 1), (16, 4, 2**32 - 1), (32, 0, 2**32 - 1)]
    listed = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    try:
        os.setxattr(small, "system.posix_acl_access", listed)
    except OSError:
        pytest.skip("this disk keeps no access control lists")
    add_lexicon(seven_words, "newer", path=small)
    assert os.getxattr(small, "system.posix_acl_access") == listed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_no_copy_of_a_private_file_is_open_to_others(small, before_rename, monkeypatch):
    monkeypatch.setattr("letterbase.db.replacement.COMPACT_ABOVE_FREE_SHARE", -1)
    small.chmod(0o600)
    modes = {}
    before_rename.append(lambda file, _: modes.setdefault(file.suffix, file.stat().st_mode & 0o777))
    write(small, "new")
    assert ".letterbase-compact" in modes and set(modes.values()) == {0o600}
