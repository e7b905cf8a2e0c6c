"""Challenges, tournaments, series and daily deals over HTTP."""
