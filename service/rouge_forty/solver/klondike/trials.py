"""Trying a position out in imagined deals of its unseen cards."""

import numpy as np

from rouge_forty.solver.compiled.bits import count
from rouge_forty.solver.compiled.hashes import mix, shuffle
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.klondike.cardsets import ALL, lowest
from rouge_forty.solver.klondike.moves import play
from rouge_forty.solver.klondike.node import PILES
from rouge_forty.solver.klondike.search import Stack, new_stack, search

# In a way to be tried, one deal from the stock.
ONE_DEAL = -1
_TRIAL_BUDGET = 150


def count_wins(nodes: Array, layouts: Array, stock_seen: bool, way: list[int], deals: range) -> int:
    """Count the imagined deals, among those with these numbers, that a brief search wins.

    The moves of `way` are made first. A number deals the same cards while the anchors stay.
    """
    stack = new_stack(_TRIAL_BUDGET.bit_length() + 1)
    line, unseen = np.array(way, np.int64), np.empty(52, np.int8)
    return _count_wins(
        stack,
        nodes,
        layouts.copy(),
        stock_seen,
        line,
        unseen,
        deals.start,
        deals.stop,
        _TRIAL_BUDGET,
    )


@kernel
def _count_wins(
    stack: Stack,
    nodes: Array,
    layouts: Array,
    stock_seen: bool,
    way: Array,
    unseen: Array,
    first: int,
    stop: int,
    budget: int,
) -> int:
    start, layout, wins = nodes[0], layouts[0], 0
    first_unseen_slot = layout.talon_size if stock_seen else wide(start.drawn)
    for number in range(first, stop):
        stack.nodes[0] = start
        node = stack.nodes[0]
        _redeal(node, layout, first_unseen_slot, unseen, mix(mix(start.anchors, wide(0)), number))
        for index in range(len(way)):
            if way[index] != ONE_DEAL:
                play(node, layout, way[index])
            elif node.drawn == count(node.talon):
                node.drawn = 0
            else:
                node.drawn = min(node.drawn + layout.draw, count(node.talon))
        for slot in range(len(stack.seen)):
            stack.seen[slot] = 0
        wins += search(stack, layouts, budget) >= 0
    return wins


@inlined
def _redeal(node: Record, layout: Record, first_slot: int, unseen: Array, seed: int) -> None:
    """Shuffle the face-down cards together with the talon's from `first_slot` on."""
    if first_slot < layout.talon_size:
        node.talon = 0
        for slot in range(first_slot):
            node.talon |= 1 << layout.talon[slot]
    cards, left = ALL & ~(node.face_up | node.home | node.talon), 0
    while cards:
        unseen[left] = lowest(cards)
        cards, left = cards & cards - 1, left + 1
    shuffle(unseen[:left], seed)
    for pile in range(PILES):
        for level in range(node.depth[pile] - 1):
            left -= 1
            layout.piles[pile, level] = unseen[left]
    for slot in range(first_slot, layout.talon_size):
        left -= 1
        layout.talon[slot] = unseen[left]
        node.talon |= 1 << unseen[left]
