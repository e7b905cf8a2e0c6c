"""Which games the general search can hold. Asking loads neither numba nor numpy."""

from rouge_forty.rules.cards import DECK
from rouge_forty.rules.description import Description

# So that a position takes 128 bytes.
MOST_CARDS, MOST_PILES = 104, 23


def can_search(description: Description) -> bool:
    kinds = [group.kind for group in description.groups for _ in group.ids]
    tableaus = [group for group in description.groups if group.kind == "tableau"]
    return (
        len(DECK) * description.decks <= MOST_CARDS
        and len(kinds) <= MOST_PILES
        and tableaus == [description.groups[-1]]
    )
