"""Shortening a winning line. To the search deals are free, but a player must make each one."""

from rouge_forty.solver.compiled.jit import Array, Record, kernel, part
from rouge_forty.solver.compiled.shorten import remove_detours, run_tidying
from rouge_forty.solver.klondike.moves import HOME, play, try_move
from rouge_forty.solver.klondike.node import deals_to, position_key


def tidy(boards: Array, layouts: Array, line: Array) -> list[int]:
    return run_tidying(_tidy, boards, layouts, line)


@kernel
def _tidy(boards: Array, layouts: Array, line: Array, spare: Array) -> int:
    while True:
        _save_deals(boards, layouts[0], line)
        length = remove_detours(boards, line, spare, layouts[0], try_move, _join, position_key)
        if length == len(line):
            return length
        line = line[:length]


@part
def _save_deals(boards: Array, layout: Record, line: Array) -> None:
    """At each step, bring forward the later move that needs the fewest deals."""
    boards[1] = boards[0]
    for now in range(len(line)):
        best, fewest = now, deals_to(boards[1], layout, line[now] % HOME)
        for later in range(now + 1, len(line)):
            boards[2] = boards[1]
            is_retreat = boards[1].home >> line[later] % HOME & 1
            if fewest and not is_retreat and try_move(boards[2], line[later], layout):
                deals = deals_to(boards[1], layout, line[later] % HOME)
                if deals < fewest and _plays_without(boards[2], layout, line[now:], later - now):
                    best, fewest = later, deals
        for index in range(best, now, -1):
            line[index], line[index - 1] = line[index - 1], line[index]
        play(boards[1], layout, line[now])


@part
def _plays_without(board: Record, layout: Record, line: Array, skipped: int) -> bool:
    card = line[skipped] % HOME
    for index in range(len(line)):
        # One card's moves keep their order, so that it ends where it did before.
        if index < skipped and line[index] % HOME == card:
            return False
        if index != skipped and not try_move(board, line[index], layout):
            return False
    return True


@part
def _join(first: int, later: int) -> int:
    """A move does not say where its card comes from, so the later one is already the shortcut."""
    return later
