"""What a player may see of a position. Whatever is shown to anyone passes through `look`."""

from typing import NamedTuple

from rouge_forty.rules.cards import Cards
from rouge_forty.rules.piles import STOCK, Piles
from rouge_forty.rules.variant import Variant


class PileView(NamedTuple):
    """A pile as it appears: how many cards lie face down, and the face-up ones, bottom first."""

    id: str
    kind: str
    face_down: int
    cards: Cards


def look(variant: Variant, piles: Piles) -> list[PileView]:
    # Every reply with a game does this, and calling `PileView` is slower.
    return [
        tuple.__new__(PileView, (place.id, place.kind, len(face_down), face_up))
        for place, (face_down, face_up, _) in zip(variant.places, piles, strict=True)
    ]


class Knowledge(NamedTuple):
    """What an attentive player knows: the table as it appears, and a stock seen before."""

    variant_id: str
    piles: tuple[PileView, ...]
    # Bottom first, so the next card is last. None if there is none, or it has not been seen.
    stock: Cards | None


def remember(variant: Variant, piles: Piles) -> Knowledge:
    stock = piles[STOCK].face_down if variant.has_stock and piles[STOCK].seen else None
    return Knowledge(variant.id, tuple(look(variant, piles)), stock)
