"""The `letterbase` command: parse, call, print."""

from importlib.util import find_spec

from letterbase.db.errors import INSTALL_ALL

if not find_spec("typer"):
    raise SystemExit(f"The command needs typer, which is not installed. {INSTALL_ALL}")
