"""The docs' recipes for a static host, run as a page would run them."""

import json
import shlex
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pages import blocks
from support import ROOT, require, run_process

from letterbase.builders.exports.partitions import escaped

BACKEND, EXPORTS = ROOT / "docs" / "backend.md", ROOT / "docs" / "exports.md"
# A page resolves addresses against its own.
PAGE = """
let fetched = 0;
const fetch = (address) => (fetched++, globalThis.fetch(new URL(address, process.argv[1])));
{script}
const answers = [];
for (const given of {asked}) answers.push(await {function}(...given));
console.log(JSON.stringify([answers, fetched]));
"""


def block(page, language, containing):
    [found] = [each for each in blocks(page, language) if containing in each]
    return found


def in_a_page(folder, page, function, asked):
    """What a function of the docs answers with this folder on a host, and how many files it fetches."""
    require(shutil.which("node"), "Node")
    program = PAGE.format(script=block(page, "js", function), function=function, asked=json.dumps(asked))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        try:
            address = f"http://127.0.0.1:{host.server_port}/"
            return run_process(address, command=["node", "--input-type=module", "-e", program]).rows
        finally:
            host.shutdown()


@pytest.fixture
def exported(cli, tmp_path, monkeypatch):
    def export(name):
        monkeypatch.chdir(tmp_path)
        assert cli(*shlex.split(block(BACKEND, "sh", f"--name {name} "))[1:]).code == 0
        assert max(file.stat().st_size for file in (tmp_path / "site" / name).iterdir()) < 100_000
        assert (tmp_path / "site" / "sources.json").exists()
        return tmp_path

    return export


def test_the_docs_name_files_as_the_export_does(tmp_path):
    texts = ["", "salet:_y__g courd:_____", "Zoë\t~😀"]
    assert in_a_page(tmp_path, EXPORTS, "escaped", [[text] for text in texts])[0] == list(map(escaped, texts))


@pytest.mark.thorough
def test_a_page_gets_a_best_move_from_one_small_file(exported, kb):
    asked = [("___ux", "e"), ("_____", "m"), ("xyz__", "a"), ("ab___", "c")]
    asked += kb.sql("SELECT board, draw FROM blind_moves ORDER BY hash(board, draw) LIMIT 200")
    wanted = [move.best_slot for move in kb.blind.best_many(asked)]
    assert in_a_page(exported("moves"), BACKEND, "bestSlot", asked) == [wanted, len(asked)]


@pytest.mark.thorough
def test_a_page_gets_wordles_next_guess_from_one_small_file(exported, kb):
    stored = kb.sql("SELECT history, guess FROM wordle_moves ORDER BY history <> '', hash(history) LIMIT 200")
    asked = [[row.history] for row in stored] + [["fjord:_____"]]
    wanted = [row.guess for row in stored] + [None]
    assert in_a_page(exported("guesses"), BACKEND, "nextGuess", asked) == [wanted, len(asked)]
