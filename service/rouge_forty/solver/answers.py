"""What the solver says of one position. The rules replay every line before it is given."""

from typing import Literal, NamedTuple, TypeAlias

from rouge_forty.rules import Position
from rouge_forty.rules.view import Knowledge
from rouge_forty.solver.families import hinting, solving
from rouge_forty.solver.fill_unseen import fill_unseen

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

# Budgets count positions. A search never depends on its budget except to stop, so whatever a small
# budget wins, a larger one wins by the same line.
DEFAULT_BUDGET = 20_000_000
QUICK_BUDGET = 300_000


class Solution(NamedTuple):
    verdict: Verdict
    # A winning line if the verdict is `winnable`, and otherwise empty.
    moves: list[str]


def solve(position: Position, budget: int = DEFAULT_BUDGET) -> Solution:
    """Search for a win, knowing every card, through about `budget` positions at most."""
    if position.is_won:
        return Solution("winnable", [])
    moves, complete = solving(position.variant_id).solve(position, budget)
    if not moves:
        return Solution("unwinnable" if complete else "unknown", [])
    moves, end = _replay(position, moves)
    if not end.is_won:
        raise AssertionError("the solver's line does not win")
    return Solution("winnable", moves)


def hint(knowledge: Knowledge) -> list[str]:
    """Find the best play up to and including the next reveal or the win, or else no moves.

    Following hints never loops, whether a player takes whole plans or only their first moves.
    """
    position = fill_unseen(knowledge)
    moves = [] if position.is_won else hinting(knowledge.variant_id).hint(knowledge)
    return _replay(position, moves)[0]


def is_dead_end(knowledge: Knowledge) -> bool:
    """Say whether it is proved that no series of moves turns up an unseen card or wins."""
    family = hinting(knowledge.variant_id)
    return not fill_unseen(knowledge).is_won and family.is_dead_end(knowledge)


def _replay(position: Position, moves: list[str]) -> tuple[list[str], Position]:
    """Return a line as the rules list its moves, and where it ends. Raises `IllegalMove`."""
    listed = []
    for move in moves:
        legal = position.judge(move)
        listed.append(legal.move)
        position = position.after(legal)
    return listed, position
