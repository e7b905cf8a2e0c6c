"""The search that reads a game's description, and so plays any described game."""
