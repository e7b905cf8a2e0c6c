"""Laying out the opening position."""

from collections.abc import Iterable

from rouge_forty.rules.cards import Card, Cards
from rouge_forty.rules.catalog import DEFAULT_VARIANT, find_variant
from rouge_forty.rules.deck_notation import parse_deck
from rouge_forty.rules.errors import MalformedInput
from rouge_forty.rules.piles import STOCK, Pile
from rouge_forty.rules.position import Position
from rouge_forty.rules.variant import Variant


def deal(
    variant: str = DEFAULT_VARIANT,
    *,
    seed: str | int | None = None,
    deck: str | Iterable[str] | None = None,
) -> Position:
    """Return the opening position, from either a seed or a whole deck in dealing order.

    Raises `MalformedInput` for an unknown variant, a bad seed or an incomplete deck.
    """
    rules = find_variant(variant)
    if seed is not None and deck is None:
        return _lay_out(rules, rules.shuffle(seed))
    if deck is not None and seed is None:
        return _lay_out(rules, parse_deck(deck, rules))
    raise MalformedInput("a deal needs either a seed or a deck")


def _lay_out(variant: Variant, deck: Cards) -> Position:
    cards = iter(deck)
    columns: list[list[Card]] = [[] for _ in variant.opening]
    for column, _ in variant.dealing_order:
        columns[column].append(next(cards))

    piles = [Pile()] * len(variant.places)
    if variant.has_stock:
        piles[STOCK] = Pile(face_down=tuple(cards)[::-1])
    piles[variant.tableau] = [
        Pile(tuple(column[:hidden]), tuple(column[hidden:]))
        for column, (_, hidden) in zip(columns, variant.opening, strict=True)
    ]
    return Position(variant.id, tuple(piles))
