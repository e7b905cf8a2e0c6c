"""Winning with every card known: ever wider beams, each going from one deal to the next."""

from collections.abc import Callable

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel
from rouge_forty.solver.compiled.shorten import remove_detours, run_shortener
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.two_deck.beam import NOT_WON, Beam, explore, line_to, new_beam
from rouge_forty.solver.two_deck.moves import DEAL, PLACES, cards_moved, deal, play
from rouge_forty.solver.two_deck.node import position_key
from rouge_forty.solver.two_deck.shortlist import Shortlist, contents
from rouge_forty.solver.two_deck.variety import VARIED_BEAMS, VariedBeam

# A deal that these beams have won may be stored as winnable. So they must stay as they are, in this
# order, and keep 12,000,000 positions of the default budget.
_NARROW_WIDTHS = (4, 16, 48, 128, 384, 1024)
_WIDE_WIDTHS = (3072, 8192)
_PATIENCE = 6


def find_win(
    nodes: Array, stock: Array, budget: int, retreat: bool = True
) -> tuple[list[int], bool]:
    """Return a win from `nodes[0]` or no moves, and whether the search left nothing out."""
    choose: Callable[[Shortlist], Array]
    for style in (*_NARROW_WIDTHS, *(VARIED_BEAMS if len(stock) else ()), *_WIDE_WIDTHS):
        if isinstance(style, VariedBeam):
            allowance, choose = min(budget, style.budget), style.choose
            beam = new_beam(style.width, style.exits, style.patience, allowance, None)
            beam.state["incomplete"] = True
        else:
            allowance, choose = budget, contents
            beam = new_beam(style, style, _PATIENCE, allowance, None)
        beam.state["forward"] = not retreat
        if (win := _search(beam, nodes, stock, choose)) != NOT_WON:
            line = line_to(beam, win)
            # Shortening could bring a retreat to the front.
            if retreat:
                line = run_shortener(_shorten, nodes, stock, np.array(line, np.int64))
            return line, False
        if not beam.state["incomplete"][0]:
            return [], True
        if (budget := budget - allowance + int(beam.state["budget"][0])) <= 0:
            break
    return [], False


def _search(beam: Beam, nodes: Array, stock: Array, choose: Callable[[Shortlist], Array]) -> int:
    """Run one beam to the end of the game. Returns the place of a win in its trail, or NOT_WON."""
    while len(nodes):
        stop_if_asked()
        if (win := explore(beam, nodes, stock)) != NOT_WON:
            return win
        if beam.state["budget"][0] <= 0:
            beam.state["incomplete"] = True
            break
        nodes = choose(beam.exits)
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
