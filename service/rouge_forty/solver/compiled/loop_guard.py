"""Turning plans into hints that cannot loop, in any family.

A plan depends on the position alone, so the plan after one move may undo that move. But every loop
holds a retreat, such as a card taken back from a foundation. So a hint begins with a retreat only
if following plans from there, move by move, is seen to reach progress that cannot be undone.
"""

from collections.abc import Callable

from rouge_forty.solver.compiled.jit import Array

# Kinds of move. Only a retreat undoes an advance, and nothing undoes progress.
RETREAT, ADVANCE, PROGRESS = range(3)
_MAX_LOOKAHEAD = 32


def guard_against_loops(
    nodes: Array,
    plan: Callable[[Array, bool], list[int]],
    step: Callable[[Array, int], tuple[int, int]],
) -> list[int]:
    """Return the line to hint from `nodes[0]`.

    `plan` takes a node, and whether its line may begin with a retreat. `step` makes a move on a
    node, and gives the move's kind and the new key.
    """
    line = plan(nodes, True)
    if not line or step(nodes.copy(), line[0])[0] != RETREAT:
        return line

    ahead, visited = nodes.copy(), set()
    followed: list[int] = []
    while line and len(followed) < _MAX_LOOKAHEAD:
        kind, key = step(ahead, line[0])
        if kind == PROGRESS:
            return followed + line
        if key in visited:
            break
        visited.add(key)
        followed.append(line[0])
        line = plan(ahead, True)
    return plan(nodes, False)
