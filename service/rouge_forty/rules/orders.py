"""The orders in which cards follow one another, such as down in alternating colors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from rouge_forty.rules.cards import DECK, IS_RED, RANK, Card, Cards

Match: TypeAlias = Literal["alternate", "color", "suit", "any"]


@dataclass(frozen=True)
class Order:
    """Each card's rank is `step` from the one beneath, and `match` says what its suit may be."""

    step: Literal[-1, 1]
    match: Match

    def suits_match(self, beneath: Card, card: Card) -> bool:
        same_color = IS_RED[beneath] == IS_RED[card]
        same_suit = beneath[1] == card[1]
        matches = {"alternate": not same_color, "color": same_color, "suit": same_suit, "any": True}
        return matches[self.match]

    @cached_property
    def followers(self) -> dict[Card, Cards]:
        """The cards that may lie on each card. Ranks do not wrap around."""
        return {
            beneath: tuple(
                card
                for card in DECK
                if RANK[card] == RANK[beneath] + self.step and self.suits_match(beneath, card)
            )
            for beneath in DECK
        }

    def run_length(self, cards: Cards) -> int:
        """Count the top cards that are in this order."""
        followers, size = self.followers, len(cards)
        length = 1 if cards else 0
        while length < size and cards[-length] in followers[cards[-length - 1]]:
            length += 1
        return length
