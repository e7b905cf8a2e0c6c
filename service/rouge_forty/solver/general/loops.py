"""Turning plans into hints that cannot loop.

A plan depends on the position alone, so the plan after its first move may undo that move. Every
loop lies between one move of lasting progress and the next, so a hint is given only once following
first moves from its position is seen to reach progress, or to end.

Where they go round instead, the plans are mended. All positions that lead into a loop can agree on
one of its positions, and those that lie on that one's plan keep to it.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeAlias

# Returns the moves that it would make from a position.
Plan: TypeAlias = Callable[[bytes], Sequence[int]]
# Returns the position after a move, or None if the move is progress.
Step: TypeAlias = Callable[[bytes, int], bytes | None]

_MOST_MENDINGS = 4


def without_loops(start: bytes, plan: Plan, step: Step) -> Sequence[int]:
    """Return the moves to hint, or none if no mending stops the plans from going round."""
    for _ in range(_MOST_MENDINGS + 1):
        plan = cache(plan)
        if not _loop_from(start, plan, step):
            return plan(start)
        plan = partial(_mended, plan=plan, step=step)
    return ()


def _mended(start: bytes, plan: Plan, step: Step) -> Sequence[int]:
    if loop := _loop_from(start, plan, step):
        position: bytes | None = min(loop)
        line = plan(min(loop))
        for index, move in enumerate(line):
            if position == start:
                return line[index:]
            position = position and step(position, move)
    return plan(start)


def _loop_from(start: bytes, plan: Plan, step: Step) -> list[bytes]:
    """Follow first moves, and return the positions of the loop that they come to, if they do."""
    visited: list[bytes] = []
    position: bytes | None = start
    while position and position not in visited:
        visited.append(position)
        line = plan(position)
        position = step(position, line[0]) if line else None
    return visited[visited.index(position) :] if position else []
