"""Storing word lists."""
