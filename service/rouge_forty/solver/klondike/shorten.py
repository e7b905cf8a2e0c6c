"""Shortening a winning line. To the search deals are free, but a player must make each one."""

from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel
from rouge_forty.solver.compiled.shorten import remove_detours, run_shortener
from rouge_forty.solver.klondike.moves import HOME, play, try_move
from rouge_forty.solver.klondike.node import deals_to, position_key


def shorten(nodes: Array, layouts: Array, line: Array) -> list[int]:
    return run_shortener(_shorten, nodes, layouts, line)


@kernel
def _shorten(nodes: Array, layouts: Array, line: Array, spare: Array) -> int:
    while True:
        _save_deals(nodes, layouts[0], line)
        length = remove_detours(nodes, line, spare, layouts[0], try_move, _join, position_key)
        if length == len(line):
            return length
        line = line[:length]


@inlined
def _save_deals(nodes: Array, layout: Record, line: Array) -> None:
    """At each step, bring forward the later move that needs the fewest deals."""
    nodes[1] = nodes[0]
    for now in range(len(line)):
        best, fewest = now, deals_to(nodes[1], layout, line[now] % HOME)
        for later in range(now + 1, len(line)):
            nodes[2] = nodes[1]
            is_retreat = nodes[1].home >> line[later] % HOME & 1
            if fewest and not is_retreat and try_move(nodes[2], line[later], layout):
                deals = deals_to(nodes[1], layout, line[later] % HOME)
                if deals < fewest and _plays_without(nodes[2], layout, line[now:], later - now):
                    best, fewest = later, deals
        for index in range(best, now, -1):
            line[index], line[index - 1] = line[index - 1], line[index]
        play(nodes[1], layout, line[now])


@inlined
def _plays_without(node: Record, layout: Record, line: Array, skipped: int) -> bool:
    card = line[skipped] % HOME
    for index in range(len(line)):
        # One card's moves keep their order, so that it ends where it did before.
        if index < skipped and line[index] % HOME == card:
            return False
        if index != skipped and not try_move(node, line[index], layout):
            return False
    return True


@inlined
def _join(first: int, later: int) -> int:
    """Return the later move, which is already the shortcut, since moves name no source."""
    return later
