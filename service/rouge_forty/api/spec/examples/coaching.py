"""Examples of hints and solutions."""

from typing import Any


def examples() -> dict[str, Any]:
    return {
        "Hint": {"version": 0, "moves": ["t8-t5"]},
        "Solution": {"version": 139, "verdict": "winnable", "moves": ["t5-a2", "t8-b2"]},
    }
