"""The compact position that the search works on.

A run can always cross to an uncovered twin of the card that it lies on, and back. So it does not
matter which face-up card lies on which, and a position is just a few sets of cards. Likewise
dealing is no move here: the stock and waste are one talon, and any card of it that deals can bring
to the top is playable.
"""

import numpy as np

from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, part, wide
from rouge_forty.solver.klondike.cardsets import KINGS, count, in_pairs, with_twins

PILES = 7
TALON = 24

# What stays the same throughout a search.
LAYOUT = np.dtype(
    [
        # Each pile's face-down cards, bottom first, then its first face-up one.
        ("piles", np.int8, (PILES, PILES)),
        # The waste from the bottom up, then the stock from the top down.
        ("talon", np.int8, (TALON,)),
        ("talon_size", np.int64),
        ("draw", np.int64),
    ],
    align=True,
)

BOARD = np.dtype(
    [
        ("face_up", np.int64),
        # Face-up cards whose leaving turns a card up or empties a pile.
        ("anchors", np.int64),
        ("talon", np.int64),
        ("home", np.int64),
        # For each pile, how many of its cards in the layout are still there.
        ("depth", np.int8, (PILES,)),
        # How many of the talon's cards are in the waste.
        ("drawn", np.int8),
    ],
    align=True,
)


@part
def uncovered(board: Record) -> int:
    """The cards such that they or their twins are at the top of a pile."""
    covering = (board.face_up & ~board.anchors) << 4
    one_is_free = with_twins(board.face_up) & ~with_twins(covering)
    return one_is_free | in_pairs(board.face_up) & ~in_pairs(covering)


@part
def placeable(board: Record) -> int:
    """The cards that some pile would take."""
    has_space = count(board.anchors | board.face_up & KINGS) < PILES
    return uncovered(board) >> 4 | (KINGS if has_space else 0)


@part
def drawable(board: Record, layout: Record) -> int:
    """The cards of the talon that are on top of the waste now, or will be after some deals."""
    if layout.draw == 1:
        return wide(board.talon)
    cards = last = place = 0
    this_pass, next_pass = wide(board.drawn), layout.draw
    if not this_pass:
        this_pass = next_pass
    for slot in range(layout.talon_size):
        if board.talon >> layout.talon[slot] & 1:
            last, place = 1 << layout.talon[slot], place + 1
            if place == this_pass:
                cards, this_pass = cards | last, this_pass + layout.draw
            if place == next_pass:
                cards, next_pass = cards | last, next_pass + layout.draw
    return cards | last


@part
def waste_top(board: Record, layout: Record) -> int:
    """A set of the card on top of the waste, if there is one."""
    place = 0
    for slot in range(layout.talon_size):
        if board.talon >> layout.talon[slot] & 1:
            place += 1
            if place == board.drawn:
                return wide(1 << layout.talon[slot])
    return 0


@part
def deals_to(board: Record, layout: Record, card: int) -> int:
    """How many deals bring a drawable card to the top of the waste. Other cards need none."""
    if not board.talon >> card & 1:
        return 0
    place = 1
    for slot in range(layout.talon_size):
        if layout.talon[slot] == card:
            break
        place += board.talon >> layout.talon[slot] & 1
    size, drawn, deals = count(board.talon), wide(board.drawn), 0
    while drawn != place:
        drawn, deals = 0 if drawn == size else min(drawn + layout.draw, size), deals + 1
    return deals


def rewind(boards: Array, layouts: Array) -> None:
    """Turn the waste back over, unless that would put some card out of reach."""
    drawn = int(boards["drawn"][0])
    if not drawn % layouts["draw"][0] or drawn == layouts["talon_size"][0]:
        boards["drawn"] = 0


@part
def position_key(board: Record, layout: Record) -> int:
    """Positions that differ only by deals which can be repeated have the same key."""
    key = mix(mix(mix(wide(0), board.face_up), board.anchors), board.talon)
    if board.drawn % layout.draw and board.drawn != count(board.talon):
        return mix(key, wide(board.drawn))
    return key
