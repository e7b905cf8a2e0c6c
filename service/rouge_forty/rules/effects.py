"""What a step did to the table, in the order in which a client would animate it."""

from typing import NamedTuple

from rouge_forty.rules.cards import Card, Cards
from rouge_forty.rules.position import Position


class Turn(NamedTuple):
    """A tableau card turned where it lies."""

    pile: str
    card: Card


class Transfer(NamedTuple):
    """Cards going from pile to pile, in the order in which they land."""

    source: str
    target: str
    cards: Cards


class Effects(NamedTuple):
    turned_down: list[Turn]
    transfers: list[Transfer]
    turned_up: list[Turn]


def effects_between(before: Position, after: Position) -> Effects:
    """Return the effects of the one move, or undo, that led from a position to the next.

    Reading them off the two positions makes an undo the mirror image of its move by construction,
    and asks nothing of a variant. Every card named is face up in one of the two positions.
    """
    effects = Effects([], [], [])
    sources: list[tuple[str, Cards]] = []
    targets: list[tuple[str, Cards]] = []
    for place, old, new in zip(before.variant.places, before.piles, after.piles, strict=True):
        if old is new or old == new:
            continue
        old_cards, new_cards = old.face_down + old.face_up, new.face_down + new.face_up
        if len(new_cards) < len(old_cards):
            sources.append((place.id, old_cards[len(new_cards) :]))
        else:
            targets.append((place.id, new_cards[len(old_cards) :]))
        if place.kind == "tableau" and len(new.face_down) < len(old.face_down):
            effects.turned_up.append(Turn(place.id, old.face_down[-1]))
        elif place.kind == "tableau" and len(new.face_down) > len(old.face_down):
            effects.turned_down.append(Turn(place.id, new.face_down[-1]))

    if len(sources) > 1:  # An undone deal: the cards return to the stock from right to left.
        target = targets[0][0]
        effects.transfers.extend(Transfer(pile, target, cards) for pile, cards in sources[::-1])
    else:
        effects.transfers.extend(Transfer(sources[0][0], pile, cards) for pile, cards in targets)
    return effects
