"""Copying tables out of the file."""
