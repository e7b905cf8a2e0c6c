"""Proving that no moves turn up a card or win, once the stock has been seen."""

import numpy as np

from rouge_forty.solver.compiled.jit import Array, kernel
from rouge_forty.solver.compiled.memory import zeros
from rouge_forty.solver.klondike.cardsets import lowest
from rouge_forty.solver.klondike.moves import HOME, legal_cards, play
from rouge_forty.solver.klondike.node import NODE, drawable, position_key
from rouge_forty.solver.klondike.search import EXHAUSTED, GAVE_UP, find_win, is_new

_OPEN = 0
# Most positions are settled at once, so the search starts small.
_TABLE_BITS = (11, 19)
_WIN_BUDGET = 200_000


def is_closed(nodes: Array, layouts: Array) -> bool:
    """Say whether every position in reach was searched, and none turns up a card or wins."""
    if nodes["depth"].max() <= 1:
        return find_win(nodes, layouts, _WIN_BUDGET)[1]
    for bits in _TABLE_BITS:
        queue = zeros(3 << bits - 2, NODE)
        queue[0] = nodes[0]
        if (outcome := _search(queue, layouts, np.zeros(1 << bits, np.int64))) != GAVE_UP:
            break
    return outcome == EXHAUSTED


@kernel
def _search(queue: Array, layouts: Array, seen: Array) -> int:
    """Try every legal move, breadth first. A move that no win needs might still turn up a card."""
    layout, size = layouts[0], 1
    is_new(seen, position_key(queue[0], layout))
    for place in range(len(queue)):
        if place == size:
            return EXHAUSTED
        going_home, to_piles = legal_cards(queue[place], drawable(queue[place], layout))
        for cards, where in ((going_home, HOME), (to_piles, 0)):
            while cards:
                if size == len(queue):
                    return GAVE_UP
                queue[size] = queue[place]
                if play(queue[size], layout, where + lowest(cards)):
                    return _OPEN
                size += is_new(seen, position_key(queue[size], layout))
                cards &= cards - 1
    return GAVE_UP
