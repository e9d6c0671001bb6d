"""An error carries its options, and each front end spells them in its own way."""

import pickle
import re

import pytest
from starlette.testclient import TestClient
from support import ROOT

from letterbase.builders import add_lexicon, solve_cipher
from letterbase.cli.main import COMMANDS, GROUPS, commands_of
from letterbase.db.messages import option
from letterbase.query import InputError
from letterbase.server.app import create_app
from letterbase.server.settings import Settings

HOLED = "sun,,moon\nmoon,sun,sun"


def test_each_front_end_spells_an_option_its_own_way(kb, cli):
    with pytest.raises(InputError) as caught:
        solve_cipher(kb, HOLED, kind="rows")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error).endswith("use `kind='grid'`."), error.field) == (True, "puzzle")
    assert cli("cipher", "solve", "--text", HOLED, "--kind", "rows").err.endswith("use --kind grid.\n")
    with TestClient(create_app(Settings(str(kb.path))), "http://localhost") as client:
        answer = client.post("/api/cipher/solve", json={"text": HOLED, "kind": "rows"}).json()
        notes = client.post("/api/cipher/solve", json={"text": "1 2 3\n4 5 6"}).json()["notes"]
    assert answer["error"].endswith("use `kind=grid`.")
    assert "`givens`" in notes[0]


def test_notes_are_spelled_as_errors_are(cli, small, tmp_path):
    (tmp_path / "list.txt").write_text("Word\ncat\ndog")
    assert add_lexicon(tmp_path / "list.txt", "a", path=small).notes[0].endswith("use `header=False`.")
    assert "use --no-header." in cli("lexicon", "add", tmp_path / "list.txt", "--name", "b", db=small).err


def test_a_users_text_cannot_pass_for_an_option(cli):
    error = cli("words", "--lexicon", option("replace", True)).err
    assert error.startswith(r"Error: The file has no lexicon '\x02replace=True\x03'.")


def test_every_option_that_a_message_names_is_declared():
    commands = [
        each for group in COMMANDS | GROUPS for found in commands_of(group).values() for each in found
    ]
    declared = {"path", "limit", "frames"}.union(*(each.options for each in commands))
    source = "".join(
        file.read_text(encoding="utf-8")
        for layer in ("db", "formats", "query", "builders", "server")
        for file in (ROOT / layer).rglob("*.py")
    )
    named = set(re.findall(r"\boption\(['\"](\w+)['\"]", source))
    assert (len(named) > 10, named - declared) == (True, set())
