"""Leaderboards: kept up as games end, and read in pages."""
