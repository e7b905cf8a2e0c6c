"""Sets of cards, as the bits of an integer.

A card's bit is `4 * rank + 2 * chain + twin`. The chains are the two ways to alternate colors from
King to Ace, and twins are the two cards of one rank and color. So a card's parents, on which it
builds, lie four bits above it.
"""

import numpy as np

from rouge_forty.rules.cards import ACE, DECK, IS_RED, KING, RANK
from rouge_forty.solver.compiled.jit import inlined, wide

BIT = {
    card: 4 * RANK[card] + 2 * ((RANK[card] + IS_RED[card]) % 2) + (card[1] in "HS")
    for card in DECK
}
ALL = sum(1 << bit for bit in BIT.values())
ACES, KINGS = 15 << 4 * ACE, 15 << 4 * KING

_FIRST_TWINS = ALL & 0x555555555555555
_FIRST_CHAIN = ALL & 0x333333333333333
# Powers of two leave different remainders by 67.
_BIT_BY_REMAINDER = np.zeros(67, np.int64)
_BIT_BY_REMAINDER[[2**bit % 67 for bit in range(63)]] = range(63)


@inlined
def lowest(cards: int) -> int:
    return wide(_BIT_BY_REMAINDER[(cards & -cards) % 67])


@inlined
def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


@inlined
def in_pairs(cards: int) -> int:
    """Return the cards whose twins are there too."""
    return (cards & cards >> 1 & _FIRST_TWINS) * 3


@inlined
def parents(cards: int) -> int:
    return with_twins(cards) << 4 & ALL


@inlined
def next_in_suit(cards: int) -> int:
    return _other_chain(cards) << 4 & ALL


@inlined
def previous_in_suit(cards: int) -> int:
    return _other_chain(cards) >> 4 & ALL


@inlined
def _other_chain(cards: int) -> int:
    return (cards & _FIRST_CHAIN) << 2 | cards >> 2 & _FIRST_CHAIN
