"""Choosing the moves before the next card turns up.

The shortest few ways to turn one up are each tried in many imagined deals. The way that a brief
search most often wins from is the plan.
"""

from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.compiled.loop_guard import ADVANCE, PROGRESS, RETREAT
from rouge_forty.solver.klondike.moves import (
    HOME,
    MAX_MOVES,
    legal_cards,
    list_moves,
    play,
    safe_to_send_home,
)
from rouge_forty.solver.klondike.node import NODE, drawable, position_key, waste_top
from rouge_forty.solver.klondike.search import find_win, is_new
from rouge_forty.solver.klondike.trials import count_wins

_WAYS = 12
# Positions searched for more ways once one is known, and in all.
_ENOUGH_POSITIONS = 1500
_MAX_POSITIONS = 50_000
# Each round tries the remaining ways in this many deals, then drops the worse half.
_ROUNDS = (32, 64, 128, 128)
# Until the stock has been seen, a way must keep this share of the wins that waiting would have.
_WORTH_HASTE = 0.98


class Tree(NamedTuple):
    """A breadth-first search: each node, the place of its parent, and the move from there."""

    nodes: Array
    parents: Array
    moves: Array
    seen: Array


def plan(nodes: Array, retreat: bool, layouts: Array, stock_seen: bool) -> list[int]:
    """Find the best line to a turned card or the win. With none, a deal may be worth making."""
    if stock_seen and nodes["depth"].max() <= 1:
        line = find_win(nodes, layouts, _MAX_POSITIONS)[0]
        return (
            line
            if retreat or not line or step(nodes.copy(), line[0], layouts)[0] != RETREAT
            else []
        )
    ways = _find_ways(nodes, layouts, stock_seen, retreat)
    if not ways or (stock_seen and len(ways) == 1):
        return ways[0] if ways else []

    wins = [0] * len(ways)
    contenders, tried = list(range(len(ways))), 0

    def try_out(way: list[int], first: int, deals: int) -> int:
        return count_wins(nodes, layouts, stock_seen, way, range(first, first + deals))

    for deals in _ROUNDS:
        for index in contenders:
            wins[index] += try_out(ways[index], tried, deals)
        tried += deals
        contenders.sort(key=lambda index: (-wins[index], index))
        del contenders[(len(contenders) + 1) // 2 :]
        if len(contenders) == 1 and stock_seen:
            break
    best = contenders[0]
    return ways[best] if stock_seen or wins[best] >= _WORTH_HASTE * try_out([], 0, tried) else []


def talon_first(nodes: Array, retreat: bool, layouts: Array) -> list[int]:
    """Find a win that begins with a card of the stock or waste if one does, once all are seen."""
    for cards, where in zip(playable_talon(nodes, layouts), (HOME, 0), strict=True):
        for move in (where + card for card in range(HOME) if cards >> card & 1):
            ahead = nodes.copy()
            step(ahead, move, layouts)
            if line := find_win(ahead, layouts, _MAX_POSITIONS)[0]:
                return [move, *line]
    return plan(nodes, retreat, layouts, stock_seen=True)


@kernel
def playable_talon(nodes: Array, layouts: Array) -> tuple[int, int]:
    """Return the sets of stock and waste cards that can go home, and that can go to a pile."""
    node = nodes[0]
    going_home, to_piles = legal_cards(node, drawable(node, layouts[0]))
    return going_home & node.talon, to_piles & node.talon


@kernel
def step(nodes: Array, move: int, layouts: Array) -> tuple[int, int]:
    """Make a move. Returns its kind, and the key after it."""
    node, card = nodes[0], 1 << move % HOME
    kind = RETREAT if card & node.home else ADVANCE
    if card & (node.anchors | node.talon):
        kind = PROGRESS
    play(node, layouts[0], move)
    return kind, position_key(node, layouts[0])


def _find_ways(nodes: Array, layouts: Array, stock_seen: bool, retreat: bool) -> list[list[int]]:
    size = _MAX_POSITIONS + MAX_MOVES
    seen = np.zeros(1 << size.bit_length(), np.int64)
    tree = Tree(np.empty(size, NODE), np.empty(size, np.int32), np.empty(size, np.int8), seen)
    tree.nodes[0] = nodes[0]
    ends, moves = np.empty(_WAYS, np.int64), np.empty(MAX_MOVES, np.int8)
    ways = []
    for place in ends[: _grow(tree, layouts, stock_seen, retreat, moves, ends)]:
        way = []
        while place:
            way.append(int(tree.moves[place]))
            place = tree.parents[place]
        ways.append(way[::-1])
    return ways


@kernel
def _grow(
    tree: Tree, layouts: Array, stock_seen: bool, retreat: bool, moves: Array, ends: Array
) -> int:
    """Fill `ends` with places in the tree where a card has just turned up. Returns how many."""
    layout, size, found = layouts[0], 1, 0
    is_new(tree.seen, position_key(tree.nodes[0], layout))
    for place in range(_MAX_POSITIONS):
        if place == size or size >= (_ENOUGH_POSITIONS if found else _MAX_POSITIONS):
            break
        node = tree.nodes[place]
        if place and _has_turned(tree.nodes[tree.parents[place]], node):
            continue
        drawn = drawable(node, layout) if stock_seen else waste_top(node, layout)
        total = list_moves(node, layout, drawn, moves)
        for choice in range(total):
            move = wide(moves[choice])
            if not place and not retreat and node.home >> move % HOME & 1:
                continue
            child = tree.nodes[size]
            tree.nodes[size], tree.parents[size], tree.moves[size] = node, place, move
            if not play(child, layout, move):
                size += is_new(tree.seen, position_key(child, layout))
            elif not place or not _could_wait(tree, layout, place, move):
                ends[found] = size
                size, found = size + 1, found + 1
                if found == len(ends):
                    return found
    return found


@inlined
def _has_turned(before: Record, after: Record) -> bool:
    return bool(after.face_up & ~(before.face_up | before.talon | before.home))


@inlined
def _could_wait(tree: Tree, layout: Record, place: int, move: int) -> bool:
    """Whether the move to this place was a free choice, and is not needed for the next move."""
    before = tree.nodes[tree.parents[place]]
    if safe_to_send_home(before, layout) >> tree.moves[place] % HOME & 1:
        return False
    going_home, to_piles = legal_cards(before, wide(0))
    return bool((going_home if move >= HOME else to_piles) >> move % HOME & 1)
