"""Listing a position's moves, and judging where each leads without making it.

What a card costs depends only on the cards beneath it. So the board keeps a summary of every pile
up to each of its cards, and a move is judged by laying its cards on the target's summary.
"""

import numpy as np

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled import bits
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, wide
from rouge_forty.solver.general.limits import MOST_CARDS, MOST_PILES
from rouge_forty.solver.general.moves import (
    MOST_MOVES,
    NO_MOVE,
    has_room,
    is_deal,
    move_of,
    next_deal,
    parts,
    wanted,
)
from rouge_forty.solver.general.node import (
    CELL,
    CODES,
    FACE_DOWN,
    FOUNDATION,
    GROUND,
    STOCK,
    TABLEAU,
    UNSEEN,
    card_at,
    face,
    height,
    holds,
)
from rouge_forty.solver.general.style import (
    BOTTOM,
    BUILT,
    HIDDEN,
    IN_CELL,
    IN_WASTE,
    JOINED,
    LOOSE,
)

# A pile up to one of its cards.
SUMMARY = np.dtype(
    [
        # The cards as the digits of a number, so that a run's key follows from two summaries.
        ("key", np.int64),
        ("cards", np.int64),
        # A key of the cards that are out of order or home, which only progress changes.
        ("shape", np.int32),
        ("cost", np.int32),
        ("top", np.uint8),
        ("lowest", np.uint8),
        ("breaks", np.uint8),
        ("hidden", np.uint8),
        # How many of the top cards can be lifted together.
        ("run", np.uint8),
    ],
    align=True,
)
# Each pile's summaries, from none of its cards to all, and then a spare one.
PER_PILE = MOST_CARDS + 1
SPARE = MOST_PILES * PER_PILE

# Where a move leads. The cost is that of the cards, and `room` that of the empty piles and cells.
CHILD = np.dtype([(name, np.int64) for name in ("move", "key", "shape", "cost", "room", "spaces")])

BOARD = np.dtype(
    [
        # Mixed into each card's noise. With 0 there is no noise.
        ("salt", np.int64),
        # For each pile: how many summaries still hold, where its top one is, the cards that it
        # would take, and what its key is mixed with. Piles that can be swapped share that.
        ("kept", np.int64, (MOST_PILES,)),
        ("top", np.int64, (MOST_PILES,)),
        ("wanted", np.int64, (MOST_PILES,)),
        ("factor", np.int64, (MOST_PILES,)),
        ("keys", np.int64, (MOST_PILES,)),
        ("targets", np.int64, (MOST_PILES,)),
        # Of the whole position. The cost is that of its cards alone.
        *((name, np.int64) for name in ("key", "shape", "cost", "cells", "spaces", "home")),
        # A key of how many cards are face down in each pile, home, and in the stock.
        ("outline", np.int64),
        # The cards of which every copy is home or could go there.
        ("ready", np.int64),
        # Whether it matters which pile is which, as while known cards will be dealt on them.
        ("ordered", np.bool_),
    ],
    align=True,
)

_ACES = sum(1 << KING * suit for suit in range(4))
_RANK = np.array([code % KING if code < UNSEEN else KING // 2 for code in range(FACE_DOWN)])
_LOWER_IN_SUIT = np.array(
    [(1 << code) - (1 << code - code % KING) if code < UNSEEN else 0 for code in range(FACE_DOWN)]
)
_FACTORS = np.random.RandomState(0).randint(2**62, size=MOST_PILES, dtype=np.int64) | 1
_BASE = 0x2545F4914F6CDD1D
_POWERS = np.cumprod([1, *[_BASE] * MOST_CARDS])


def new_board() -> tuple[Array, Array, Array]:
    """Return the arrays of a board, of its summaries and of a position's children."""
    summaries = np.empty(SPARE + 1, SUMMARY)
    summaries[:SPARE:PER_PILE] = (0, 0, 0, 0, GROUND, KING - 1, 0, 0, 0)
    return np.zeros(1, BOARD), summaries, np.empty(MOST_MOVES, CHILD)


@inlined
def _lay(summary: Record, code: int, pile: int, salt: int, game: Record, style: Record) -> None:
    """Bring a summary up to date with one more card."""
    kind, group, under = game.kind[pile], game.group[pile], wide(summary.top)
    card, is_hidden = face(code), code >= FACE_DOWN
    rank, pair = _RANK[card], mix(salt, under * CODES + code)
    is_built = holds(game.takes[group, under], card) and not is_hidden
    is_carried = holds(game.carries[group, under], card)
    if kind < FOUNDATION:
        if kind != TABLEAU:
            lie = IN_CELL if kind == CELL else IN_WASTE
        elif is_hidden or under == GROUND:
            lie = HIDDEN if is_hidden else BOTTOM
        else:
            lie = (JOINED if is_carried else BUILT) if is_built else LOOSE
        weights, blocked = style.weights[lie], bits.count(summary.cards & _LOWER_IN_SUIT[card])
        summary.cost += (
            weights[0]
            + weights[1] * rank
            + weights[2] * (game.parents[card] == 0)
            + weights[3] * (rank >= _RANK[face(under)])
            + weights[4] * (rank > summary.lowest)
            + weights[5] * (blocked > 0)
            + weights[6] * blocked
            + weights[7] * bits.count(summary.cards & game.parents[card])
            + weights[8] * (KING - 1 - wide(summary.lowest))
            + weights[9] * (summary.breaks == 0)
            + weights[10] * wide(summary.breaks)
            + weights[11] * wide(summary.hidden)
            + weights[12] * wide(summary.run) * is_carried
            + weights[13] * (game.takes[group, card] == 0)
            + weights[14] * (game.takes[group, face(under)] == 0)
            + weights[15] * _RANK[face(under)]
            + (weights[16] * (pair & 15) >> 4) * (salt != 0)
        )
    summary.key = summary.key * _BASE + code + 1
    summary.shape += pair * (kind == FOUNDATION or not is_built)
    summary.cards |= 1 << card
    summary.lowest = min(wide(summary.lowest), rank if card != UNSEEN else KING)
    summary.breaks += not is_built and not is_hidden and under != GROUND
    summary.hidden += is_hidden
    summary.run = summary.run * is_carried + 1
    summary.top = code


@inlined
def cost_of_room(cells: int, spaces: int, style: Record) -> int:
    return wide(
        style.no_room * (cells + spaces == 0)
        + style.little_room * (cells + spaces == 1)
        - style.first_space * (spaces > 0)
        - style.second_space * (spaces > 1)
        - style.further_space * max(spaces - 2, 0)
    )


@inlined
def _set_out(board: Record, summaries: Array, node: Record, game: Record, style: Record) -> None:
    """Make the board show a node. Summaries are kept as far up each pile as nothing has changed."""
    board.ordered = game.deal_stride and card_at(node, game.stock, 0) < UNSEEN
    key = shape = cost = cells = spaces = home = outline = once = twice = 0
    for pile in range(game.piles):
        base, start, size = pile * PER_PILE, wide(node.ends[pile]), height(node, pile)
        same, most = 0, min(size, board.kept[pile])
        while same < most and summaries[base + same + 1].top == node.cards[start + same]:
            same += 1
        for place in range(same, size):
            summaries[base + place + 1] = summaries[base + place]
            code = wide(node.cards[start + place])
            _lay(summaries[base + place + 1], code, pile, board.salt, game, style)
            board.kept[pile] = size
        summary, kind = summaries[base + size], game.kind[pile]
        board.top[pile] = base + size
        is_apart = board.ordered and kind == TABLEAU
        board.factor[pile] = _FACTORS[pile if is_apart else wide(game.group[pile])]
        board.keys[pile] = mix(summary.key, board.factor[pile])
        key += board.keys[pile]
        shape += summary.shape
        cost += summary.cost
        cells += kind == CELL and not size
        spaces += kind == TABLEAU and not size
        outline += _FACTORS[pile] * (size if kind == STOCK else wide(summary.hidden))
        if kind == FOUNDATION:
            home += size
            once, twice = once | summary.cards, twice | once & summary.cards
    board.key, board.shape, board.cost, board.outline = key, shape, cost, outline + home
    board.cells, board.spaces, board.home = cells, spaces, home
    board.ready = (once if game.decks == 1 else twice) << 1 | _ACES


@inlined
def _list_moves(
    board: Record, summaries: Array, children: Array, node: Record, game: Record
) -> int:
    """Write the moves that a win could need. Of piles that can be swapped, one stands for all."""
    targets = anywhere = empty_groups = count = 0
    for pile in range(game.piles):
        cards = board.wanted[pile] = wanted(node, pile, game)
        if not height(node, pile) and not (board.ordered and game.kind[pile] == TABLEAU):
            cards *= not empty_groups >> game.group[pile] & 1
            empty_groups |= 1 << game.group[pile]
        board.targets[targets] = pile
        targets += cards != 0
        anywhere |= cards
    for source in range(game.piles):
        if game.kind[source] == STOCK or (game.kind[source] == FOUNDATION and not game.gives_back):
            continue
        top = board.top[source]
        for lifted in range(1, summaries[top].run + 1):
            lead = wide(summaries[top + 1 - lifted].top)
            if not holds(anywhere, lead):
                continue
            for index in range(targets):
                target = board.targets[index]
                move = move_of(source, target, lifted)
                if holds(board.wanted[target], lead) and has_room(
                    node, move, board.cells, board.spaces, game
                ):
                    if game.kind[target] == FOUNDATION and not game.safe_after[lead] & ~board.ready:
                        children[0].move = move
                        return 1
                    children[count].move = move
                    count += 1
    children[count].move = next_deal(node, game)
    return count + int(children[count].move != NO_MOVE)


@inlined
def _key_after(move: int, board: Record, summaries: Array, game: Record) -> int:
    source, target, count = parts(move)
    top = board.top[source]
    if summaries[top].top == UNSEEN:
        return wide(~board.key)
    left = summaries[top - count]
    turned = left.key - FACE_DOWN * (left.top >= FACE_DOWN)
    key = board.key + mix(turned, board.factor[source]) - board.keys[source]
    if not is_deal(move, game):
        laid = (summaries[board.top[target]].key - left.key) * _POWERS[count] + summaries[top].key
        return wide(key + mix(laid, board.factor[target]) - board.keys[target])
    piles = count if game.deal_stride else 1
    for pile in range(target, target + piles):
        laid = summaries[board.top[pile]].key
        for dealt in range(pile - target, pile - target + count - piles + 1):
            laid = laid * _BASE + summaries[top - dealt].top + 1
        key += mix(laid, board.factor[pile]) - board.keys[pile]
    return wide(key)


@inlined
def judge(child: Record, board: Record, summaries: Array, game: Record, style: Record) -> None:
    """Work out the rest of what a child's move leads to. Unseen cards are not dealt."""
    source, target, count = parts(child.move)
    top, spare, dealing = board.top[source], summaries[SPARE], is_deal(child.move, game)
    shape, cost, cells, spaces = board.shape, board.cost, board.cells, board.spaces
    if summaries[top].top == UNSEEN:
        child.shape, child.cost, child.spaces = ~shape, cost, spaces
        child.room = cost_of_room(cells, spaces, style)
        return

    left = summaries[top - count]
    if left.top >= FACE_DOWN:
        summaries[SPARE] = summaries[top - count - 1]
        _lay(spare, wide(left.top) - FACE_DOWN, source, board.salt, game, style)
        left = spare
    shape += wide(left.shape) - summaries[top].shape
    cost += left.cost - summaries[top].cost
    cells += left.top == GROUND and game.kind[source] == CELL
    spaces += left.top == GROUND and game.kind[source] == TABLEAU

    piles = count if dealing and game.deal_stride else 1
    for pile in range(target, target + piles):
        before = summaries[board.top[pile]]
        summaries[SPARE] = before
        for laid in range(pile - target, pile - target + count - piles + 1):
            code = wide(summaries[top - laid if dealing else top - count + 1 + laid].top)
            _lay(spare, code, pile, board.salt, game, style)
        shape += wide(spare.shape) - before.shape
        cost += spare.cost - before.cost
        cells -= before.top == GROUND and game.kind[pile] == CELL
        spaces -= before.top == GROUND and game.kind[pile] == TABLEAU
    child.shape, child.cost, child.spaces = shape, cost, spaces
    child.room = cost_of_room(cells, spaces, style)


@inlined
def branch(
    board: Record, summaries: Array, children: Array, node: Record, game: Record, style: Record
) -> int:
    """Write the moves and keys of a node's children, and return how many there are."""
    _set_out(board, summaries, node, game, style)
    count = _list_moves(board, summaries, children, node, game)
    for index in range(count):
        children[index].key = _key_after(children[index].move, board, summaries, game)
    return count
