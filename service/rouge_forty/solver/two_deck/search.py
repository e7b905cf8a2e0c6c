"""Winning with every card known: ever wider beams, each going from one deal to the next."""

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel
from rouge_forty.solver.compiled.shorten import remove_detours, run_shortener
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.two_deck.beam import MAX_LINE, NOT_WON, Beam, new_beam, spread, start, trace
from rouge_forty.solver.two_deck.moves import DEAL, PLACES, cards_moved, deal, play
from rouge_forty.solver.two_deck.node import position_key
from rouge_forty.solver.two_deck.shortlist import clear, cost_at, node_at, offer, size

_WIDTHS = (4, 16, 48, 128, 384, 1024, 3072, 8192)
_PATIENCE = 6


def find_win(
    nodes: Array, stock: Array, budget: int, retreat: bool = True
) -> tuple[list[int], bool]:
    """Return a win from `nodes[0]` or no moves, and whether the search left nothing out."""
    line = np.empty(MAX_LINE, np.int64)
    for width in _WIDTHS:
        stop_if_asked()
        beam = new_beam(width, width, _PATIENCE, budget, None)
        beam.state["forward"] = not retreat
        length = search(beam, nodes, stock, line)
        if length != NOT_WON:
            win = line[:length]
            # Shortening could bring a retreat to the front.
            return shorten(nodes, stock, win) if retreat else win.tolist(), False
        if not beam.state["incomplete"][0]:
            return [], True
        if (budget := int(beam.state["budget"][0])) <= 0:
            break
    return [], False


def shorten(nodes: Array, stock: Array, line: Array) -> list[int]:
    return run_shortener(_shorten, nodes, stock, line)


@kernel
def search(beam: Beam, nodes: Array, stock: Array, line: Array) -> int:
    """Run one beam to the end of the game. Returns the length of the win in `line`, or NOT_WON."""
    start(beam, nodes[0])
    while size(beam.layer):
        win = spread(beam, stock)
        if win != NOT_WON:
            return trace(beam, win, line)
        if beam.state[0].budget <= 0:
            beam.state[0].incomplete = True
            break
        clear(beam.layer)
        for index in range(size(beam.exits)):
            node, cost = node_at(beam.exits, index), cost_at(beam.exits, index)
            offer(beam.layer, node, cost)
    return NOT_WON


@kernel
def _shorten(nodes: Array, stock: Array, line: Array, spare: Array) -> int:
    return remove_detours(nodes, line, spare, stock, _try_move, _join, _exact_key)


@inlined
def _try_move(node: Record, move: int, stock: Array) -> bool:
    if move == DEAL:
        deal(node, stock)
    elif cards_moved(node, move // PLACES, move % PLACES):
        play(node, move)
    else:
        return False
    return True


@inlined
def _join(first: int, later: int) -> int:
    """Make one move from where the first began to where the later one ends."""
    return later if first == DEAL or later == DEAL else first - first % PLACES + later % PLACES


@inlined
def _exact_key(node: Record, stock: Array) -> int:
    return position_key(node, False)
