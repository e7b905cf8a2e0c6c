"""Playing a game out by hints."""

from collections.abc import Callable

from rouge_forty.rules import Position
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.answers import hint


def follow_hints(position: Position, ask: Callable[[Knowledge], list[str]] = hint) -> Position:
    """Make every move of every hint, and return the position where they end."""
    while moves := ask(remember(position.variant, position.piles)):
        for move in moves:
            position = position.play(move)
    return position
