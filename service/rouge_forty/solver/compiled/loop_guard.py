"""Turning plans into hints that cannot loop, in any family.

A plan depends on the position alone, so the plan after one move may undo that move. But every loop
holds a retreat, such as a card taken back from a foundation. So a hint begins with a retreat only
if following plans from there, move by move, is seen to reach progress that cannot be undone.

Where that would leave no hint at all, other planners get a turn, and the first whose plans are seen
to reach progress is followed. A move later, that one or an earlier one still qualifies, and is a
move nearer, so this cannot loop either.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from rouge_forty.solver.compiled.jit import Array

# Kinds of move. Only a retreat undoes an advance, and nothing undoes progress.
RETREAT, ADVANCE, PROGRESS = range(3)
_MAX_LOOKAHEAD = 32

# Takes a node, and whether its line may begin with a retreat.
Planner: TypeAlias = Callable[[Array, bool], list[int]]
# Makes a move on a node, and gives the move's kind and the new key.
Step: TypeAlias = Callable[[Array, int], tuple[int, int]]


def guard_against_loops(
    nodes: Array, plan: Planner, step: Step, others: Sequence[Planner] = ()
) -> list[int]:
    """Return the line to hint from `nodes[0]`."""
    if not (line := plan(nodes, True)):
        return line
    retreats = step(nodes.copy(), line[0])[0] == RETREAT
    # With other planners, an advance on the way to a retreat could undo one of theirs.
    if not retreats and (not others or _only_advances(nodes, line, step)):
        return line
    if followed := _follow(nodes, line, plan, step):
        return followed if retreats else line

    def instead(other: Planner, ahead: Array, retreat: bool) -> list[int]:
        usual = plan(ahead, retreat)
        return usual if _only_advances(ahead, usual, step) else other(ahead, retreat)

    for other in others:
        if followed := _follow(nodes, other(nodes, True), partial(instead, other), step):
            return followed
    return plan(nodes, False) if retreats else line


def _only_advances(nodes: Array, line: list[int], step: Step) -> bool:
    """Say whether a line reaches progress, or its end, with no retreat."""
    ahead = nodes.copy()
    kinds = (step(ahead, move)[0] for move in line)
    return next((kind for kind in kinds if kind != ADVANCE), PROGRESS) == PROGRESS


def _follow(nodes: Array, line: list[int], plan: Planner, step: Step) -> list[int]:
    """Follow plans move by move up to progress, then the last in full. Empty if none comes."""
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
    return []
