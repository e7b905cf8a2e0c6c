"""Moves that surely lose, and moves that surely do not, judged on face-up cards alone."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from rouge_forty.rules.cards import IS_RED, RANK, SUITS, Card, color_name
from rouge_forty.rules.description import SafeRule
from rouge_forty.rules.fitting import piles_led_by_color
from rouge_forty.rules.moves import LegalMove
from rouge_forty.rules.orders import Order
from rouge_forty.rules.piles import Piles

if TYPE_CHECKING:
    from rouge_forty.rules.variant import Variant

# For each suit, the rank up to which every copy of its cards is on a foundation.
_Heights: TypeAlias = dict[str, int]
# For each suit: the two of the other color, then the other one of its own.
_OTHER_SUITS = {"C": "DHS", "D": "CSH", "H": "CSD", "S": "DHC"}


def warnings(variant: "Variant", piles: Piles) -> dict[str, str]:
    """Return the legal moves that surely lose, each with why."""
    found = {}
    for group in variant.description.groups:
        if not group.balanced_colors:
            continue
        share = len(group.ids) // 2
        if sum([1 for each in group.ids if piles[variant.index_of[each]].face_up]) < share:
            continue
        for legal in variant.legal_moves(piles):
            if legal.target not in group.ids:
                continue
            lead = piles[variant.index_of[legal.source]].face_up[-legal.count]
            if len(piles_led_by_color(variant, piles, group, lead)) == share:
                color = color_name(IS_RED[lead])
                found[legal.move] = (
                    f"a third run led by a {color} King leaves too few {color} Kings for "
                    "Foundations A and B, so the game could never be won"
                )
    return found


def safe_moves(variant: "Variant", piles: Piles, legal_moves: list[LegalMove]) -> list[str]:
    """Return, for each card that can go to a foundation and never cost the win, one such move."""
    rules, deal = variant.description.safe_moves, variant.description.deal
    build = variant.group_of[variant.tableau.start].build
    if not rules or not build:
        return []
    by_source: dict[str, str] = {}
    for legal in legal_moves:
        # The moves to foundations are listed first.
        if legal.target not in variant.pile_ids[variant.foundations]:
            break
        # Taking a card from the waste regroups a stock that is drawn in threes.
        if legal.source in by_source or (legal.source == "waste" and deal and deal.draw > 1):
            continue
        card, heights = piles[variant.index_of[legal.source]].face_up[-1], _heights(variant, piles)
        if any(_SAFE_RULES[rule](card, heights, build) for rule in rules):
            by_source[legal.source] = legal.move
    return list(by_source.values())


def _heights(variant: "Variant", piles: Piles) -> _Heights:
    sizes: dict[str, list[int]] = {suit: [] for suit in SUITS}
    for _, built, _ in piles[variant.foundations]:
        if built:
            sizes[built[0][1]].append(len(built))
    return {suit: min(each) if len(each) == variant.decks else 0 for suit, each in sizes.items()}


def _is_unneeded(card: Card, heights: _Heights, build: Order) -> bool:
    """Say whether all that could be built on the card is home, and its twin could go home too."""
    suits = {card[1], *(follower[1] for follower in build.followers[card])}
    return all(heights[suit] >= RANK[card] - 1 for suit in suits)


def _is_two_above(card: Card, heights: _Heights, build: Order) -> bool:
    """Say whether every card that could be built on this one can go to a foundation instead."""
    first, second, same_color = (heights[suit] for suit in _OTHER_SUITS[card[1]])
    return RANK[card] <= min(first + 2, second + 2, same_color + 3)


_SAFE_RULES: dict[SafeRule, Callable[[Card, _Heights, Order], bool]] = {
    "unneeded": _is_unneeded,
    "two_above": _is_two_above,
}
