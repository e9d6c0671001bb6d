"""The `letterbase` command: parse, call, print."""

from letterbase.db.errors import INSTALL_ALL, MissingPackageError

try:
    import typer  # noqa: F401
except ModuleNotFoundError as error:
    raise SystemExit(MissingPackageError.of(error, "The command", INSTALL_ALL)) from None
