"""How hard a deal is."""

from typing import Literal, TypeAlias

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
