"""A node: the compact form of a position that the search works on.

Suits do not matter, so a card is a face: a rank in one of two chains. The chains are the two ways
to alternate colors from King to Ace, so a face always builds on the face one greater. A pile is a
stack of runs, each known by its `lead`, the highest card, and its `tail`, the lowest.
"""

import numpy as np

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Record, inlined, wide

PILES = 10
# A pile opens with at most 8 cards, and only its 7 dealt cards can start further runs.
MAX_RUNS = 16
# Foundations A and B, as black A, black B, red A, red B.
FOUNDATIONS = 4
CHAIN = 16
FACES = 2 * CHAIN
COPIES = 4
# The face of a card that the player has not seen.
UNSEEN = 0
NO_PILE = -1

NODE = np.dtype(
    [
        ("lead", np.int8, (PILES, MAX_RUNS)),
        ("tail", np.int8, (PILES, MAX_RUNS)),
        ("runs", np.int8, (PILES,)),
        # How many of a pile's runs are single face-down cards.
        ("hidden", np.int8, (PILES,)),
        ("built", np.int8, (FOUNDATIONS,)),
        # Whole runs on Foundation C.
        ("completed", np.int8),
        # The number of cards in the stock.
        ("stock", np.int8),
        # The pile, if any, whose top card is unseen and about to turn up.
        ("turning", np.int8),
        # How the search came here: the parent's place in its trail, and the move from there.
        ("move", np.uint8),
        ("parent", np.int32),
        # Summaries of each pile, kept up to date as it changes.
        ("pile_cost", np.int16, (PILES,)),
        ("pile_key", np.int64, (PILES,)),
    ],
    align=True,
)


@inlined
def rank_of(face: int) -> int:
    return face & (CHAIN - 1)


@inlined
def foundation_face(foundation: int, rank: int) -> int:
    """Return the face that has this rank and the foundation's color."""
    return ((foundation >> 1) + rank & 1) * CHAIN + rank


@inlined
def is_won(node: Record) -> bool:
    cards = KING * node.completed
    for foundation in range(FOUNDATIONS):
        cards += node.built[foundation]
    return bool(cards == 8 * KING)


@inlined
def position_key(node: Record, interchangeable: bool) -> int:
    """Hash the position. If `interchangeable`, ignore which of like places holds what."""
    key = mix(node.stock << 24, wide(node.completed))
    for foundation in range(FOUNDATIONS):
        slot = foundation & 2 if interchangeable else foundation
        key += mix(slot + 1 << 8, node.built[foundation] << 16)
    # While cards remain to be dealt, it matters which pile is where.
    in_any_order = interchangeable and not node.stock
    for pile in range(PILES):
        key += node.pile_key[pile] * (1 if in_any_order else _PILE_FACTORS[pile])
    return key


_PILE_FACTORS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**63) for n in range(PILES)], np.int64)
