"""Taking the pointless moves out of a line."""

import numpy as np

from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel
from rouge_forty.solver.compiled.shorten import remove_detours, run_shortener
from rouge_forty.solver.general.moves import is_legal, move_of, parts, play


def shorten(nodes: Array, game: Array, line: list[int]) -> list[int]:
    """Return a line from `nodes[0]` that ends in the same position, and is no longer."""
    return run_shortener(_shorten, nodes, game, np.array(line, np.int64))


@kernel
def _shorten(nodes: Array, games: Array, line: Array, spare: Array) -> int:
    return remove_detours(nodes, line, spare, games[0], _try_move, _join, _exact_key)


@inlined
def _try_move(node: Record, move: int, game: Record) -> bool:
    if not is_legal(node, move, game):
        return False
    play(node, move, game)
    return True


@inlined
def _join(first: int, later: int) -> int:
    """Make one move from where the first began to where the later one ends."""
    source, _, count = parts(first)
    return move_of(source, parts(later)[1], count)


@inlined
def _exact_key(node: Record, game: Record) -> int:
    key = 0
    for word in node.words:
        key = mix(key, word)
    return key
