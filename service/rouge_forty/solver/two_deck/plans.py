"""Choosing the moves before the next reveal, with the unseen cards blank."""

import numpy as np

from rouge_forty.solver.answers import DEFAULT_BUDGET
from rouge_forty.solver.compiled.jit import Array, kernel
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.two_deck.beam import NOT_WON, Beam, explore, line_to, new_beam
from rouge_forty.solver.two_deck.lookahead import chance_of, choose_exit
from rouge_forty.solver.two_deck.moves import DEAL, kind_of, play
from rouge_forty.solver.two_deck.network import load_weights
from rouge_forty.solver.two_deck.node import position_key
from rouge_forty.solver.two_deck.search import find_win
from rouge_forty.solver.two_deck.shortlist import in_order

# The width and budget of each beam. A wider one runs only where the last found nothing, and
# proved nothing.
_BEAMS = ((320, 300_000), (1024, 1_000_000), (8192, 3_000_000))
_EXITS = 64
_PATIENCE = 12
_PROOF_WIDTHS = (64, 1024, 8192)
_PROOF_BUDGET = 2_000_000
_NO_STOCK = np.empty(0, np.int8)


def plan(nodes: Array, retreat: bool, unseen: Array, judged: dict[bytes, float]) -> list[int]:
    """Find the best line to a reveal or the win. `unseen` is a count for each face."""
    if not unseen.any():
        return find_win(nodes, _NO_STOCK, DEFAULT_BUDGET, retreat)[0]
    beam = _find_exits(nodes, retreat, unseen, _EXITS)
    exits, costs = in_order(beam.exits)
    if not len(exits):
        return []
    chosen = exits[choose_exit(exits, costs, unseen, judged)]
    return [*line_to(beam, int(chosen["parent"])), int(chosen["move"])]


def nearest(nodes: Array, retreat: bool, width: int) -> list[int]:
    """Find the shortest line to a reveal or the win that one beam sees, with the stock empty."""
    stop_if_asked()
    beam = new_beam(width, _EXITS, _PATIENCE, _PROOF_BUDGET, None)
    beam.state["forward"] = not retreat
    if (win := explore(beam, nodes, _NO_STOCK)) != NOT_WON:
        return line_to(beam, win)
    exits = in_order(beam.exits)[0]
    lines = ([*line_to(beam, int(each["parent"])), int(each["move"])] for each in exits)
    return min(lines, key=len, default=[])


def best_chance(nodes: Array, unseen: Array) -> float:
    """Return the network's rating of the best reveal in reach, or 0 if there is none."""
    costs = in_order(_find_exits(nodes, True, unseen, 1).exits)[1]
    return chance_of(int(costs[0])) if len(costs) else 0.0


def is_closed(nodes: Array) -> bool:
    """Say whether every position in reach was searched, and none reveals a card or wins."""
    for width in _PROOF_WIDTHS:
        # With no patience, a beam gives up as soon as it is too narrow to prove anything.
        beam = new_beam(width, 1, 0, _PROOF_BUDGET, None)
        if explore(beam, nodes, _NO_STOCK) != NOT_WON or len(in_order(beam.exits)[0]):
            return False
        if not beam.state["incomplete"][0]:
            return True
    return False


def _find_exits(nodes: Array, retreat: bool, unseen: Array, count: int) -> Beam:
    for width, budget in _BEAMS:
        stop_if_asked()
        beam = new_beam(width, count, _PATIENCE, budget, load_weights())
        beam.notes["unseen"], beam.state["forward"] = unseen, not retreat
        explore(beam, nodes, _NO_STOCK)
        if len(in_order(beam.exits)[0]) or not beam.state["incomplete"][0]:
            break
    return beam


@kernel
def step(nodes: Array, move: int) -> tuple[int, int]:
    """Make a move, unless it is the deal. Returns its kind, and the key after it."""
    node = nodes[0]
    kind = kind_of(node, move)
    if move != DEAL:
        play(node, move)
    return kind, position_key(node, False)
