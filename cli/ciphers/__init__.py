"""The `cipher` commands."""
