"""Examples of hints, outlooks, solutions and reviews."""

from typing import Any


def examples() -> dict[str, Any]:
    last_moves = ["t5-a2", "t8-b2"]
    return {
        "Hint": {"version": 0, "moves": ["t8-t5"]},
        "Outlook": {"version": 0, "dead_end": False, "finish": None},
        "Solution": {"version": 139, "verdict": "winnable", "moves": last_moves, "entries": None},
        "Review": {
            "version": 139,
            "last_winnable": 139,
            "line": last_moves,
            "first_unwinnable": None,
            "chances": [{"version": 0, "chance": 0.78}, {"version": 1, "chance": 0.7}],
            "mistakes": [{"version": 0, "played": ["deal"], "better": ["t8-t5"], "cost": 0.09}],
        },
    }
