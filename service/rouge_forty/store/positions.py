"""The stored form of a position. Databases hold it, so it can only ever be added to.

Piles are joined by `/` in the variant's order. Each is its face-down cards, a `:`, then its
face-up cards, bottom first. A card is one letter: card number 0 is `A`, 26 is `a`, 51 is `z`.
A `;` in place of the `:` means that the player has seen the face-down cards.
"""

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from rouge_forty.rules.cards import DECK
from rouge_forty.rules.piles import Pile
from rouge_forty.rules.position import Position

_CARD = dict(zip(ascii_uppercase + ascii_lowercase, DECK, strict=True))
_LETTER = {card: letter for letter, card in _CARD.items()}
# A move changes two piles, so nearly every pile of a game in play was seen a moment ago.
_PILES_KEPT = 16_384


def encode_position(position: Position) -> str:
    return "/".join(map(_encode_pile, position.piles))


def decode_position(variant_id: str, text: str) -> Position:
    return Position(variant_id, tuple(map(_decode_pile, text.split("/"))))


@lru_cache(_PILES_KEPT)
def _encode_pile(pile: Pile) -> str:
    letter = _LETTER.__getitem__
    divider = ";" if pile.seen else ":"
    return "".join([*map(letter, pile.face_down), divider, *map(letter, pile.face_up)])


@lru_cache(_PILES_KEPT)
def _decode_pile(text: str) -> Pile:
    seen = ";" in text
    face_down, face_up = text.split(";" if seen else ":")
    card = _CARD.__getitem__
    return Pile(tuple(map(card, face_down)), tuple(map(card, face_up)), seen)
