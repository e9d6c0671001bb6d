"""The installed program on Windows, as a user runs it."""

import _winapi
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import ROOT, SEVEN_WORDS, SLOT_MACHINE, Result

from letterbase.builders import add_lexicon
from letterbase.db import swapping
from letterbase.db.replacement import rewrite
from letterbase.query import BusyError, KnowledgeBase

PROGRAM = Path(sysconfig.get_path("scripts"), "letterbase.exe")
CLIENT = "import duckdb, sys; client = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"


def run(*arguments, stdin=b"", **options):
    done = subprocess.run([PROGRAM, *arguments], input=stdin, capture_output=True, timeout=200, **options)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def lexicons(path):
    with KnowledgeBase(path) as kb:
        return [row.lexicon for row in kb.words.lexicons()]


@contextmanager
def held(path, shared):
    """As a virus scanner holds a file. Yields the function that lets go."""
    handles = [_winapi.CreateFile(str(path), _winapi.GENERIC_READ, shared, 0, _winapi.OPEN_EXISTING, 0, 0)]
    try:
        yield lambda: _winapi.CloseHandle(handles.pop())
    finally:
        for handle in handles:
            _winapi.CloseHandle(handle)


def test_each_commands_example_runs(cli, copy, seven_words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(seven_words, "words.txt")
    Path("puzzle.txt").write_text(SLOT_MACHINE, "utf-8")
    examples = re.findall(r"(?s)```text\n(.*?)```", (ROOT / "docs" / "cli.md").read_text("utf-8"))
    assert len(examples) > 25
    # What is removed must first be added and shown.
    for example in sorted(examples, key=lambda example: (" remove " in example, " add " not in example)):
        if example.split()[1] not in ("serve", "build"):
            result = cli(*shlex.split(example)[1:], db=copy)
            assert result.code == 0, example + result.err


def test_wildcards_reach_us_as_typed(small, tmp_path):
    (tmp_path / "notes").touch()
    for wildcard in ("?????", "*"):
        question = ("words", "--lexicon", "seven", "--wildcard", wildcard, "--format", "json", "--db", small)
        assert sorted(row["word"] for row in run(*question, cwd=tmp_path).rows) == SEVEN_WORDS


def test_any_letters_pass_through_paths_arguments_pipes_and_redirection(small, tmp_path):
    (home := tmp_path / "Zoë's 単語").mkdir()
    (home / "λέξεις.txt").write_text("γάτα\nψάρι\n", "utf-16")
    db = ("--db", shutil.move(small, home / "é.duckdb"))
    added = run(
        "lexicon", "add", "~\\λέξεις.txt", "--name", "λ", *db, env=os.environ | {"USERPROFILE": str(home)}
    )
    assert added.code == 0, added.err
    query = "SELECT word || chr(13) || chr(10) AS ω FROM words WHERE lexicon = 'λ' ORDER BY 1\r\n"
    printed = run("sql", "-", "--format", "csv", *db, stdin=query.encode("utf-8-sig"))
    assert printed.out == 'ω\n"γάτα\r\n"\n"ψάρι\r\n"\n'
    assert "'ξ'" in run("words", "--lexicon", "ξ", *db).err

    line = f'"{PROGRAM}" words --lexicon λ --format json --db é.duckdb > ω.json'
    subprocess.run(line, shell=True, cwd=home, check=True)
    assert {row["word"] for row in json.loads((home / "ω.json").read_bytes())} == {"γάτα", "ψάρι"}


@pytest.mark.parametrize("target", ["{}\\é", "sqlite:///{}\\é.db"])
def test_an_export_can_be_repeated(cli, small, tmp_path, target):
    for _ in range(2):
        result = cli(
            "export", target.format(tmp_path), "--table", "words", "--replace", "--format", "json", db=small
        )
        assert result.rows[0] == {"table": "words", "rows": 7}


def test_an_export_over_a_file_that_is_open_elsewhere_changes_nothing(cli, small, tmp_path):
    (folder := tmp_path / "out").mkdir()
    for name in ("lexicons.csv", "words.csv"):
        (folder / name).write_text("old")
    with (folder / "words.csv").open():
        result = cli("export", folder, "--as", "csv", "--replace", db=small)
    assert (result.code, "Another program holds" in result.err) == (1, True)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {
        "lexicons.csv": "old",
        "words.csv": "old",
    }


def test_a_closed_pipe_is_quiet(small):
    command = [PROGRAM, "sql", "FROM range(10000000)", "--format", "csv", "--db", small]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_another_process_writes_under_an_open_reader(small, seven_words):
    with KnowledgeBase(small) as kb:
        for name in "ab":
            assert run("lexicon", "add", seven_words, "--name", name, "--db", small).code == 0
        assert (len(kb.words.lexicons()), kb.refresh(), len(kb.words.lexicons())) == (1, True, 3)


@pytest.mark.parametrize("shared", [0, 1], ids=["alone", "with readers"])
def test_a_foreign_program_is_waited_for_and_then_named(small, seven_words, monkeypatch, shared):
    def attempts(real=swapping.attempts):
        for number, is_last in enumerate(real()):
            if number == 2:
                let_go()
            yield is_last

    with held(small, shared) as let_go:
        with pytest.raises(BusyError, match="Another program"):
            add_lexicon(seven_words, "refused", path=small)
        monkeypatch.setattr(
            "letterbase.db.swapping.attempts" if shared else "letterbase.db.connection.attempts", attempts
        )
        add_lexicon(seven_words, "patient", path=small)
    assert lexicons(small) == ["patient", "seven"]


def test_a_duckdb_client_and_our_write_keep_each_other_out(small, seven_words):
    command = [sys.executable, "-c", CLIENT, small]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        assert client.stdout.readline()
        with pytest.raises(BusyError, match="open for writing"):
            add_lexicon(seven_words, "refused", path=small)
    with rewrite(small):
        assert b"Cannot open file" in subprocess.run(command, input=b"", capture_output=True).stderr


def test_writers_take_turns_while_readers_see_whole_files(small, seven_words):
    command = [PROGRAM, "lexicon", "add", seven_words, "--db", small, "--name"]
    writers, seen = [subprocess.Popen([*command, name]) for name in "abc"], set()
    while any(writer.poll() is None for writer in writers):
        with KnowledgeBase(small) as kb:
            seen |= set(kb.sql("SELECT count(*) / 7, (SELECT count(*) FROM lexicons) FROM words"))
    assert ([writer.returncode for writer in writers], lexicons(small)) == ([0, 0, 0], [*"abc", "seven"])
    assert {(1, 1)} <= seen <= {(1, 1), (2, 2), (3, 3), (4, 4)}


def test_a_cut_file_is_damaged_and_a_folder_is_not_ours(cli, small, tmp_path):
    os.truncate(small, small.stat().st_size // 2)
    for path, cause in ((small, "is damaged"), (tmp_path, "not a letterbase file")):
        result = cli("verify", db=path)
        assert (result.code, cause in result.err) == (3, True), result.err
