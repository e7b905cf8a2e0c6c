"""Playing a game out by hints."""

from collections.abc import Callable
from functools import reduce
from typing import TypeAlias

from rouge_forty.rules import Position
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.answers import hint

Adviser: TypeAlias = Callable[[Knowledge], list[str]]


def hinted_moves(position: Position, ask: Adviser = hint) -> list[str]:
    """Return the moves of a player who makes every move of every hint, until there is none."""
    played = []
    while moves := ask(remember(position.variant, position.piles)):
        position = reduce(Position.play, moves, position)
        played += moves
    return played


def follow_hints(position: Position, ask: Adviser = hint) -> Position:
    """Return the position where following hints ends."""
    return reduce(Position.play, hinted_moves(position, ask), position)
