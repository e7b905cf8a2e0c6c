"""Listing and making moves on a node. A move is a card's bit, plus HOME if it goes there."""

from rouge_forty.solver.compiled.jit import Array, Record, inlined, wide
from rouge_forty.solver.klondike.cardsets import (
    ACES,
    ALL,
    KINGS,
    lowest,
    next_in_suit,
    parents,
    previous_in_suit,
    with_twins,
)
from rouge_forty.solver.klondike.node import PILES, drawable, placeable, uncovered

HOME = 64
MAX_MOVES = 48


@inlined
def legal_cards(node: Record, drawn: int) -> tuple[int, int]:
    """Return the cards that can go home, and those that can go to a pile.

    `drawn` are the talon's cards that are in reach.
    """
    going_home = _due_home(node) & (drawn | node.face_up & uncovered(node))
    home_tops = node.home & ~previous_in_suit(node.home)
    return going_home, placeable(node) & (node.anchors | drawn | home_tops)


@inlined
def list_moves(node: Record, layout: Record, drawn: int, moves: Array) -> int:
    """Fill `moves`, the most promising first, leaving out only what no win needs."""
    going_home, to_piles = legal_cards(node, drawn)
    safe = going_home & safe_to_send_home(node, layout)
    if safe:
        moves[0] = HOME + lowest(safe)
        return 1

    reserve = _reserve(node, layout)
    useful = _useful_on_piles(node, reserve, drawn & ~reserve)
    total = _add_reveals(node, layout, going_home, to_piles, moves)
    total = _add(moves, total, going_home & ~node.anchors, wide(HOME))
    total = _add(moves, total, to_piles & drawn & useful, wide(0))
    total = _add(moves, total, to_piles & drawn & ~useful & ~reserve, wide(0))
    return _add(moves, total, to_piles & node.home & useful, wide(0))


@inlined
def play(node: Record, layout: Record, move: int) -> bool:
    """Make a legal move. Returns whether it turned a card up."""
    card, turned = 1 << move % HOME, False
    if card & node.anchors:
        turned = _lift_anchor(node, layout, move % HOME)
    elif card & node.talon:
        node.talon &= ~card
        node.drawn = 0
        for slot in range(layout.talon_size):
            if layout.talon[slot] == move % HOME:
                break
            node.drawn += node.talon >> layout.talon[slot] & 1
    if move >= HOME:
        node.face_up &= ~card
        node.home |= card
    else:
        node.face_up |= card
        node.home &= ~card
    return turned


@inlined
def try_move(node: Record, move: int, layout: Record) -> bool:
    going_home, to_piles = legal_cards(node, drawable(node, layout))
    if not (going_home if move >= HOME else to_piles) >> move % HOME & 1:
        return False
    play(node, layout, move)
    return True


@inlined
def show_top(node: Record, layout: Record, pile: int) -> None:
    """Turn up the last card that a pile has left in the layout."""
    card = 1 << layout.piles[pile, node.depth[pile] - 1]
    node.face_up |= card
    # A King at the bottom of a pile has nowhere better to go.
    if node.depth[pile] == 1 and card & KINGS:
        node.depth[pile] = 0
    else:
        node.anchors |= card


@inlined
def _lift_anchor(node: Record, layout: Record, anchor: int) -> bool:
    node.anchors &= ~(1 << anchor)
    for pile in range(PILES):
        if node.depth[pile] and layout.piles[pile, node.depth[pile] - 1] == anchor:
            node.depth[pile] -= 1
            if node.depth[pile]:
                show_top(node, layout, pile)
                return True
    return False


@inlined
def _due_home(node: Record) -> int:
    return wide((next_in_suit(node.home) | ACES) & ~node.home)


@inlined
def safe_to_send_home(node: Record, layout: Record) -> int:
    """Return the cards that no pile needs: all that could build on them can go home instead."""
    away = with_twins(ALL & ~node.home)
    opposite_two_lower = next_in_suit(away << 4 & ALL)
    same_three_lower = next_in_suit(away << 8 & ALL)
    return wide((node.face_up | _reserve(node, layout)) & ~opposite_two_lower & ~same_three_lower)


@inlined
def _reserve(node: Record, layout: Record) -> int:
    """Return the talon's cards that always stay in reach: all of them, when drawing one."""
    return wide(node.talon if layout.draw == 1 else 0)


@inlined
def _useful_on_piles(node: Record, reserve: int, drawn: int) -> int:
    """Return the cards that could soon carry another. The rest can wait where they are."""
    useful = parents(node.anchors | drawn) | with_twins(_due_home(node) & node.face_up)
    while True:
        blocking = next_in_suit(useful & node.home) & node.home
        more = useful | blocking | parents(useful & (reserve | node.home))
        if more == useful:
            return useful
        useful = more


@inlined
def _add_reveals(node: Record, layout: Record, going_home: int, to_piles: int, moves: Array) -> int:
    """Add the moves of anchors, from the deepest pile first."""
    total = 0
    if not (going_home | to_piles) & node.anchors:
        return total
    for depth in range(PILES, 0, -1):
        for pile in range(PILES):
            if node.depth[pile] == depth:
                anchor = 1 << layout.piles[pile, depth - 1]
                total = _add(moves, total, to_piles & anchor, wide(0))
                total = _add(moves, total, going_home & anchor, wide(HOME))
    return total


@inlined
def _add(moves: Array, total: int, cards: int, where: int) -> int:
    while cards:
        moves[total] = where + lowest(cards)
        cards &= cards - 1
        total += 1
    return total
