"""Keeping the few cheapest of many nodes."""

from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, inlined, prefetch
from rouge_forty.solver.two_deck.node import NODE

_SLOT_BITS = 24


class Shortlist(NamedTuple):
    nodes: Array
    # The number of nodes held, then a heap of their costs and slots with the dearest first.
    heap: Array


def new_shortlist(capacity: int) -> Shortlist:
    return Shortlist(np.empty(capacity, NODE), np.zeros(capacity + 1, np.int64))


def contents(shortlist: Shortlist) -> Array:
    """Return a copy of the nodes, in no useful order."""
    nodes: Array = shortlist.nodes[
        shortlist.heap[1 : shortlist.heap[0] + 1] & (1 << _SLOT_BITS) - 1
    ]
    return nodes


def in_order(shortlist: Shortlist) -> tuple[Array, Array]:
    """Return the nodes and their costs, cheapest first."""
    entries = np.sort(shortlist.heap[1 : shortlist.heap[0] + 1])
    return shortlist.nodes[entries & (1 << _SLOT_BITS) - 1], entries >> _SLOT_BITS


@inlined
def size(shortlist: Shortlist) -> int:
    return int(shortlist.heap[0])


@inlined
def clear(shortlist: Shortlist) -> None:
    shortlist.heap[0] = 0


@inlined
def node_at(shortlist: Shortlist, index: int) -> Record:
    """Return one of the nodes, which are in no useful order."""
    return shortlist.nodes[shortlist.heap[index + 1] & (1 << _SLOT_BITS) - 1]


@inlined
def expect(shortlist: Shortlist, index: int) -> None:
    """Begin fetching a node that will soon be needed, if there is one at that index."""
    if index < size(shortlist):
        prefetch(shortlist.nodes, shortlist.heap[index + 1] & (1 << _SLOT_BITS) - 1)


@inlined
def cost_at(shortlist: Shortlist, index: int) -> int:
    return int(shortlist.heap[index + 1] >> _SLOT_BITS)


@inlined
def offer(shortlist: Shortlist, node: Record, cost: int) -> bool:
    """Keep a copy of the node if it is among the cheapest. Returns whether one was lost."""
    heap, held = shortlist.heap, shortlist.heap[0]
    full = held == len(shortlist.nodes)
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
    shortlist.nodes[slot] = node
    return bool(full)
