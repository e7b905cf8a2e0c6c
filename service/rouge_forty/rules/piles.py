"""Piles of cards, and the places on the table where they lie."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rouge_forty.rules.cards import Cards

Kind: TypeAlias = Literal["stock", "waste", "cell", "foundation", "tableau"]
Fan: TypeAlias = Literal["none", "down", "right"]

# A variant that has a stock lists it first, and any waste next.
STOCK, WASTE = 0, 1


class Pile(NamedTuple):
    """Face-up cards lying on face-down ones. Both are bottom first, so the top card is last."""

    face_down: Cards = ()
    face_up: Cards = ()
    # Whether the player has seen the face-down cards, as in a stock that was turned back over.
    seen: bool = False

    def topped_with(self, cards: Cards) -> "Pile":
        return Pile(self.face_down, self.face_up + cards)

    def without_top(self, count: int) -> "Pile":
        """Return the pile less `count` face-up cards. A face-down card left on top turns up."""
        if count < len(self.face_up):
            return Pile(self.face_down, self.face_up[:-count])
        return Pile(self.face_down[:-1], self.face_down[-1:])


Piles: TypeAlias = tuple[Pile, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """Where a pile lies and how it is drawn, so that a frontend needs no code per variant."""

    id: str
    kind: Kind
    label: str
    row: int
    column: int
    # The rank that starts the pile, as a hint to draw in the empty place.
    base: str | None
    fan: Fan
    # How many of the top cards are spread out, or None for all of them.
    fan_limit: int | None
