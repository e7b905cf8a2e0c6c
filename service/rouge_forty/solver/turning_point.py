"""Where a line of play was lost, knowing every card."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rouge_forty.rules import Position
from rouge_forty.solver.answers import DEFAULT_BUDGET, QUICK_BUDGET, Solution, solve

# A search that fails uses its whole budget, so small ones find the place and larger ones check it.
_BUDGETS = (30_000, QUICK_BUDGET, DEFAULT_BUDGET)


class TurningPoint(NamedTuple):
    """Places in a list of positions. Nothing is claimed of those between the two."""

    # `solve` wins from here by `line`, and does not win from the next.
    last_winnable: int | None
    line: list[str]
    # The earliest that a complete search was found to lose.
    first_unwinnable: int | None


def find_turning_point(positions: Sequence[Position]) -> TurningPoint:
    """Bisect consecutive positions, so that even a very long game takes few searches."""
    solved = cache(solve)
    proved_lost = len(positions)
    line: list[str] = []

    def search(index: int, budget: int) -> Solution:
        nonlocal proved_lost
        if index >= proved_lost:
            return Solution("unwinnable", [])
        solution = solved(positions[index], budget)
        if solution.verdict == "unwinnable":
            proved_lost = index
        return solution

    def bisect(won: int, lost: int, budget: int) -> int:
        nonlocal line
        while lost - won > 1:
            middle = (won + lost) // 2
            if (solution := search(middle, budget)).verdict == "winnable":
                won, line = middle, solution.moves
            else:
                lost = middle
        return won

    end = len(positions) - 1
    won = bisect(end - 1, end + 1, _BUDGETS[0])
    if won == end:
        return TurningPoint(end, line, None)
    won = bisect(-1, end, _BUDGETS[0])
    for budget in _BUDGETS[1:]:
        # The place is usually near, so step ahead by ever longer strides until a search fails.
        stride = 1
        while won < end:
            ahead = min(won + stride, end)
            if (solution := search(ahead, budget)).verdict != "winnable":
                won = bisect(won, ahead, budget)
                break
            won, line, stride = ahead, solution.moves, 2 * stride

    unsettled = range(won + 1, proved_lost)
    bisect_left(unsettled, True, key=lambda at: search(at, QUICK_BUDGET).verdict == "unwinnable")
    return TurningPoint(
        won if won >= 0 else None, line, proved_lost if proved_lost <= end else None
    )
