"""Challenges and the daily deal."""
