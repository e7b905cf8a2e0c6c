"""Turning a game's description into the tables that the search reads."""

from collections.abc import Iterable

import numpy as np

from rouge_forty.rules.cards import DECK, KING, RANK, SUITS, Card
from rouge_forty.rules.description import Description, Group
from rouge_forty.rules.orders import Order
from rouge_forty.solver.compiled.jit import Array, Record
from rouge_forty.solver.general.limits import MOST_CARDS
from rouge_forty.solver.general.node import GAME, GROUND, KINDS, NO_PILE, UNSEEN

CODE = {card: code for code, card in enumerate(DECK)}
_NEVER = -1


def tabulate(description: Description) -> Array:
    """Return an array of one GAME."""
    games = np.zeros(1, GAME)
    game, tableau = games[0], description.groups[-1]
    groups = [group for group in description.groups for _ in group.ids]
    game["piles"], game["decks"] = len(groups), description.decks
    game["cards"] = len(DECK) * description.decks
    game["gives_back"] = any(each.kind == "foundation" and each.lift != "none" for each in groups)
    game["can_deadlock"] = (
        _has_usual_foundations(description)
        and description.decks == 1
        and tableau.start is not None
        and {group.kind for group in groups} <= {"stock", "foundation", "tableau"}
    )
    for pile, group in enumerate(groups):
        game["kind"][pile], game["group"][pile] = KINDS.index(group.kind), groups.index(group)
        game["capacity"][pile] = group.capacity or MOST_CARDS
        game["fewest"][pile] = KING if group.takes == "whole_run" else 1
        game["most"][pile] = {"one": 1, "whole_run": KING, "many": MOST_CARDS}[group.takes]
        game["sources"][pile] = sum(
            1 << source
            for source, other in enumerate(groups)
            if other.kind in group.sources and other.lift != "none"
        )
        game["limited_by_space"][pile] = group.limited_by_space
        game["distinct_colors"][pile] = group.distinct_colors
    for group in description.groups:
        _tabulate_cards(game, groups.index(group), group)
    for card, code in CODE.items():
        game["parents"][code] = _set_of(each for each in DECK if card in _on(each, tableau.build))
        game["safe_after"][code] = _safe_after(card, description)

    game["stock"] = NO_PILE
    if deal := description.deal:
        kinds = [group.kind for group in groups]
        game["stock"], game["deal_target"] = kinds.index("stock"), kinds.index(deal.to)
        game["deal_stride"] = deal.to == "tableau"
        game["deal_count"] = len(tableau.ids) if deal.to == "tableau" else deal.draw
        game["redeal"], game["needs_filled_piles"] = deal.redeal, deal.needs_filled_piles
    return games


def _tabulate_cards(game: Record, first: int, group: Group) -> None:
    if group.sources:
        starters = (card for card in DECK if group.start in (None, card[0]))
        game["takes"][first, GROUND] = _set_of(starters)
    game["takes"][first, :UNSEEN] = [_set_of(_on(card, group.build)) for card in DECK]
    game["carries"][first, :UNSEEN] = [
        _set_of(DECK if group.lift == "any" else _on(card, group.run)) for card in DECK
    ]


def _safe_after(card: Card, description: Description) -> int:
    """Return the cards that must be home, or able to go, before no win can need this one.

    A card is needed only to hold others. Where those move alone or in runs, it is enough that they
    could go home instead, and so on down. Where they move with whatever is on them, they must be
    home. Nothing is claimed of games in which taking a card away could itself do harm.
    """
    tableau, deal = description.groups[-1], description.deal
    if (
        not _has_usual_foundations(description)
        or (deal and (deal.redeal or deal.needs_filled_piles))
        or not tableau.build
        or tableau.build.step != -1
        or (tableau.run and tableau.run.step != -1)
    ):
        return _NEVER
    held = _on(card, tableau.build)
    if tableau.lift == "any":
        return _set_of([card]) | _set_of(held) << 1
    needed = {card}
    for _ in range(RANK[card]):
        needed |= set(held)
        held = tuple({lower for each in held for lower in _on(each, tableau.build)})
    return _set_of(needed)


def _has_usual_foundations(description: Description) -> bool:
    """Say whether each suit goes home from Ace to King, from any pile, and stays there."""
    usual = Order(1, "suit"), "A", "one", "none", False
    return description.suits == SUITS and all(
        (each.build, each.start, each.takes, each.lift, each.distinct_colors) == usual
        and {"tableau", "cell", "waste"} <= set(each.sources)
        for each in description.groups
        if each.kind == "foundation"
    )


def _on(card: Card, order: Order | None) -> tuple[Card, ...]:
    return order.followers[card] if order else ()


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << CODE[card] for card in cards)
