"""Finding the moves that finish a game in which nothing is hidden any more."""

from collections.abc import Hashable

from rouge_forty.rules.position import Position
from rouge_forty.rules.tableau import FACE

# This bounds a search that fails. One that succeeds visits a few hundred.
MAX_POSITIONS = 5000


def find_finish(start: Position) -> list[str] | None:
    """Return moves that win by sending cards to the foundations and dealing a seen stock.

    Return None if any card is unseen, so that the answer never depends on one, or if a bounded
    depth-first search finds no such moves.
    """
    if any(pile.face_down and not pile.seen for pile in start.piles):
        return None
    visited: set[Hashable] = set()
    stack: list[tuple[Position, list[str]]] = [(start, [])]
    while stack and len(visited) < MAX_POSITIONS:
        position, line = stack.pop()
        if position.is_won:
            return line
        if (key := _ignoring_foundation_order(position)) not in visited:
            visited.add(key)
            moves = position.variant.finishing_moves(position.piles)
            stack += [(position.play(legal), [*line, legal.move]) for legal in reversed(moves)]
    return None


def _ignoring_foundation_order(position: Position) -> Hashable:
    piles, span = position.piles, position.variant.foundations
    tops = sorted(FACE[pile.face_up[-1]] for pile in piles[span] if pile.face_up)
    return piles[: span.start], piles[span.stop :], tuple(tops)
