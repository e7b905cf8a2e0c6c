"""Which cards may leave a pile and which may arrive, as listing and judging both ask."""

from typing import TYPE_CHECKING

from rouge_forty.rules.cards import DECK, IS_RED, KING, Card, Cards
from rouge_forty.rules.description import Group
from rouge_forty.rules.piles import Piles

if TYPE_CHECKING:
    from rouge_forty.rules.variant import Variant


def liftable(group: Group, cards: Cards) -> int:
    """Count the top ones of a pile's face-up cards that may leave it together."""
    if group.run:
        return group.run.run_length(cards)
    return len(cards) if group.lift == "any" else 1 if cards and group.lift == "top" else 0


def carried_cards(group: Group) -> dict[Card, Cards]:
    """Return, for each card, those that may lie on it as it leaves one of the group's piles."""
    if group.run:
        return group.run.followers
    return dict.fromkeys(DECK, DECK if group.lift == "any" else ())


def admits(variant: "Variant", piles: Piles, cards: Cards, count: int, target: int) -> bool:
    """Say whether a pile takes the top `count` of `cards`, given that it accepts their lead."""
    group = variant.group_of[target]
    if group.takes == "many":
        return True
    if group.takes == "whole_run":
        return count == KING and group.build is not None and group.build.run_length(cards) >= KING
    if count == 1 and group.distinct_colors and not piles[target].face_up:
        return not piles_led_by_color(variant, piles, group, cards[-1])
    return count == 1


def piles_led_by_color(variant: "Variant", piles: Piles, group: Group, card: Card) -> list[str]:
    """Return the ids of the group's piles whose first card has this card's color."""
    return [
        pile_id
        for pile_id in group.ids
        if (cards := piles[variant.index_of[pile_id]].face_up) and IS_RED[cards[0]] == IS_RED[card]
    ]


def space_limit(variant: "Variant", piles: Piles, target: int) -> int:
    """Return the most cards that there is room to move onto a pile."""
    if not variant.group_of[target].limited_by_space:
        return len(variant.cards)
    cells = sum([not pile.face_up for pile in piles[variant.cells]])
    columns = sum([not pile.face_up for pile in piles[variant.tableau]])
    return (cells + 1) << (columns - (not piles[target].face_up))
