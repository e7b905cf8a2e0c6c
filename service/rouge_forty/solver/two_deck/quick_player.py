"""A quick, fallible player, who sees no hidden card, looks a little ahead and misjudges."""

from collections.abc import Iterator

import numpy as np

from rouge_forty.solver.compiled.jit import Array, kernel
from rouge_forty.solver.two_deck.beam import (
    COST_PER_LOG_ODDS,
    NOT_WON,
    Beam,
    new_beam,
    spread,
    start,
)
from rouge_forty.solver.two_deck.lookahead import reveal
from rouge_forty.solver.two_deck.network import load_weights
from rouge_forty.solver.two_deck.node import NO_PILE, PILES
from rouge_forty.solver.two_deck.shortlist import node_at, size

_WIDTH = 4
_PATIENCE = 6
_NOISE = COST_PER_LOG_ODDS // 2


def games(nodes: Array, unseen: Array, face_down: Array, stock: Array) -> Iterator[bool]:
    """Yield whether each try wins. `face_down` and `stock` hold the faces, bottom first."""
    beam = new_beam(_WIDTH, 1, _PATIENCE, 1 << 62, load_weights())
    beam.state["noise"] = _NOISE
    in_dealing_order = np.ascontiguousarray(stock[::-1])
    while True:
        beam.notes["unseen"] = unseen
        yield _play(beam, nodes.copy(), face_down, in_dealing_order)


@kernel
def _play(beam: Beam, nodes: Array, face_down: Array, stock: Array) -> bool:
    node, unseen = nodes[0], beam.notes[0].unseen
    while True:
        start(beam, node)
        if spread(beam, stock[:0]) != NOT_WON:
            return True
        if not size(beam.exits):
            return False
        nodes[0] = node_at(beam.exits, 0)
        if node.turning != NO_PILE:
            hidden = node.hidden[node.turning]
            reveal(node, unseen, face_down[node.turning][hidden - 1 : hidden])
        else:
            dealt = len(stock) - node.stock
            reveal(node, unseen, stock[dealt : dealt + PILES])
