"""A style: the weights by which a search judges positions, and how it shares out its effort."""

import numpy as np

# How a card lies: built on another and lifted with it, only built on it, on one where it does not
# belong, at the bottom of a pile, face down, in a cell or in the waste. Elsewhere it costs nothing.
LIES = ("joined", "built", "loose", "bottom", "hidden", "cell", "waste")
JOINED, BUILT, LOOSE, BOTTOM, HIDDEN, IN_CELL, IN_WASTE = range(len(LIES))

# What a card costs is the sum of these, each times its weight for the way that the card lies.
TERMS = (
    "each",
    "rank",
    "has_no_parent",
    "rises",  # It is no lower than the card directly beneath.
    "covers_lower",
    "blocks",  # It is above a lower card of its suit.
    "blocked",  # The number of those.
    "parents_beneath",
    "lowest_beneath",  # How far below King that card is.
    "first_break",  # All beneath it is in order.
    "breaks_beneath",
    "hidden_beneath",
    "run",  # The number of cards beneath that it would be lifted with.
    "takes_none",  # As an Ace, in most games.
    "beneath_takes_none",
    "rank_beneath",
    "noise",
)

SETTINGS = (
    # What empty piles are worth, and the cost of having no empty pile or cell, or only one.
    "first_space",
    "second_space",
    "further_space",
    "no_room",
    "little_room",
    # The cost of each move on the way, and of each more on the way to turning up a card.
    "step",
    "haste",
    # The cost of staying where the search has long been: among the same cards out of order, and
    # among the same numbers of cards face down and home.
    "staleness",
    "stagnation",
    # How many of the moves after a deal have a queue each, and how many turns the rest get.
    "layers",
    "rest",
    # How often a search goes through its queues, and the very last one's share in hundredths.
    "passes",
    "ending",
    # For a player who cannot see: the cost of dealing, and of being stuck.
    "deal",
    "loss",
)

STYLE = np.dtype(
    [("weights", np.int32, (len(LIES), len(TERMS))), *((name, np.int32) for name in SETTINGS)]
)
