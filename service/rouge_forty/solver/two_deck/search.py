"""Winning with every card known: ever wider beams, each going from one deal to the next."""

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, kernel, part
from rouge_forty.solver.compiled.shorten import remove_detours, run_tidying
from rouge_forty.solver.two_deck.beam import MAX_LINE, NOT_WON, Beam, new_beam, spread, start, trace
from rouge_forty.solver.two_deck.moves import DEAL, PLACES, cards_moved, deal, play
from rouge_forty.solver.two_deck.node import position_key
from rouge_forty.solver.two_deck.shortlist import board_at, clear, cost_at, offer, size

_WIDTHS = (4, 16, 48, 128, 384, 1024, 3072, 8192)
_PATIENCE = 6


def find_win(
    boards: Array, stock: Array, budget: int, retreat: bool = True
) -> tuple[list[int], bool]:
    """A winning line from `boards[0]` or no moves, and whether the search left nothing out."""
    line = np.empty(MAX_LINE, np.int64)
    for width in _WIDTHS:
        beam = new_beam(width, width, _PATIENCE, budget, None)
        beam.state["forward"] = not retreat
        length = search(beam, boards, stock, line)
        if length != NOT_WON:
            # Tidying could bring a retreat to the front.
            return tidy(boards, stock, line[:length]) if retreat else line[:length].tolist(), False
        if not beam.state["incomplete"][0]:
            return [], True
        if (budget := int(beam.state["budget"][0])) <= 0:
            break
    return [], False


def tidy(boards: Array, stock: Array, line: Array) -> list[int]:
    return run_tidying(_tidy, boards, stock, line)


@kernel
def search(beam: Beam, boards: Array, stock: Array, line: Array) -> int:
    """Run one beam to the end of the game. Returns the length of the win in `line`, or NOT_WON."""
    start(beam, boards[0])
    while size(beam.layer):
        win = spread(beam, stock)
        if win != NOT_WON:
            return trace(beam, win, line)
        if beam.state[0].budget <= 0:
            beam.state[0].incomplete = True
            break
        clear(beam.layer)
        for index in range(size(beam.exits)):
            board, cost = board_at(beam.exits, index), cost_at(beam.exits, index)
            offer(beam.layer, board, cost)
    return NOT_WON


@kernel
def _tidy(boards: Array, stock: Array, line: Array, spare: Array) -> int:
    return remove_detours(boards, line, spare, stock, _try_move, _join, _exact_key)


@part
def _try_move(board: Record, move: int, stock: Array) -> bool:
    if move == DEAL:
        deal(board, stock)
    elif cards_moved(board, move // PLACES, move % PLACES):
        play(board, move)
    else:
        return False
    return True


@part
def _join(first: int, later: int) -> int:
    """From where the first move began to where the later one ends."""
    return later if first == DEAL or later == DEAL else first - first % PLACES + later % PLACES


@part
def _exact_key(board: Record, stock: Array) -> int:
    return position_key(board, False)
