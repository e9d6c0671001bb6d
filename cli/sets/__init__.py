"""The `sets` commands."""
