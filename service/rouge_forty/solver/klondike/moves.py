"""Listing and making moves on a board. A move is a card's bit, plus HOME if it goes there."""

from rouge_forty.solver.compiled.jit import Array, Record, part, wide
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


@part
def legal_cards(board: Record, drawn: int) -> tuple[int, int]:
    """The cards that can go home, and those that can go to a pile. `drawn` are the talon's."""
    going_home = _due_home(board) & (drawn | board.face_up & uncovered(board))
    home_tops = board.home & ~previous_in_suit(board.home)
    return going_home, placeable(board) & (board.anchors | drawn | home_tops)


@part
def list_moves(board: Record, layout: Record, drawn: int, moves: Array) -> int:
    """Fill `moves`, the most promising first, leaving out only what no win needs."""
    going_home, to_piles = legal_cards(board, drawn)
    safe = going_home & safe_to_send_home(board, layout)
    if safe:
        moves[0] = HOME + lowest(safe)
        return 1

    reserve = _reserve(board, layout)
    useful = _useful_on_piles(board, reserve, drawn & ~reserve)
    total = _add_reveals(board, layout, going_home, to_piles, moves)
    total = _add(moves, total, going_home & ~board.anchors, wide(HOME))
    total = _add(moves, total, to_piles & drawn & useful, wide(0))
    total = _add(moves, total, to_piles & drawn & ~useful & ~reserve, wide(0))
    return _add(moves, total, to_piles & board.home & useful, wide(0))


@part
def play(board: Record, layout: Record, move: int) -> bool:
    """Make a legal move. Returns whether it turned a card up."""
    card, turned = 1 << move % HOME, False
    if card & board.anchors:
        turned = _lift_anchor(board, layout, move % HOME)
    elif card & board.talon:
        board.talon &= ~card
        board.drawn = 0
        for slot in range(layout.talon_size):
            if layout.talon[slot] == move % HOME:
                break
            board.drawn += board.talon >> layout.talon[slot] & 1
    if move >= HOME:
        board.face_up &= ~card
        board.home |= card
    else:
        board.face_up |= card
        board.home &= ~card
    return turned


@part
def try_move(board: Record, move: int, layout: Record) -> bool:
    going_home, to_piles = legal_cards(board, drawable(board, layout))
    if not (going_home if move >= HOME else to_piles) >> move % HOME & 1:
        return False
    play(board, layout, move)
    return True


@part
def show_top(board: Record, layout: Record, pile: int) -> None:
    """Turn up the last card that a pile has left in the layout."""
    card = 1 << layout.piles[pile, board.depth[pile] - 1]
    board.face_up |= card
    # A King at the bottom of a pile has nowhere better to go.
    if board.depth[pile] == 1 and card & KINGS:
        board.depth[pile] = 0
    else:
        board.anchors |= card


@part
def _lift_anchor(board: Record, layout: Record, anchor: int) -> bool:
    board.anchors &= ~(1 << anchor)
    for pile in range(PILES):
        if board.depth[pile] and layout.piles[pile, board.depth[pile] - 1] == anchor:
            board.depth[pile] -= 1
            if board.depth[pile]:
                show_top(board, layout, pile)
                return True
    return False


@part
def _due_home(board: Record) -> int:
    return wide((next_in_suit(board.home) | ACES) & ~board.home)


@part
def safe_to_send_home(board: Record, layout: Record) -> int:
    """Cards that no pile can need: whatever could build on them, or on those, can go home."""
    away = with_twins(ALL & ~board.home)
    opposite_two_lower = next_in_suit(away << 4 & ALL)
    same_three_lower = next_in_suit(away << 8 & ALL)
    return wide((board.face_up | _reserve(board, layout)) & ~opposite_two_lower & ~same_three_lower)


@part
def _reserve(board: Record, layout: Record) -> int:
    """Drawing one, the talon's cards are always in reach, whichever others have left it."""
    return wide(board.talon if layout.draw == 1 else 0)


@part
def _useful_on_piles(board: Record, reserve: int, drawn: int) -> int:
    """Cards that could soon carry another. The rest can wait at home, or in the `reserve`."""
    useful = parents(board.anchors | drawn) | with_twins(_due_home(board) & board.face_up)
    while True:
        blocking = next_in_suit(useful & board.home) & board.home
        more = useful | blocking | parents(useful & (reserve | board.home))
        if more == useful:
            return useful
        useful = more


@part
def _add_reveals(
    board: Record, layout: Record, going_home: int, to_piles: int, moves: Array
) -> int:
    """The moves of anchors, from the deepest pile first."""
    total = 0
    if not (going_home | to_piles) & board.anchors:
        return total
    for depth in range(PILES, 0, -1):
        for pile in range(PILES):
            if board.depth[pile] == depth:
                anchor = 1 << layout.piles[pile, depth - 1]
                total = _add(moves, total, to_piles & anchor, wide(0))
                total = _add(moves, total, going_home & anchor, wide(HOME))
    return total


@part
def _add(moves: Array, total: int, cards: int, where: int) -> int:
    while cards:
        moves[total] = where + lowest(cards)
        cards &= cards - 1
        total += 1
    return total
