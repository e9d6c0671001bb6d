"""Storing blind games."""
