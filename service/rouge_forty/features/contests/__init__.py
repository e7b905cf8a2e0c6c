"""Contests: challenges, tournaments, and series such as the public daily deal."""
