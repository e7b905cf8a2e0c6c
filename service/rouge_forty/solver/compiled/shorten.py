"""Taking the pointless moves out of a line, in any family."""

from collections.abc import Callable

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, template

_MAX_SKIPPED = 2


def run_shortener(
    kernel: Callable[[Array, Array, Array, Array], int], nodes: Array, context: Array, line: Array
) -> list[int]:
    """Call a family's kernel with the memory that `remove_detours` needs."""
    room = np.empty(len(line) + 3, nodes.dtype)
    room[0] = nodes[0]
    moves: list[int] = line[: kernel(room, context, line, line.copy())].tolist()
    return moves


@template
def remove_detours(
    nodes: Array,
    line: Array,
    spare: Array,
    context: Record,
    try_move: Callable[[Record, int, Record], bool],
    join: Callable[[int, int], int],
    key: Callable[[Record, Record], int],
) -> int:
    """Shorten `line` in place, keeping the position that it ends in. Returns its new length.

    `nodes` holds the starting position, then room for one more a move, and two to spare. `spare`
    is as long as `line`. `context` is passed on to `try_move` and `key`.

    A move is dropped if, without it, play rejoins the line. On the way, a few moves that have
    become illegal may be left out too, and the last may give way to what `join` makes of it.
    """
    length, without, joined = len(line), len(nodes) - 1, len(nodes) - 2
    shortened = True
    while shortened:
        shortened = False
        for index in range(length):
            nodes[index + 1] = nodes[index]
            try_move(nodes[index + 1], line[index], context)

        # Going backwards leaves the nodes before an edit valid, and `limit` skips those after.
        limit = length
        for first in range(length - 1, -1, -1):
            nodes[without], kept = nodes[first], 0
            for later in range(first, limit):
                goal = key(nodes[later + 1], context)
                rejoined = key(nodes[without], context) == goal
                if later > first and not rejoined:
                    nodes[joined], spare[kept] = nodes[without], join(line[first], line[later])
                    if (
                        try_move(nodes[joined], spare[kept], context)
                        and key(nodes[joined], context) == goal
                    ):
                        kept, rejoined = kept + 1, True
                    elif try_move(nodes[without], line[later], context):
                        spare[kept] = line[later]
                        kept, rejoined = kept + 1, key(nodes[without], context) == goal
                if rejoined:
                    dropped = later + 1 - first - kept
                    for index in range(first, length - dropped):
                        is_new = index < first + kept
                        line[index] = spare[index - first] if is_new else line[index + dropped]
                    length, limit, shortened = length - dropped, first, True
                if rejoined or later - first - kept > _MAX_SKIPPED:
                    break
    return length
