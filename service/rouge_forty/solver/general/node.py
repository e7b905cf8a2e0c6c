"""A node, the compact form of a position, and a game's rules as tables.

A card is its place in `DECK`, so a set of cards is the bits of an integer.
"""

import numpy as np

from rouge_forty.solver.compiled.jit import Record, inlined, wide
from rouge_forty.solver.general.limits import MOST_CARDS, MOST_PILES

# What stands for a card that the player has not seen, and for the table under a pile.
UNSEEN, GROUND = 52, 53
# Added to a face-down card of the tableau.
FACE_DOWN = 64
CODES = 2 * FACE_DOWN
NO_PILE = 31

KINDS = ("tableau", "cell", "waste", "foundation", "stock")
TABLEAU, CELL, WASTE, FOUNDATION, STOCK = range(len(KINDS))

# The piles lie one after another, each bottom first. Pile n is `cards[ends[n] : ends[n + 1]]`.
# `words` is the same memory in larger pieces.
NODE = np.dtype(
    {
        "names": ["cards", "ends", "words"],
        "formats": [(np.uint8, MOST_CARDS), (np.uint8, MOST_PILES + 1), (np.int64, 16)],
        "offsets": [0, MOST_CARDS, 0],
    }
)

GAME = np.dtype(
    [
        ("piles", np.int64),
        ("cards", np.int64),
        ("decks", np.int64),
        # For each pile. Those of a group follow the same rules, and it is known by its first pile.
        ("kind", np.uint8, (MOST_PILES,)),
        ("group", np.uint8, (MOST_PILES,)),
        ("capacity", np.uint8, (MOST_PILES,)),
        # The fewest and most cards that arrive in one move, and the set of piles they may be from.
        ("fewest", np.uint8, (MOST_PILES,)),
        ("most", np.uint8, (MOST_PILES,)),
        ("sources", np.int64, (MOST_PILES,)),
        ("limited_by_space", np.uint8, (MOST_PILES,)),
        ("distinct_colors", np.uint8, (MOST_PILES,)),
        # For each group and card: those that may be put on it, and those lifted along with it.
        ("takes", np.int64, (MOST_PILES, CODES)),
        ("carries", np.int64, (MOST_PILES, CODES)),
        # For each card: those that it may be put on in the tableau.
        ("parents", np.int64, (FACE_DOWN,)),
        # For each card: it can go home at no risk once every copy of these is home, or could go.
        ("safe_after", np.int64, (FACE_DOWN,)),
        ("gives_back", np.bool_),
        # Whether `is_deadlocked` holds for this game, and is worth asking.
        ("can_deadlock", np.bool_),
        # A deal takes `deal_count` cards to piles `deal_stride` apart, from `deal_target` on.
        ("stock", np.int64),
        ("deal_target", np.int64),
        ("deal_count", np.int64),
        ("deal_stride", np.int64),
        ("redeal", np.bool_),
        ("needs_filled_piles", np.bool_),
    ],
    align=True,
)


@inlined
def height(node: Record, pile: int) -> int:
    return wide(node.ends[pile + 1]) - wide(node.ends[pile])


@inlined
def card_at(node: Record, pile: int, depth: int) -> int:
    """Return the card that has `depth` others on it, or GROUND."""
    place = wide(node.ends[pile + 1]) - depth - 1
    return wide(node.cards[place]) if place >= node.ends[pile] else GROUND


@inlined
def face(code: int) -> int:
    """Return a card as it is when face up."""
    return code & FACE_DOWN - 1


@inlined
def holds(cards: int, code: int) -> bool:
    return cards >> face(code) & 1 != 0
