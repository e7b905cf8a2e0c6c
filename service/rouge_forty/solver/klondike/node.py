"""A node: the compact form of a position that the search works on.

A run can always cross to an uncovered twin of the card that it lies on, and back. So it does not
matter which face-up card lies on which, and a position is just a few sets of cards. Likewise
dealing is no move here: the stock and waste are one talon, and any card of it that deals can bring
to the top is playable.
"""

import numpy as np

from rouge_forty.solver.compiled.bits import count
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, wide
from rouge_forty.solver.klondike.cardsets import KINGS, in_pairs, with_twins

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

NODE = np.dtype(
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


@inlined
def uncovered(node: Record) -> int:
    """Return the cards that are at the top of a pile, and their twins."""
    covering = (node.face_up & ~node.anchors) << 4
    one_is_free = with_twins(node.face_up) & ~with_twins(covering)
    return one_is_free | in_pairs(node.face_up) & ~in_pairs(covering)


@inlined
def placeable(node: Record) -> int:
    """Return the cards that some pile would take."""
    has_space = count(node.anchors | node.face_up & KINGS) < PILES
    return uncovered(node) >> 4 | (KINGS if has_space else 0)


@inlined
def drawable(node: Record, layout: Record) -> int:
    """Return the talon's cards that are on top of the waste now, or will be after some deals."""
    if layout.draw == 1:
        return wide(node.talon)
    cards = last = place = 0
    this_pass, next_pass = wide(node.drawn), layout.draw
    if not this_pass:
        this_pass = next_pass
    for slot in range(layout.talon_size):
        if node.talon >> layout.talon[slot] & 1:
            last, place = 1 << layout.talon[slot], place + 1
            if place == this_pass:
                cards, this_pass = cards | last, this_pass + layout.draw
            if place == next_pass:
                cards, next_pass = cards | last, next_pass + layout.draw
    return cards | last


@inlined
def waste_top(node: Record, layout: Record) -> int:
    """Return a set of the card on top of the waste, if there is one."""
    place = 0
    for slot in range(layout.talon_size):
        if node.talon >> layout.talon[slot] & 1:
            place += 1
            if place == node.drawn:
                return wide(1 << layout.talon[slot])
    return 0


@inlined
def deals_to(node: Record, layout: Record, card: int) -> int:
    """Count the deals that bring a drawable card to the top of the waste. Other cards need none."""
    if not node.talon >> card & 1:
        return 0
    place = 1
    for slot in range(layout.talon_size):
        if layout.talon[slot] == card:
            break
        place += node.talon >> layout.talon[slot] & 1
    size, drawn, deals = count(node.talon), wide(node.drawn), 0
    while drawn != place:
        drawn, deals = 0 if drawn == size else min(drawn + layout.draw, size), deals + 1
    return deals


def rewind(nodes: Array, layouts: Array) -> None:
    """Turn the waste back over, unless that would put some card out of reach."""
    drawn = int(nodes["drawn"][0])
    if not drawn % layouts["draw"][0] or drawn == layouts["talon_size"][0]:
        nodes["drawn"] = 0


@inlined
def position_key(node: Record, layout: Record) -> int:
    """Hash the position. Those that differ only by repeatable deals have the same key."""
    key = mix(mix(mix(wide(0), node.face_up), node.anchors), node.talon)
    if node.drawn % layout.draw and node.drawn != count(node.talon):
        return mix(key, wide(node.drawn))
    return key
