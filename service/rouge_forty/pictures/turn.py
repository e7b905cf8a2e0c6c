"""All that choosing a move takes, in as few tokens as stay clear to a language model."""

from rouge_forty.rules.description import Group
from rouge_forty.rules.history import Snapshot
from rouge_forty.rules.moves import UNDO, LegalMove
from rouge_forty.rules.view import PileView


def turn_text(snapshot: Snapshot) -> str:
    """Describe a game from what its player may see. It holds no text that anybody typed."""
    position, variant = snapshot.position, snapshot.position.variant
    piles, legal_moves = position.view(), snapshot.legal_moves()
    fatal = position.warnings() if legal_moves else {}
    moves = [
        _move(legal, piles) + (" (loses the game)" if legal.move in fatal else "")
        for legal in legal_moves
    ]
    if snapshot.can_undo:
        moves.append(UNDO)
    lines = [
        f"{variant.name}: {snapshot.status}, score {position.score}/{52 * variant.decks}, "
        f"version {snapshot.version}",
        *(
            f"{pile.id}: {_pile(group, pile)}"
            for group, pile in zip(variant.group_of, piles.values(), strict=True)
        ),
        f"Moves: {', '.join(moves) or 'none'}",
    ]
    return "\n".join(lines) + "\n"


def _pile(group: Group, pile: PileView) -> str:
    if group.kind == "foundation" and pile.cards:
        # Its top card implies the rest, but alone it would make a whole run look like a first Ace.
        first, top = pile.cards[0], pile.cards[-1]
        return f"{first}..{top}" if group.takes == "whole_run" else top
    face_down = [f"{pile.face_down} down"] if pile.face_down else []
    return " ".join([*face_down, *pile.cards]) or "empty"


def _move(legal: LegalMove, piles: dict[str, PileView]) -> str:
    if legal.target is None:
        return legal.move
    return f"{legal.move} {piles[legal.source].cards[-legal.count]}"
