"""Challenges, the daily deal and tournaments over HTTP."""
