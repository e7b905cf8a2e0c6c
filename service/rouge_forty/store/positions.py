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
# A move changes two piles, so nearly every pile of a game in play was converted a moment ago.
_RECENT_PILES = 16_384
_RECENT_POSITIONS = 4096


class _StoredPile(Pile):
    """A pile that remembers its stored form, which is quicker than to look that up."""

    text: str
    # So that `_replace` gives a plain pile.
    _make = Pile._make  # type: ignore[assignment]


# What a move writes is what the next request for that game reads.
_just_written: dict[str, tuple[Pile, ...]] = {}


def encode_position(position: Position) -> str:
    piles = [pile if type(pile) is _StoredPile else _encode_pile(pile) for pile in position.piles]
    text = "/".join([pile.text for pile in piles])
    if len(_just_written) >= _RECENT_POSITIONS:
        _just_written.clear()
    _just_written[text] = tuple(piles)
    return text


def decode_position(variant_id: str, text: str) -> Position:
    piles = _just_written.get(text) or tuple(map(_decode_pile, text.split("/")))
    return Position(variant_id, piles)


@lru_cache(_RECENT_PILES)
def _encode_pile(pile: Pile) -> _StoredPile:
    letter = _LETTER.__getitem__
    divider = ";" if pile.seen else ":"
    stored = tuple.__new__(_StoredPile, pile)
    stored.text = "".join([*map(letter, pile.face_down), divider, *map(letter, pile.face_up)])
    return stored


@lru_cache(_RECENT_PILES)
def _decode_pile(text: str) -> Pile:
    seen = ";" in text
    face_down, face_up = text.split(";" if seen else ":")
    card = _CARD.__getitem__
    pile = _StoredPile(tuple(map(card, face_down)), tuple(map(card, face_up)), seen)
    pile.text = text
    return pile
