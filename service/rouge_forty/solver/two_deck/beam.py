"""The beam search between one reveal and the next, on which solutions and hints both rest."""

from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, prefetch, wide
from rouge_forty.solver.compiled.loop_guard import RETREAT
from rouge_forty.solver.compiled.memory import zeros
from rouge_forty.solver.two_deck.features import NOTES
from rouge_forty.solver.two_deck.moves import (
    DEAL,
    MAX_MOVES,
    deal,
    kind_of,
    list_moves,
    shift,
    update_costs,
)
from rouge_forty.solver.two_deck.network import UNITS, log_odds
from rouge_forty.solver.two_deck.node import NO_PILE, NODE, is_won, position_key
from rouge_forty.solver.two_deck.shortlist import (
    Shortlist,
    clear,
    cost_at,
    expect,
    new_shortlist,
    node_at,
    offer,
    size,
)
from rouge_forty.solver.two_deck.untidiness import untidiness

# The parent of a node from which a search starts.
ROOT = -1
NOT_WON = -1
# The network's log-odds become whole costs at this scale.
COST_PER_LOG_ODDS = 4096
_MAX_DEPTH = 120
_TRAIL_PER_WIDTH = 8 * _MAX_DEPTH

STATE = np.dtype(
    [
        # Whether the network judges the exits. Untidiness always steers the beam towards them.
        ("learned", np.bool_),
        # How many layers in a row may bring no improvement, once the beam has lost a position.
        ("patience", np.int64),
        ("budget", np.int64),
        # The network misjudges exits by up to this much, at random.
        ("noise", np.int64),
        # Whether a line may not begin with a retreat.
        ("forward", np.bool_),
        # Whether any position was passed over, so that finding no win proves nothing.
        ("incomplete", np.bool_),
        ("trail_length", np.int64),
        # Mixed into keys, so that changing it empties the table of positions seen.
        ("epoch", np.int64),
    ],
    align=True,
)


class Beam(NamedTuple):
    """All the memory of one search."""

    state: Array
    layer: Shortlist
    next_layer: Shortlist
    # The best positions from which to go on: after a deal, or for a hint just before a reveal.
    exits: Shortlist
    # For each position expanded, its parent's place here and the move from there.
    trail: Array
    seen: Array
    # The children of one position, and their keys.
    scratch: Array
    keys: Array
    moves: Array
    notes: Array
    weights: Array
    units: Array


def new_beam(width: int, exits: int, patience: int, budget: int, weights: Array | None) -> Beam:
    """Make a beam that judges exits by the network with these weights, or else by untidiness."""
    state = np.zeros(1, STATE)
    state["learned"], state["patience"], state["budget"] = weights is not None, patience, budget
    return Beam(
        state,
        new_shortlist(width),
        new_shortlist(width),
        new_shortlist(exits),
        trail=zeros((width + exits) * _TRAIL_PER_WIDTH, np.int32),
        seen=zeros(1 << min(width.bit_length() + 10, 21), np.int64),
        scratch=np.empty(MAX_MOVES, NODE),
        keys=np.empty(MAX_MOVES, np.int64),
        moves=np.empty(MAX_MOVES, np.int64),
        notes=np.zeros(1, NOTES),
        weights=np.empty((0, UNITS), np.float32) if weights is None else weights,
        units=np.empty(UNITS, np.float32),
    )


@kernel
def explore(beam: Beam, nodes: Array, stock: Array) -> int:
    """Search on from a root, or from exits of this beam, as `spread` does."""
    clear(beam.layer)
    for index in range(len(nodes)):
        offer(beam.layer, nodes[index], untidiness(nodes[index]))
    return spread(beam, stock)


def line_to(beam: Beam, place: int) -> list[int]:
    """Return the moves that led to a place in the trail."""
    line = []
    while (entry := int(beam.trail[place])) >> 8 != ROOT:
        line.append(entry & 0xFF)
        place = entry >> 8
    return line[::-1]


@inlined
def start(beam: Beam, node: Record) -> None:
    """Begin a new search from this node alone."""
    beam.state[0].trail_length = 0
    node.parent = ROOT
    clear(beam.layer)
    offer(beam.layer, node, untidiness(node))


@inlined
def spread(beam: Beam, stock: Array) -> int:
    """Search on from `beam.layer` until the next deal or unseen card, and fill `beam.exits`.

    `stock` is empty if its cards are unknown. Returns the place of a win in the trail, or NOT_WON.
    """
    state, layer, next_layer = beam.state[0], beam.layer, beam.next_layer
    state.epoch += 1
    clear(beam.exits)
    for index in range(size(layer)):
        _is_new(beam, _key(beam, node_at(layer, index)))

    best, improved_at, narrowed = 1 << 32, 0, False
    for depth in range(_MAX_DEPTH):
        clear(next_layer)
        for index in range(size(layer)):
            node, cost = node_at(layer, index), cost_at(layer, index)
            expect(layer, index + 1)
            here = _record(beam, node)
            if is_won(node):
                return here
            if cost < best:
                best, improved_at = cost, depth
            if node.stock:
                _exit_by_deal(beam, node, here, depth, stock)
            for choice in range(_make_children(beam, node, here)):
                if not _is_new(beam, beam.keys[choice]):
                    continue
                child = beam.scratch[choice]
                update_costs(child, wide(child.move))
                if child.turning != NO_PILE:
                    offer(beam.exits, child, _judge(beam, child) + depth)
                elif offer(next_layer, child, untidiness(child)):
                    state.incomplete = narrowed = True
        layer, next_layer = next_layer, layer
        if not size(layer):
            return NOT_WON
        if state.budget <= 0 or (narrowed and depth - improved_at >= state.patience):
            break
    state.incomplete = True
    return NOT_WON


@inlined
def _record(beam: Beam, node: Record) -> int:
    """Add a node to the trail, and return its place there."""
    state = beam.state[0]
    beam.trail[state.trail_length] = node.parent << 8 | node.move
    state.trail_length += 1
    return int(state.trail_length - 1)


@inlined
def _make_children(beam: Beam, node: Record, here: int) -> int:
    """Fill `beam.scratch` and `beam.keys` with where each move leads. Returns how many."""
    state, count = beam.state[0], 0
    for choice in range(list_moves(node, beam.moves)):
        move = beam.moves[choice]
        if not (state.forward and not here and kind_of(node, move) == RETREAT):
            beam.scratch[count] = node
            child = beam.scratch[count]
            child.parent, child.move = here, move
            shift(child, move)
            beam.keys[count] = _key(beam, child)
            prefetch(beam.seen, _slot(beam, beam.keys[count]))
            count += 1
    state.budget -= count
    return count


@inlined
def _exit_by_deal(beam: Beam, node: Record, here: int, depth: int, stock: Array) -> None:
    beam.scratch[0] = node
    dealt = beam.scratch[0]
    dealt.parent, dealt.move = here, DEAL
    if len(stock):
        deal(dealt, stock)
        beam.state[0].budget -= 2
    if offer(beam.exits, dealt, _judge(beam, dealt) + (0 if len(stock) else depth)):
        beam.state[0].incomplete = True


@inlined
def _judge(beam: Beam, node: Record) -> int:
    state = beam.state[0]
    if not state.learned:
        return untidiness(node)
    cost = int(-COST_PER_LOG_ODDS * log_odds(node, beam.notes[0], beam.weights, beam.units))
    return cost + _key(beam, node) % state.noise if state.noise else cost


@inlined
def _key(beam: Beam, node: Record) -> int:
    return mix(position_key(node, True), beam.state[0].epoch)


@inlined
def _slot(beam: Beam, key: int) -> int:
    return key & len(beam.seen) - 2


@inlined
def _is_new(beam: Beam, key: int) -> bool:
    """Note a position, and say if it was new. Forgetting one only means searching it again."""
    slot = _slot(beam, key)
    if key == beam.seen[slot] or key == beam.seen[slot + 1]:
        return False
    beam.seen[slot + 1], beam.seen[slot] = beam.seen[slot], key
    return True
