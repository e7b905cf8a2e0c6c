"""Picking deals that can be won, by how often a quick, fallible player wins them."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, TypeAlias

from rouge_forty.rules import Position, deal
from rouge_forty.solver.answers import QUICK_BUDGET, solve
from rouge_forty.solver.families import NoSolver, hinting
from rouge_forty.solver.interrupt import stop_if_asked

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

TRIES = 16
# The fewest and most of its tries that the quick player wins. Easy means easy for the variant. The
# grades are kept apart, and a deal that falls between two has neither.
WINS: dict[str, dict[Difficulty, tuple[float, float]]] = {
    "rouge-forty": {"easy": (12, 16), "medium": (4, 8), "hard": (0, 0)},
    "rouge-forty-open": {"easy": (13, 16), "medium": (6, 10), "hard": (0, 2)},
    "rouge-et-noir": {"easy": (9, 16), "medium": (3, 6), "hard": (0, 0)},
    "klondike": {"easy": (14, 16), "medium": (4, 10), "hard": (0, 0)},
    "klondike-draw-3": {"easy": (7, 16), "medium": (2, 4), "hard": (0, 0)},
    "freecell": {"easy": (14, 16), "medium": (9, 12), "hard": (0, 6)},
    "spider": {"easy": (4, 16), "medium": (2.4, 3.3), "hard": (0, 2)},
    "spider-2-suits": {"easy": (13, 16), "medium": (6, 10.5), "hard": (0, 4)},
    "spider-1-suit": {"easy": (16, 16), "medium": (13, 15), "hard": (0, 11)},
    "yukon": {"easy": (14, 16), "medium": (7, 11.5), "hard": (0, 4)},
    "forty-thieves": {"easy": (8.5, 16), "medium": (5.7, 7.7), "hard": (0, 5)},
}
# The usual budget wins too few of these deals.
_PICKING_BUDGETS = {"spider": 1_000_000, "forty-thieves": 1_000_000}


def picking_budget(variant_id: str) -> int:
    """Return the budget within which a deal must be won to be picked."""
    return _PICKING_BUDGETS.get(variant_id, QUICK_BUDGET)


def is_graded(variant_id: str) -> bool:
    return variant_id in WINS


def find_winnable(
    variant_id: str, seeds: Iterable[str], difficulty: Difficulty | None = None
) -> str:
    """Return the first seed that is quickly won, and is of this grade if one is given.

    `solve` always wins it again with its default budget. Raises `NoSolver`.
    """
    if difficulty and not is_graded(variant_id):
        raise NoSolver(f"{variant_id} has no grades")
    for seed in seeds:
        stop_if_asked()
        opening = deal(variant_id, seed=seed)
        if difficulty and not has_grade(opening, difficulty):
            continue
        if solve(opening, picking_budget(variant_id)).verdict == "winnable":
            return seed
    raise ValueError("none of the seeds was won")


def has_grade(opening: Position, difficulty: Difficulty) -> bool:
    """Say whether the quick player's wins fit the grade, playing no more tries than it takes."""
    games = hinting(opening.variant_id).quick_games(opening)
    (fewest, most), wins = WINS[opening.variant_id][difficulty], 0.0
    for tried, won in enumerate(islice(games, TRIES), 1):
        wins += won
        if wins > most or wins + TRIES - tried < fewest:
            return False
    return True
