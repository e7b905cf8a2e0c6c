"""Checks shared by every foundation that builds up from an Ace."""

from rouge_forty.rules.cards import ACE, KING, RANK, Card
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.piles import Pile


def check_room(foundation_id: str, foundation: Pile) -> None:
    if len(foundation.face_up) == KING:
        raise IllegalMove(Reason.FOUNDATION_FULL, f"{foundation_id} is already complete")


def check_ace(card: Card, foundation_id: str) -> None:
    if RANK[card] != ACE:
        raise IllegalMove(
            Reason.ACE_REQUIRED, f"only an Ace starts the empty {foundation_id}, not {card}"
        )
