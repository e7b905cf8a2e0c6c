"""What storing moves costs of a caller's rate allowance."""

from collections.abc import Sequence
from math import ceil

FREE_MOVES = 1000
MOVES_A_UNIT = 200


def cost_of_storing(moves: Sequence[str]) -> int:
    """Return what one import or batch spends, beyond what its request does anyway."""
    return ceil(max(0, len(moves) - FREE_MOVES) / MOVES_A_UNIT)
