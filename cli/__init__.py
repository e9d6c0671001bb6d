"""The `letterbase` command: parse, call, print."""

from letterbase.db.errors import INSTALL_ALL, needing_packages

with needing_packages("The command", INSTALL_ALL):
    import typer  # noqa: F401
