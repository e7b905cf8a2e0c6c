"""A game's life: created, played, finished and read."""
