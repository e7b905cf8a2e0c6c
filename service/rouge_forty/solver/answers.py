"""What the solver says of one position. The rules replay every line before it is given."""

from typing import Literal, NamedTuple, TypeAlias

from rouge_forty.rules import Position
from rouge_forty.rules.view import Knowledge
from rouge_forty.solver.families import family_of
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
    moves, complete = family_of(position.variant_id).solve(position, budget)
    if not moves:
        return Solution("unwinnable" if complete else "unknown", [])
    for move in moves:
        position = position.play(move)
    if not position.is_won:
        raise AssertionError("the solver's line does not win")
    return Solution("winnable", moves)


def hint(knowledge: Knowledge) -> list[str]:
    """Find the best play up to and including the next reveal or the win, or else no moves.

    Following hints never loops, whether a player takes whole plans or only their first moves.
    """
    position = fill_unseen(knowledge)
    moves = [] if position.is_won else family_of(knowledge.variant_id).hint(knowledge)
    for move in moves:
        position = position.play(move)
    return moves


def is_dead_end(knowledge: Knowledge) -> bool:
    """Say whether it is proved that no series of moves turns up an unseen card or wins."""
    family = family_of(knowledge.variant_id)
    return not fill_unseen(knowledge).is_won and family.is_dead_end(knowledge)
