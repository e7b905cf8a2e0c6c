"""Challenges and the daily deal over HTTP."""
