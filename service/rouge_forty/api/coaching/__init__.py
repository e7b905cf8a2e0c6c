"""Hints and solutions over HTTP."""
