"""A quick, fallible player, who sees no face-down card on the tableau and never looks ahead."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, kernel, wide
from rouge_forty.solver.klondike.cardsets import ALL
from rouge_forty.solver.klondike.moves import HOME, MAX_MOVES, list_moves, play
from rouge_forty.solver.klondike.node import drawable

# One move in this many is any that goes forward. The others are the most promising.
_MOVES_PER_WHIM = 3


def games(nodes: Array, layouts: Array) -> Iterator[bool]:
    """Yield whether each try wins."""
    moves = np.empty(MAX_MOVES, np.int8)
    return (_play(nodes.copy(), layouts, moves, number) for number in count())


@kernel
def _play(nodes: Array, layouts: Array, moves: Array, luck: int) -> bool:
    node, layout = nodes[0], layouts[0]
    while True:
        total = list_moves(node, layout, drawable(node, layout), moves)
        # Moves back from the foundations come last. Without them, every game ends.
        while total and node.home >> moves[total - 1] % HOME & 1:
            total -= 1
        if not total:
            return bool(node.home == ALL)
        luck = mix(luck, total)
        play(node, layout, wide(moves[0 if luck % _MOVES_PER_WHIM else (luck >> 8) % total]))
