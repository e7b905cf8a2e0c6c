"""Finding the moves that finish a game in which nothing is hidden any more."""

from collections.abc import Hashable

from rouge_forty.rules.cards import IS_RED, KING, RANK
from rouge_forty.rules.moves import DEAL, LegalMove
from rouge_forty.rules.position import Position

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
            moves = _finishing_moves(position)
            stack += [(position.after(legal), [*line, legal.move]) for legal in reversed(moves)]
    return None


def _finishing_moves(position: Position) -> list[LegalMove]:
    """List the moves that are worth trying, best first."""
    if _lacks_whole_runs(position):
        return []
    variant, fatal = position.variant, position.warnings()
    targets = (*variant.pile_ids[variant.foundations], None)
    moves = [each for each in position.legal_moves() if each.target in targets]
    if variant.decks == 1:
        # A card has no twin to give way to, and a finish builds on none, so none is worth keeping.
        return [legal for legal in moves if legal.source not in ("stock", "waste")][:1] or moves

    def whole_runs_then_low_cards(legal: LegalMove) -> tuple[int, int]:
        if legal.move == DEAL:
            return 0, 0
        return -legal.count, RANK[position.piles[variant.index_of[legal.source]].face_up[-1]]

    return sorted((each for each in moves if each.move not in fatal), key=whole_runs_then_low_cards)


def _lacks_whole_runs(position: Position) -> bool:
    """Say whether fewer whole runs lie on the tableau than foundations are waiting for one."""
    variant, piles = position.variant, position.piles
    waiting = [
        group.build
        for group, pile in zip(variant.group_of, piles, strict=True)
        if group.takes == "whole_run" and group.build and not pile.face_up
    ]
    return bool(waiting) and len(waiting) > sum(
        RANK[card] == KING and waiting[0].run_length(cards[start : start + KING]) == KING
        for _, cards, _ in piles[variant.tableau]
        for start, card in enumerate(cards)
    )


def _ignoring_foundation_order(position: Position) -> Hashable:
    piles, span = position.piles, position.variant.foundations
    tops = sorted((RANK[cards[-1]], IS_RED[cards[-1]]) for _, cards, _ in piles[span] if cards)
    return piles[: span.start], piles[span.stop :], tuple(tops)
