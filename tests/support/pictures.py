"""Boards to draw."""

from dataclasses import replace

from rouge_forty.pictures import Scene

# Twenty-five cards, three of them face down.
LONG_PILE = "2C 3C 4C | KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS KH QS JD TC 9H 8S 7D 6C 5H"


def board_of(position, **changes):
    piles = list(position.view().values())
    return replace(Scene(position.variant, piles, "playing", position.score, 0, 0, None), **changes)
