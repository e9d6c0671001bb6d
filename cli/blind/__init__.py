"""The `blind` commands."""
