"""A position that agrees with all that a player knows, made without looking at the real one."""

from collections import Counter
from itertools import islice

from rouge_forty.rules import Position
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import STOCK, Pile
from rouge_forty.rules.view import Knowledge


def fill_unseen(knowledge: Knowledge) -> Position:
    """Return the known position, with the unseen cards in its face-down places in deck order."""
    seen = Counter(card for pile in knowledge.piles for card in pile.cards)
    seen.update(knowledge.stock or ())
    unseen = (Counter(VARIANTS[knowledge.variant_id].cards) - seen).elements()
    piles = [
        Pile(knowledge.stock, seen=True)
        if index == STOCK and knowledge.stock
        else Pile(tuple(islice(unseen, pile.face_down)), pile.cards)
        for index, pile in enumerate(knowledge.piles)
    ]
    return Position(knowledge.variant_id, tuple(piles))
