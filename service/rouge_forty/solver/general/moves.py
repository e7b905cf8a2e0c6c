"""Judging and making moves. A move is its source, target and count in one integer.

A deal is a move from the stock, and a redeal a move to it.
"""

from rouge_forty.rules.cards import DECK, IS_RED, KING
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.general.limits import MOST_CARDS, MOST_PILES
from rouge_forty.solver.general.node import (
    CELL,
    FACE_DOWN,
    FOUNDATION,
    GROUND,
    NO_PILE,
    TABLEAU,
    UNSEEN,
    card_at,
    face,
    height,
    holds,
)

NO_MOVE = 0
MOST_MOVES = MOST_CARDS * MOST_PILES
_RED = sum(1 << code for code, card in enumerate(DECK) if IS_RED[card])


@inlined
def move_of(source: int, target: int, count: int) -> int:
    return source | target << 5 | count << 10


@inlined
def parts(move: int) -> tuple[int, int, int]:
    return move & 31, move >> 5 & 31, move >> 10


@inlined
def is_deal(move: int, game: Record) -> bool:
    source, target, _ = parts(move)
    return bool(source == game.stock or target == game.stock)


@inlined
def next_deal(node: Record, game: Record) -> int:
    """Return the move that `deal` would be, or NO_MOVE."""
    if game.stock == NO_PILE:
        return NO_MOVE
    first, left = game.deal_target, height(node, game.stock)
    if not left:
        waste = height(node, first)
        return move_of(first, game.stock, waste) if game.redeal and waste else NO_MOVE
    if game.needs_filled_piles:
        empty = cards = 0
        for pile in range(game.piles):
            if game.kind[pile] == TABLEAU:
                empty += not height(node, pile)
                cards += height(node, pile)
        if empty and cards >= game.piles - game.group[game.piles - 1]:
            return NO_MOVE
    return move_of(game.stock, first, min(left, game.deal_count))


@inlined
def wanted(node: Record, pile: int, game: Record) -> int:
    """Return the set of cards that a pile would take as the lead of a move."""
    top, group = card_at(node, pile, 0), game.group[pile]
    cards = wide(game.takes[group, top]) if height(node, pile) < game.capacity[pile] else 0
    if top == GROUND and game.distinct_colors[pile]:
        for other in range(game.piles):
            if game.group[other] == group and height(node, other):
                cards &= ~_RED if holds(_RED, wide(node.cards[node.ends[other]])) else _RED
    return cards


@inlined
def has_room(node: Record, move: int, cells: int, spaces: int, game: Record) -> bool:
    """Say whether a target takes that many from that source, with so many empty cells and piles."""
    source, target, count = parts(move)
    held = height(node, target)
    if source == target or not holds(game.sources[target], source):
        return False
    if not game.fewest[target] <= count <= min(game.most[target], game.capacity[target] - held):
        return False
    if game.fewest[target] == KING:
        for depth in range(KING - 1):
            follows = game.takes[game.group[target], card_at(node, source, depth + 1)]
            if not holds(follows, card_at(node, source, depth)):
                return False
    return not game.limited_by_space[target] or count <= (cells + 1) << (spaces - (not held))


@inlined
def is_legal(node: Record, move: int, game: Record) -> bool:
    if is_deal(move, game):
        return move == next_deal(node, game)
    source, target, count = parts(move)
    lead = card_at(node, source, count - 1)
    if lead >= UNSEEN or not holds(wanted(node, target, game), lead):
        return False
    for depth in range(count - 1):
        carried = game.carries[game.group[source], card_at(node, source, depth + 1)]
        if not holds(carried, card_at(node, source, depth)):
            return False
    cells = spaces = 0
    for pile in range(game.piles):
        if not height(node, pile):
            cells += game.kind[pile] == CELL
            spaces += game.kind[pile] == TABLEAU
    return has_room(node, move, cells, spaces, game)


@inlined
def reveals(node: Record, move: int, game: Record) -> bool:
    """Say whether a move shows a card that has not been seen."""
    source, _, count = parts(move)
    return face(card_at(node, source, 0 if source == game.stock else count)) == UNSEEN


@inlined
def play(node: Record, move: int, game: Record) -> None:
    source, target, count = parts(move)
    turns = count if is_deal(move, game) else 1
    for turn in range(turns):
        _carry(node, source, target + turn * game.deal_stride, count // turns)
    if height(node, source):
        node.cards[node.ends[source + 1] - 1] &= FACE_DOWN - 1


@inlined
def _carry(node: Record, source: int, target: int, count: int) -> None:
    """Swap a pile's top cards with all that lie between them and the top of another."""
    end, goal = wide(node.ends[source + 1]), wide(node.ends[target + 1])
    if source < target:
        first, middle, last, change = end - count, end, goal, -count
    else:
        first, middle, last, change = goal, end - count, end, count
    for low, high in ((first, middle - 1), (middle, last - 1), (first, last - 1)):
        while low < high:
            node.cards[low], node.cards[high] = node.cards[high], node.cards[low]
            low, high = low + 1, high - 1
    for pile in range(min(source, target), max(source, target)):
        node.ends[pile + 1] += change


@inlined
def is_progress(node: Record, move: int, game: Record) -> bool:
    """Say whether no moves can undo this one.

    That is a card turned up, gone home for good, dealt for good, or taken from where it could not
    be put back.
    """
    source, target, count = parts(move)
    if is_deal(move, game):
        return not game.redeal or reveals(node, move, game)
    wanted_back = game.takes[game.group[source], card_at(node, source, count)]
    stays_home = game.kind[target] == FOUNDATION and not game.gives_back
    return stays_home or not holds(wanted_back, card_at(node, source, count - 1))


@kernel
def step(nodes: Array, move: int, games: Array) -> bool:
    """Make a move on `nodes[0]`, and say whether it is progress."""
    was_progress = is_progress(nodes[0], move, games[0])
    play(nodes[0], move, games[0])
    return was_progress
