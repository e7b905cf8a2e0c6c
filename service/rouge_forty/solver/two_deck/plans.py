"""Choosing the moves before the next reveal, with the unseen cards blank."""

import numpy as np

from rouge_forty.solver.compiled.jit import Array, kernel
from rouge_forty.solver.two_deck.beam import MAX_LINE, Beam, new_beam, record, spread, start, trace
from rouge_forty.solver.two_deck.moves import DEAL, kind_of, play
from rouge_forty.solver.two_deck.network import load_weights
from rouge_forty.solver.two_deck.node import position_key
from rouge_forty.solver.two_deck.search import find_win
from rouge_forty.solver.two_deck.shortlist import node_at, size

_WIDTH = 320
_PATIENCE = 12
_BUDGET = 300_000


def plan(nodes: Array, retreat: bool, unseen: Array) -> list[int]:
    """Find the best line to a reveal or the win. `unseen` is a count for each face."""
    no_stock = np.empty(0, np.int8)
    if not unseen.any():
        return find_win(nodes, no_stock, _BUDGET, retreat)[0]
    beam = new_beam(_WIDTH, 1, _PATIENCE, _BUDGET, load_weights())
    beam.notes["unseen"], beam.state["forward"] = unseen, not retreat
    line = np.empty(MAX_LINE, np.int64)
    moves: list[int] = line[: _best_line(beam, nodes, no_stock, line)].tolist()
    return moves


@kernel
def step(nodes: Array, move: int) -> tuple[int, int]:
    """Make a move, unless it is the deal. Returns its kind, and the key after it."""
    node = nodes[0]
    kind = kind_of(node, move)
    if move != DEAL:
        play(node, move)
    return kind, position_key(node, False)


@kernel
def _best_line(beam: Beam, nodes: Array, no_stock: Array, line: Array) -> int:
    start(beam, nodes[0])
    spread(beam, no_stock)
    return trace(beam, record(beam, node_at(beam.exits, 0)), line) if size(beam.exits) else 0
