"""Cards. A card is two letters, rank then suit: `TH` is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

ACE, KING = 1, 13
SUITS = "CDHS"
RANK_NAMES = ("", "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")

# One deck in card-number order, on which every shuffle depends.
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in "A23456789TJQK")
RANK = {card: number % 13 + ACE for number, card in enumerate(DECK)}
IS_RED = {card: card[1] in "DH" for card in DECK}


def color_name(red: bool) -> str:
    return "red" if red else "black"
