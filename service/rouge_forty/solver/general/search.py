"""The search on which solutions, hints and dead ends all rest.

It is best-first, with many queues that take turns, because positions with different numbers of
deals left cannot be compared. Each such stage has a queue for each of its first few moves, which
makes it a beam that drops nothing, and one for the rest. Where a deal needs every pile filled, one
more holds the positions that are being filled, which would otherwise look too bad to be tried.

A move that would show an unseen card is an exit: the search keeps the best few, and stops there.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, prefetch, wide
from rouge_forty.solver.compiled.memory import zeros
from rouge_forty.solver.general.board import branch, cost_of_room, judge, new_board
from rouge_forty.solver.general.deadlocks import is_deadlocked
from rouge_forty.solver.general.limits import MOST_CARDS
from rouge_forty.solver.general.moves import MOST_MOVES, is_deal, is_progress, parts, play, reveals
from rouge_forty.solver.general.node import (
    FACE_DOWN,
    FOUNDATION,
    NO_PILE,
    NODE,
    UNSEEN,
    card_at,
    face,
    height,
)
from rouge_forty.solver.general.queues import ENTRY, meld, without_best

WON, EXHAUSTED, GAVE_UP, _GOES_ON = range(4)

# A search's room is counted in queued positions, and one that is expanded takes this many more.
_EXPANDED = 11
# A check for a deadlock takes as long as this many positions.
_POSITIONS_A_CHECK = 30
_MOST_TALLIES = 1 << 16
_MOST_LAYERS = 62
_NEVER = 1 << 30

STATE = np.dtype(
    [
        # How many more positions may be looked at.
        ("budget", np.int64),
        # How many exits are kept, and how many entries are used.
        ("exits", np.int64),
        ("queued", np.int64),
        # The size of the table of keys less one, and the number of layers in each stage.
        ("mask", np.int64),
        ("layers", np.int64),
        # The least cost of any position that was expanded.
        ("lowest", np.int64),
    ]
)
_STEP = np.dtype([(name, np.int32) for name in ("parent", "move", "depth")])
_EXIT = np.dtype([(name, np.int64) for name in ("parent", "move", "shape", "score")])


class Search(NamedTuple):
    """All the memory of one search."""

    game: Array
    style: Array
    state: Array
    board: Array
    summaries: Array
    children: Array
    # The positions that were expanded, from the root on, and how each was reached.
    nodes: Array
    trail: Array
    queues: Array
    entries: Array
    seen: Array
    # How often each shape and each outline was expanded.
    tallies: Array
    # Best first. After a win, the first is the winning move.
    exits: Array


def new_search(game: Array, style: Array, nodes: Array, room: int, exits: int = 1) -> Search:
    """Make a search from `nodes[0]`, with no limit to its budget."""
    state = np.zeros(1, STATE)
    state["budget"] = 1 << 62
    table = _table_size.py_func(room)  # type: ignore[attr-defined]
    search = Search(
        game,
        style,
        state,
        *new_board(),
        nodes=zeros(room // _EXPANDED + 2, NODE),
        trail=zeros(room // _EXPANDED + 2, _STEP),
        queues=np.empty((MOST_CARDS + 1) * (_MOST_LAYERS + 2), np.int32),
        entries=zeros(table + MOST_MOVES, ENTRY),
        seen=zeros(table, np.int64),
        tallies=zeros(_MOST_TALLIES, np.int32),
        exits=np.empty(exits, _EXIT),
    )
    search.nodes[0] = nodes[0]
    return search


def line_to(search: Search, exit: int) -> list[int]:
    """Return the moves from the root through one of the exits."""
    parent, move = search.exits[exit].item()[:2]
    line = [move]
    while parent:
        parent, move, _ = search.trail[parent].item()
        line.append(move)
    return line[::-1]


@kernel
def is_last_resort(search: Search) -> bool:
    """Say whether a search found no exit, or none better than to deal on top of every pile."""
    game = search.game[0]
    return not search.state[0].exits or bool(
        game.deal_stride and is_deal(search.exits[0].move, game)
    )


@inlined
def _table_size(room: int) -> int:
    size = 256
    while 10 * size < 7 * room:
        size *= 2
    return size


@inlined
def _is_new(seen: Array, mask: int, key: int) -> bool:
    """Add a key to the table, and say whether it was missing."""
    place, key = key >> 8 & mask, key or 1
    while seen[place] and seen[place] != key:
        place = place + 1 & mask
    is_new = not seen[place]
    seen[place] = key
    return is_new


@inlined
def _tally(tallies: Array, mask: int, key: int, weight: int) -> int:
    """Count one more visit, and return what so many cost."""
    place = mix(key, 0) & mask & _MOST_TALLIES - 1
    tallies[place] += 1
    return int(weight * sqrt(tallies[place] - 1)) >> 2


@inlined
def _offer(exits: Array, state: Record, parent: int, child: Record, score: int) -> None:
    """Keep an exit if it is among the best, and the best of its shape."""
    place = 0
    while place < state.exits and exits[place].shape != child.shape + child.move % 32:
        place += 1
    place = min(place, len(exits) - 1)
    if place < state.exits and exits[place].score <= score:
        return
    state.exits = max(state.exits, place + 1)
    while place and exits[place - 1].score > score:
        exits[place] = exits[place - 1]
        place -= 1
    kept = exits[place]
    kept.parent, kept.move, kept.score = parent, child.move, score
    kept.shape = child.shape + child.move % 32


@inlined
def _last_stage(node: Record, game: Record) -> int:
    """Count the deals of known cards that are to come."""
    if game.stock == NO_PILE or game.redeal or card_at(node, game.stock, 0) == UNSEEN:
        return 0
    return wide(-(-height(node, game.stock) // game.deal_count))


@inlined
def _is_all_known(node: Record, game: Record) -> bool:
    unseen = 0
    for place in range(game.cards):
        unseen += face(wide(node.cards[place])) == UNSEEN
    return not unseen


@inlined
def _stock_size(node: Record, game: Record) -> int:
    return 0 if game.stock == NO_PILE else height(node, game.stock)


@inlined
def _enqueue(search: Search, queue: int, parent: int, move: int, score: int) -> None:
    state = search.state[0]
    state.queued += 1
    entry = search.entries[state.queued]
    entry.parent, entry.move, entry.score, entry.below = parent, move, score, 0
    search.queues[queue] = meld(search.entries, wide(search.queues[queue]), state.queued)


@inlined
def _expand(search: Search, index: int, queue: int) -> int:
    """Queue the new children of a node that came from this queue. Returns an outcome."""
    game, style, state, board = search.game[0], search.style[0], search.state[0], search.board[0]
    node, depth, mask = search.nodes[index], wide(search.trail[index].depth) + 1, state.mask
    children, seen = search.children, search.seen
    count = branch(board, search.summaries, children, node, game, style)
    state.lowest = min(state.lowest, board.cost + cost_of_room(board.cells, board.spaces, style))
    state.budget -= count
    if 8 * (state.queued + count) > 7 * mask:
        return GAVE_UP
    for each in range(count):
        prefetch(seen, children[each].key >> 8 & mask)
    if not index:
        _is_new(seen, mask, board.key)

    first = queue - queue % (state.layers + 2)
    filling, next_stage = first + state.layers + 1, first + state.layers + 2
    must_fill = game.needs_filled_piles and _stock_size(node, game) > 0
    stale = _tally(search.tallies, mask, board.shape, wide(style.staleness))
    stagnant = _tally(search.tallies, mask, board.outline, wide(style.stagnation))
    for each in range(count):
        child = children[each]
        if not _is_new(seen, mask, child.key):
            continue
        judge(child, board, search.summaries, game, style)
        source, target, moved = parts(child.move)
        score, dealing = child.cost + child.room + depth * style.step, is_deal(child.move, game)
        goes_home = game.kind[target] == FOUNDATION
        if goes_home and game.kind[source] != FOUNDATION and board.home + moved == game.cards:
            state.exits = 0
            _offer(search.exits, state, index, child, score)
            return WON
        if reveals(node, child.move, game):
            state.queued += 1
            score += style.deal if dealing else depth * style.haste
            _offer(search.exits, state, index, child, score)
        elif dealing and not game.redeal:
            _enqueue(search, next_stage, index, child.move, score)
        else:
            score += stale * (child.shape == board.shape)
            score += stagnant * (not goes_home and card_at(node, source, moved) < FACE_DOWN)
            _enqueue(search, min(queue + 1, filling - 1), index, child.move, score)
            if must_fill and child.spaces < board.spaces:
                _enqueue(search, filling, index, child.move, score - child.room)
    return _GOES_ON


@kernel
def explore(search: Search, room: int) -> int:
    """Search from `nodes[0]` until a win, or until positions, room or budget run out."""
    game, style, state = search.game[0], search.style[0], search.state[0]
    nodes, trail, queues = search.nodes, search.trail, search.queues
    mask, layers = _table_size(room) - 1, min(wide(style.layers), _MOST_LAYERS)
    stages = _last_stage(nodes[0], game) + 1
    count = stages * (layers + 2)
    for place in range(mask + 1):
        search.seen[place] = 0
    for place in range(min(mask + 1, _MOST_TALLIES)):
        search.tallies[place] = 0
    for place in range(count):
        queues[place] = 0
    for pile in range(game.piles):
        search.board[0].kept[pile] = 0
    state.mask, state.layers, state.queued, state.exits, state.lowest = mask, layers, 0, 0, _NEVER
    trail[0].depth = 0
    checks_deadlocks = may_deadlock = game.can_deadlock and _is_all_known(nodes[0], game)

    last_turn = room // style.passes * style.ending // 100
    turns = stages * (layers + style.rest + game.needs_filled_piles)
    turn = (room // style.passes - last_turn) // turns
    index, queue, turn_ends = wide(0), wide(0), turn
    while True:
        node = nodes[index]
        is_checked = may_deadlock and not _stock_size(node, game)
        state.budget -= _POSITIONS_A_CHECK * is_checked
        if not (is_checked and is_deadlocked(node, game)):
            outcome = _expand(search, index, queue)
            if outcome != _GOES_ON:
                return outcome
        used = state.queued + (index + 1) * _EXPANDED
        if used >= turn_ends or not queues[queue]:
            for _ in range(count):
                queue = (queue + 1) % count
                if queues[queue]:
                    break
            is_rest = queue % (layers + 2) == layers
            turn_ends = used + turn * (style.rest if is_rest else 1)
            turn_ends += last_turn * (queue == count - 2)
        if not queues[queue]:
            return EXHAUSTED
        if used >= room or state.budget <= 0:
            return GAVE_UP
        best = wide(queues[queue])
        parent, move = search.entries[best].parent, search.entries[best].move
        prefetch(nodes, wide(parent))
        queues[queue] = without_best(search.entries, best)
        index += 1
        nodes[index], step = nodes[parent], trail[index]
        step.parent, step.move, step.depth = parent, move, trail[parent].depth + 1
        # A move that can be taken back loses nothing.
        may_deadlock = checks_deadlocks and is_progress(nodes[index], wide(move), game)
        play(nodes[index], wide(move), game)
