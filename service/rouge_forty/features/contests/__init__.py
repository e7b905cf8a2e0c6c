"""Contests: challenges, the daily deal and tournaments."""
