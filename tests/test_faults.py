"""Nothing is lost, whatever happens to a write. These use real processes."""

import os
import resource
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import duckdb
import pytest
from support import COMMAND, ROOT, change_directly, hear_ctrl_c, run_process, wait_until

from letterbase.builders import (
    add_game,
    add_lexicon,
    build,
    build_sets,
    evolve_sets,
    save_cipher,
    solve_cipher,
)
from letterbase.db.replacement import rewrite
from letterbase.query import BusyError, KnowledgeBase, WriteError

CLIENT = """
import duckdb, sys
client = duckdb.connect(sys.argv[1])
client.execute("CREATE TABLE theirs AS SELECT 42 AS n")
print(flush=True)
sys.stdin.read()
"""


def tables(path):
    with KnowledgeBase(path) as kb:
        assert len(kb.words.search("seven")) == 7
        return {
            name: kb.sql(f"SELECT count(*) FROM {name}")[0][0]
            for name in ("added", "theirs")
            if (name,) in kb.sql("SHOW TABLES")
        }


def lexicons(path):
    with KnowledgeBase(path) as kb:
        return [row.lexicon for row in kb.words.lexicons()]


def leftovers(path):
    return sorted(
        other.name for other in path.parent.glob(f"{path.name}.*") if other.suffix != ".letterbase-lock"
    )


def start_client(path):
    client = subprocess.Popen(
        [sys.executable, "-c", CLIENT, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    client.stdout.readline()
    return client


def leave_a_log(path):
    with start_client(path) as client:
        client.kill()
    assert leftovers(path) == [f"{path.name}.wal"]


@pytest.mark.thorough
@pytest.mark.parametrize("with_log", [False, True])
def test_a_write_killed_at_each_step_loses_nothing(small, with_log):
    if with_log:
        leave_a_log(small)
    start = {file: file.read_bytes() for file in small.parent.glob("small.duckdb*")}
    outcomes = set()
    command = [sys.executable, ROOT / "tests" / "dying_writer.py", small]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writers:
        for step in range(1, 100):
            for file, content in start.items():
                file.write_bytes(content)
            print(step, file=writers.stdin, flush=True)
            ending = int(writers.stdout.readline())
            found = tables(small)
            assert found.get("theirs") == (with_log or None)
            outcomes.add(found.get("added"))
            with rewrite(small):
                pass
            assert (tables(small), leftovers(small)) == (found, [])
            if ending == 0:
                break
            assert ending == -signal.SIGKILL
    assert (outcomes, ending) == ({None, 1000}, 0)


@pytest.mark.parametrize(
    ("sent", "delay"),
    [(signal.SIGKILL, 0), (signal.SIGKILL, 1), (signal.SIGINT, 0), (signal.SIGINT, 0.4), (signal.SIGINT, 1)],
)
def test_a_build_that_is_stopped_leaves_the_old_file(small, seven_words, sent, delay):
    before = small.read_bytes()
    with subprocess.Popen(
        [*COMMAND, "build", "--all", "--db", small], stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c
    ) as writer:
        wait_until(lambda: leftovers(small))
        time.sleep(delay)
        writer.send_signal(sent)
        assert writer.stderr.read() == b""
    assert small.read_bytes() == before
    if sent == signal.SIGINT:
        assert (writer.returncode, leftovers(small)) == (130, [])
    add_lexicon(seven_words, "next", path=small)
    assert leftovers(small) == []


@pytest.mark.parametrize("room", [0.5, 1.01, 3])
def test_a_write_that_runs_out_of_room_changes_nothing(small, room):
    before = small.read_bytes()
    limit = int(len(before) * room)
    limited = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit))
    result = run_process("build", "--all", "--db", small, preexec_fn=limited)
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert "unchanged" in result.err
    assert (small.read_bytes(), leftovers(small)) == (before, [])


def test_a_second_writer_waits_and_both_changes_survive(small, seven_words):
    with rewrite(small) as first:
        first.execute("CREATE TABLE added AS SELECT 1")
        second = subprocess.Popen(
            [*COMMAND, "lexicon", "add", seven_words, "--name", "second", "--db", small],
            stderr=subprocess.PIPE,
        )
        assert second.stderr.readline().startswith(b"Waiting")
    second.communicate()
    assert (second.returncode, tables(small), lexicons(small)) == (0, {"added": 1}, ["second", "seven"])


def test_readers_see_whole_files_throughout(small, seven_words):
    seen, done = [], threading.Event()

    def read():
        while not done.is_set():
            with KnowledgeBase(small) as kb:
                seen.append(kb.sql("SELECT count(*) / 7, (SELECT count(*) FROM lexicons) FROM words")[0])

    with ThreadPoolExecutor(1) as threads:
        reader = threads.submit(read)
        codes = [
            run_process("lexicon", "add", seven_words, "--name", name, "--db", small).code for name in "abc"
        ]
        done.set()
        reader.result()
    assert codes == [0, 0, 0]
    assert {(1, 1), (2, 2), (3, 3)} <= set(seen) <= {(1, 1), (2, 2), (3, 3), (4, 4)}


def test_a_client_that_holds_the_file_is_not_overwritten(small, seven_words):
    with start_client(small), pytest.raises(BusyError, match="open for writing"):
        add_lexicon(seven_words, "refused", path=small)
    assert (tables(small), lexicons(small)) == ({"theirs": 1}, ["seven"])


def test_a_log_whose_file_is_gone_is_kept(small, seven_words):
    leave_a_log(small)
    small.unlink()
    with pytest.raises(WriteError, match="is gone"):
        add_lexicon(seven_words, "new", path=small)
    assert (small.exists(), leftovers(small)) == (False, ["small.duckdb.wal"])


def test_a_users_own_files_beside_ours_are_left_alone(small, seven_words):
    theirs = [small.with_name(small.name + suffix) for suffix in (".compact", ".draft", ".lock")]
    for file in theirs:
        file.write_text("mine")
    add_lexicon(seven_words, "new", path=small)
    assert [file.read_text() for file in theirs] == ["mine"] * 3


def test_a_client_cannot_start_writing_during_our_write(small):
    with rewrite(small):
        assert "lock" in run_process(small, command=[sys.executable, "-c", CLIENT]).err


def test_a_change_behind_our_back_is_not_overwritten(small):
    with pytest.raises(BusyError, match="changed"), rewrite(small):
        os.utime(small, ns=(0, 0))
    assert leftovers(small) == []


def test_a_link_stays_a_link_and_the_mode_stays(small, seven_words, tmp_path):
    small.chmod(0o640)
    (tmp_path / "link.duckdb").symlink_to(small)
    add_lexicon(seven_words, "linked", path=tmp_path / "link.duckdb")
    assert ((tmp_path / "link.duckdb").is_symlink(), small.stat().st_mode & 0o777) == (True, 0o640)
    assert lexicons(small) == ["linked", "seven"]


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_place_is_read_and_not_written(small, seven_words, locked):
    # Root may write anywhere, unless it gives up that capability.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    (small.parent if locked == "folder" else small).chmod(0o555)
    try:
        assert run_process("info", "--db", small, command=as_user + COMMAND).code == 0
        result = run_process(
            "lexicon", "add", seven_words, "--name", "x", "--db", small, command=as_user + COMMAND
        )
    finally:
        small.parent.chmod(0o755)
    assert (result.code, len(result.err.splitlines()), lexicons(small)) == (1, 1, ["seven"])


def everything_of_the_users(path):
    with KnowledgeBase(path) as kb:
        return [
            kb.words.search("mine"), kb.blind.openings("own"), kb.ciphers.solutions("saved"), kb.sets.runs(),
            list(kb.sets.list("english", "2x10")), list(kb.sets.list("mine")),
            kb.catalog.definitions(), kb.catalog.columns(),
            kb.sql("SELECT twice(n), (SELECT count(*) FROM extra.child) FROM my_view"),
        ]  # fmt: skip


@pytest.mark.thorough
def test_a_forced_rebuild_keeps_what_the_user_added_and_does_not_grow(copy, seven_words):
    add_lexicon(seven_words, "mine", path=copy)
    add_game("own", "1-9", 3, path=copy)
    build_sets("mine", path=copy)
    build_sets("english", "2x10", path=copy)
    evolve_sets("english", "2x5", population=160, path=copy)
    with KnowledgeBase(copy) as kb:
        save_cipher(solve_cipher(kb, "1 2 3 3 2 1"), "saved", path=copy)
    change_directly(
        copy,
        """CREATE TABLE notes (n INTEGER PRIMARY KEY); INSERT INTO notes VALUES (21);
        COMMENT ON TABLE notes IS 'mine';
        CREATE SCHEMA extra; CREATE TABLE extra.parent (n INTEGER PRIMARY KEY);
        INSERT INTO extra.parent VALUES (1);
        CREATE TABLE extra.child (n INTEGER REFERENCES extra.parent); INSERT INTO extra.child VALUES (1);
        CREATE VIEW my_view AS FROM notes; CREATE MACRO twice(n) AS 2 * n""",
    )
    before, size = everything_of_the_users(copy), copy.stat().st_size
    for _ in range(2):
        assert all(step.seconds is not None for step in build(copy, force=True))
        assert copy.stat().st_size < 1.1 * size
    assert everything_of_the_users(copy) == before


@pytest.mark.thorough
def test_twenty_rebuilds_do_not_grow_the_file(small, tmp_path):
    (tmp_path / "many.txt").write_text("\n".join(map("".join, product("abcdefghijklm", repeat=4))))
    sizes = []
    for _ in range(21):
        add_lexicon(tmp_path / "many.txt", "many", language="none", replace=True, path=small)
        sizes.append(small.stat().st_size)
    assert max(sizes[10:]) <= max(sizes[:10]) < 1.25 * sizes[0]


def overwrite_middle(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 600_000] = bytes(range(200)) * 3000
    path.write_bytes(data)


def make_foreign(path):
    path.unlink()
    with duckdb.connect(path) as client:
        client.execute("CREATE TABLE meta AS SELECT 1 AS anything")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a letterbase file"),
        (lambda path: path.write_text("my notes\n" * 2000), "not a letterbase file"),
        (make_foreign, "not a letterbase file"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (overwrite_middle, "damaged"),
        (
            lambda path: change_directly(path, "UPDATE meta SET format_version = format_version + 1"),
            "newer format",
        ),
    ],
)
def test_a_bad_file_is_named_and_never_overwritten(cli, copy, spoil, cause):
    spoil(copy)
    before = copy.read_bytes()
    for command in (["verify"], ["build"], ["blind", "remove", "twenty"]):
        result = cli(*command, db=copy)
        assert (result.code, len(result.err.splitlines())) == (3, 1)
        assert cause in result.err
    assert (copy.read_bytes() == before, leftovers(copy)) == (True, [])
