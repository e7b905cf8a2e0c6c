"""Solutions that know every card, advice that knows only what a player has seen, and picking deals.

Every function is deterministic and safe to call from several threads. The searches are compiled
code that runs without the GIL, and is loaded on first use. Whatever searches raises `NoSolver` for
a variant or an installation that has none.
"""

from rouge_forty.solver.answers import Solution, Verdict, hint, is_dead_end, solve
from rouge_forty.solver.families import (
    TUNED_VARIANT_IDS,
    NoSolver,
    has_solver,
    is_rated,
    is_warm,
    warm,
    why_no_solver,
)
from rouge_forty.solver.grades import Difficulty, find_winnable, is_graded
from rouge_forty.solver.reviews import Review, review

__all__ = [
    "TUNED_VARIANT_IDS",
    "Difficulty",
    "NoSolver",
    "Review",
    "Solution",
    "Verdict",
    "find_winnable",
    "has_solver",
    "hint",
    "is_dead_end",
    "is_graded",
    "is_rated",
    "is_warm",
    "review",
    "solve",
    "warm",
    "why_no_solver",
]
