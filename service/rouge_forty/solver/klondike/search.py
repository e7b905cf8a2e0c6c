"""Winning with every card known: a depth-first search that visits no position twice."""

from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.jit import Array, inlined, kernel, wide
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.klondike.cardsets import ALL
from rouge_forty.solver.klondike.moves import MAX_MOVES, list_moves, play
from rouge_forty.solver.klondike.node import NODE, drawable, position_key
from rouge_forty.solver.klondike.shorten import shorten

EXHAUSTED, GAVE_UP = -1, -2
_MAX_DEPTH = 1024
# Most deals need a tiny table, so the search starts again with a larger one when it runs out.
_TABLE_BITS = (13, 18, 23)


class Stack(NamedTuple):
    """All the memory of one search. At each depth: a node, its moves, and how many were tried."""

    nodes: Array
    moves: Array
    counts: Array
    tried: Array
    seen: Array


def new_stack(table_bits: int) -> Stack:
    return Stack(
        np.empty(_MAX_DEPTH, NODE),
        np.empty((_MAX_DEPTH, MAX_MOVES), np.int8),
        np.empty(_MAX_DEPTH, np.int64),
        np.empty(_MAX_DEPTH, np.int64),
        np.zeros(1 << table_bits, np.int64),
    )


def find_win(nodes: Array, layouts: Array, budget: int) -> tuple[list[int], bool]:
    """Return a win from `nodes[0]` or no moves, and whether the search left nothing out."""
    for bits in _TABLE_BITS:
        stop_if_asked()
        stack = new_stack(bits)
        stack.nodes[0] = nodes[0]
        allowance = min(budget, len(stack.seen) * 3 // 4)
        length = search(stack, layouts, allowance)
        if length >= 0:
            line = stack.moves[np.arange(length), stack.tried[:length] - 1].astype(np.int64)
            return shorten(nodes, layouts, line), False
        if length == EXHAUSTED or (budget := budget - allowance) <= 0:
            break
    return [], length == EXHAUSTED


@kernel
def search(stack: Stack, layouts: Array, budget: int) -> int:
    """Return the length of a win from `stack.nodes[0]`, or EXHAUSTED or GAVE_UP.

    `stack.seen` must be all zeros, with room for more than `budget` keys.
    """
    layout, depth, failure = layouts[0], 0, EXHAUSTED
    while True:
        node = stack.nodes[depth]
        if node.home == ALL:
            return depth
        stack.counts[depth] = stack.tried[depth] = 0
        if depth == _MAX_DEPTH - 1:
            failure = GAVE_UP
        elif is_new(stack.seen, position_key(node, layout)):
            budget -= 1
            if budget < 0:
                return GAVE_UP
            drawn = drawable(node, layout)
            stack.counts[depth] = list_moves(node, layout, drawn, stack.moves[depth])

        while stack.tried[depth] == stack.counts[depth]:
            depth -= 1
            if depth < 0:
                return failure
        stack.nodes[depth + 1] = stack.nodes[depth]
        play(stack.nodes[depth + 1], layout, wide(stack.moves[depth, stack.tried[depth]]))
        stack.tried[depth] += 1
        depth += 1


@inlined
def is_new(seen: Array, key: int) -> bool:
    """Add a key to a hash table that is not full. Returns whether it was missing."""
    slot = key & len(seen) - 1
    while seen[slot]:
        if seen[slot] == key:
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = key
    return True
