"""Keeping the few cheapest of many boards."""

from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, part
from rouge_forty.solver.two_deck.node import BOARD

_SLOT_BITS = 24


class Shortlist(NamedTuple):
    boards: Array
    # The number of boards held, then a heap of their costs and slots with the dearest first.
    heap: Array


def new_shortlist(capacity: int) -> Shortlist:
    return Shortlist(np.empty(capacity, BOARD), np.zeros(capacity + 1, np.int64))


@part
def size(shortlist: Shortlist) -> int:
    return int(shortlist.heap[0])


@part
def clear(shortlist: Shortlist) -> None:
    shortlist.heap[0] = 0


@part
def board_at(shortlist: Shortlist, index: int) -> Record:
    """One of the boards, which are in no useful order."""
    return shortlist.boards[shortlist.heap[index + 1] & (1 << _SLOT_BITS) - 1]


@part
def cost_at(shortlist: Shortlist, index: int) -> int:
    return int(shortlist.heap[index + 1] >> _SLOT_BITS)


@part
def offer(shortlist: Shortlist, board: Record, cost: int) -> bool:
    """Keep a copy of the board if it is among the cheapest. Returns whether one was lost."""
    heap, held = shortlist.heap, shortlist.heap[0]
    full = held == len(shortlist.boards)
    if not full:
        slot, place = held, held + 1
        heap[0] = place
        while place > 1 and heap[place >> 1] >> _SLOT_BITS < cost:
            heap[place] = heap[place >> 1]
            place >>= 1
    elif cost < heap[1] >> _SLOT_BITS:
        slot, place = heap[1] & (1 << _SLOT_BITS) - 1, 1
        while 2 * place <= held:
            child = 2 * place
            if child < held and heap[child + 1] > heap[child]:
                child += 1
            if heap[child] >> _SLOT_BITS <= cost:
                break
            heap[place] = heap[child]
            place = child
    else:
        return True
    heap[place] = cost << _SLOT_BITS | slot
    shortlist.boards[slot] = board
    return bool(full)
