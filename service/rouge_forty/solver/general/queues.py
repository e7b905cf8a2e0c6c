"""Priority queues of moves, as pairing heaps that share one array.

Adding takes constant time, which suits a search that never takes out most of what it adds.
"""

import numpy as np

from rouge_forty.solver.compiled.jit import Array, inlined, wide

# A move from the expanded node `parent`. A heap is the place of its best entry, and 0 if empty.
ENTRY = np.dtype([(name, np.int32) for name in ("parent", "move", "score", "below", "beside")])


@inlined
def meld(entries: Array, older: int, newer: int) -> int:
    """Make one heap of two. The newer wins a tie, so that a search goes deep on level ground."""
    if not older or not newer:
        return older or newer
    best, other = (older, newer) if entries[older].score < entries[newer].score else (newer, older)
    entries[other].beside, entries[best].below = entries[best].below, other
    return best


@inlined
def without_best(entries: Array, heap: int) -> int:
    """Return what is left of a heap once its best entry is taken."""
    first, pairs = wide(entries[heap].below), wide(0)
    while first:
        second = wide(entries[first].beside)
        following = wide(entries[second].beside) if second else 0
        pair = meld(entries, second, first)
        entries[pair].beside, pairs, first = pairs, pair, following
    heap = wide(0)
    while pairs:
        following = wide(entries[pairs].beside)
        heap, pairs = meld(entries, heap, pairs), following
    return heap
