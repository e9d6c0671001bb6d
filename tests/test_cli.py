"""Formats, streams, errors and exit codes."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest
from support import COMMAND, run_process

from letterbase.cli.tables import print_table

AWKWARD = r"""
SELECT 'nan'::DOUBLE AS nan, 1.50 AS exact, 9007199254740993 AS huge, '\xAA'::BLOB AS bytes,
    DATE '2020-01-02' AS day,
    MAP {1: 'a'} AS map, ['a', NULL] AS list, NULL AS nothing, '=1+1' AS formula, -1 AS negative,
    'é' || chr(27) || chr(155) || chr(13) AS control, true AS control
"""


def test_each_format_of_one_answer(cli):
    question = ("sql", "SELECT draw, best_slots, wins FROM blind_openings", "--limit", 2, "--format")
    assert cli(*question, "table").out == (
        "draw  best_slots    wins\n────  ──────────  ──────\n"
        "a     1           113464\nb     1            95636\n"
    )
    assert cli(*question, "csv").out == "draw,best_slots,wins\na,[1],113464\nb,[1],95636\n"
    rows = [{"draw": "a", "best_slots": [1], "wins": 113464}, {"draw": "b", "best_slots": [1], "wins": 95636}]
    assert (
        cli(*question, "json").rows == list(map(json.loads, cli(*question, "jsonl").out.splitlines())) == rows
    )


def test_awkward_values_survive_and_stay_text(cli):
    assert cli("sql", AWKWARD, "--format", "json").rows == [{
        "nan": "NaN", "exact": 1.5, "huge": "9007199254740993", "bytes": "aa",
        "day": "2020-01-02", "map": {"1": "a"},
        "list": ["a", None], "nothing": None, "formula": "=1+1",
        "negative": -1, "control": "é\x1b\x9b\r", "control_1": True,
    }]  # fmt: skip
    [row] = csv.DictReader(io.StringIO(cli("sql", AWKWARD, "--format", "csv").out, newline=""))
    assert (row["formula"], row["negative"], row["list"], row["control"]) == (
        "'=1+1",
        "-1",
        '["a", null]',
        "é\x1b\x9b\r",
    )
    for format in ("table", "json", "jsonl"):
        assert not set("\x1b\x9b\r") & set(cli("sql", AWKWARD, "--format", format).out)


def test_a_wide_table_wraps_on_a_terminal_and_markup_stays_text(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    print_table(["n", "text"], iter([[(1, "[red]word[/red] :smile: " * 4)]]))
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 40
    assert "".join(lines).count("[red]word[/red]") == "".join(lines).count(":smile:") == 4


def test_only_a_table_has_a_default_limit_and_it_says_so(cli):
    table = cli("sql", "FROM range(60)")
    assert (len(table.out.splitlines()), table.err) == (52, "Cut after 50 rows. --limit 0 shows all.\n")
    assert len(cli("sql", "FROM range(60)", "--limit", 0).out.splitlines()) == 62
    assert len(cli("sql", "FROM range(5000)", "--format", "json").rows) == 5000


def test_none_is_an_answer(cli):
    printed = {
        format: cli("sql", "SELECT 1 AS a WHERE false", "--format", format)
        for format in ("json", "jsonl", "csv")
    }
    assert {format: (result.code, result.out) for format, result in printed.items()} == {
        "json": (0, "[]\n"), "jsonl": (0, ""), "csv": (0, "a\n"),
    }  # fmt: skip


def test_parameters_are_bound_and_not_pasted(cli):
    parameters = ["-p", "n=2", "-p", "text=x'; DROP TABLE words; --", "-p", "code=007", "-p", "quoted='5'"]
    result = cli(
        "sql",
        "-",
        *parameters,
        "--format",
        "json",
        stdin="SELECT $n + 1 AS n, $text AS t, $code AS c, $quoted AS q",
    )
    assert result.rows == [{"n": 3, "t": "x'; DROP TABLE words; --", "c": "007", "q": "5"}]


def test_sql_reads_other_files_only_when_allowed(cli, seven_words):
    query = f"SELECT count(*) AS n FROM read_csv('{seven_words}', header = false)"
    assert cli("sql", query).code == 1
    assert cli("sql", query, "--allow-files", "--format", "json").rows == [{"n": 7}]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["blind", "rank", "__", "e"], 2, "Write it like _____"),
        (["blind", "rank", "_____"], 2, "DRAW is needed"),
        (["sets", "count", "--lexicon", "nope"], 2, "lexicon add"),
        (["cipher", "show", "nope"], 2, "slot-machine"),
        (["cipher", "solve", "no-such-file"], 2, "No such file"),
        (["blind", "plot", "--out", "picture.gif"], 2, ".png or .svg"),
        (["sql", "SELECT 1", "-p", "oops"], 2, "NAME=VALUE"),
        (["sql", "SELEKT 1"], 1, "syntax error"),
        (["sql", "FROM wordz"], 1, "letterbase schema"),
        (["sql", "DELETE FROM words"], 1, "read-only"),
        (["sql", "SELECT 1; SELECT 2"], 1, "one at a time"),
        (["info", "--db", "no-such.duckdb"], 3, "letterbase build"),
        (["--db", "no-such.duckdb", "info"], 3, "letterbase build"),
        (["lexicon", "remove", "x", "--db", "no-such.duckdb"], 3, "letterbase build"),
    ],
)
def test_an_error_is_a_line_or_two_and_creates_nothing(cli, tmp_path, monkeypatch, arguments, code, cause):
    monkeypatch.chdir(tmp_path)
    result = cli(*arguments)
    assert (result.code, result.out) == (code, "")
    assert cause in result.err
    assert len(result.err.splitlines()) <= 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("format", ["table", "jsonl", "csv"])
def test_a_closed_pipe_is_quiet(built, format):
    command = [*COMMAND, "sql", "FROM blind_moves", "--limit", "0", "--format", format, "--db", built]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_version_and_shell_completion(cli):
    assert cli("--version").out.startswith("letterbase 0.")
    typed = {"_LETTERBASE_COMPLETE": "complete_bash", "COMP_WORDS": "letterbase blind r", "COMP_CWORD": "2"}
    assert run_process(env=os.environ | typed).out.split() == ["rank", "remove", "review"]


@pytest.mark.parametrize(
    ("arguments", "module", "extra"),
    [(["serve"], "starlette", "serve"), (["blind", "plot", "--out", "a.png"], "matplotlib", "plot")],
)
def test_a_missing_extra_is_named(built, arguments, module, extra):
    without = f"import sys; sys.modules['{module}'] = None; from letterbase.cli.main import main; main()"
    result = run_process(*arguments, "--db", built, command=[sys.executable, "-c", without])
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert f'pip install ".[{extra}]"' in result.err


def test_each_picture_is_drawn(cli, copy, tmp_path):
    assert cli("sets", "evolve", "--shape", "2x5", "--population", 160, db=copy).code == 0
    pictures = {
        "best slot": ["blind", "plot"],
        "left over": ["sets", "plot"],
        "generation": ["sets", "plot", "--run", 1],
    }
    for label, command in pictures.items():
        assert cli(*command, "--out", tmp_path / "a.svg", db=copy).code == 0
        assert label in (tmp_path / "a.svg").read_text()
    cli("blind", "plot", "--game", "twenty", "--out", tmp_path / "a.PNG")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ['it\'s "mine"', "x'); DROP TABLE words; --", "[red]$a $$ :b ?"])
def test_a_name_stays_a_name(cli, small, tmp_path, name):
    path = small.rename(tmp_path / "it's a $file?.duckdb")
    cli("lexicon", "add", "-", "--name", name, db=path, stdin="cat\ndog")
    cli("sets", "build", "--lexicon", name, "--shape", "2x3", db=path)
    cli("blind", "add", name, "--values", "a-c", "--slots", 1, db=path)
    cli("cipher", "solve", "--text", "1 2 3", "--lexicon", name, "--save", name, db=path)
    names = [row["name"] for row in cli("info", "--format", "json", db=path).rows]
    assert (names.count(name), names.count(f"{name} 2x3")) == (3, 1)
    assert cli("verify", db=path).code == 0
    assert [cli(subject, "remove", name, db=path).code for subject in ("cipher", "blind", "lexicon")] == [
        0,
        0,
        0,
    ]
    assert len(cli("words", "--lexicon", "seven", "--format", "json", db=path).rows) == 7


def test_control_characters_from_a_file_never_reach_the_terminal(cli, small):
    results = [
        cli("lexicon", "add", "-", "--name", "x", db=small, stdin="cat\n\x1b[2Jdog\x9b"),
        cli("lexicon", "add", "-", "--name", "\x1b[2J", db=small, stdin="cat"),
        cli("cipher", "solve", "-", stdin="Abc \x1b[2J de fgh."),
        cli("cipher", "solve", "-", "--kind", "rows", stdin="\x1b[2J a b b\nb a"),
        cli("cipher", "make", "--text", "Hello \x1b[2J there"),
        cli("blind", "rank", stdin="\x1b[2J_ a"),
    ]
    for result in results:
        assert "\\x1b" in result.out + result.err
        assert not set("\x1b\x9b") & set(result.out + result.err)
