"""The `letterbase` command: parse, call, print."""
