"""A variant: a description, with the tables that interpreting it quickly takes."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from rouge_forty.rules import advice, numbered_deals, seeds
from rouge_forty.rules.cards import DECK, SUITS, Card, Cards
from rouge_forty.rules.description import FORMAT, Description, Group
from rouge_forty.rules.listing import MoveLister
from rouge_forty.rules.moves import LegalMove
from rouge_forty.rules.piles import Fan, Kind, Pile, Piles, Place
from rouge_forty.rules.statements import state_rules

_FANS: dict[Kind, Fan] = {"tableau": "down", "waste": "right"}


class Variant:
    """One game, ready to be played. Piles are known by their index in a position."""

    def __init__(self, description: Description) -> None:
        self.description = description
        self.id, self.name, self.decks = description.id, description.name, description.decks
        self.has_stock = description.deal is not None
        self.cards = self._in_its_suits(DECK * self.decks)

        groups = description.groups
        self.group_of = tuple(group for group in groups for _ in group.ids)
        self.places = tuple(self._place(group, each) for group in groups for each in group.ids)
        self.pile_ids = tuple(place.id for place in self.places)
        self.index_of = {pile_id: index for index, pile_id in enumerate(self.pile_ids)}
        self.cells = self._span("cell")
        self.foundations = self._span("foundation")
        self.tableau = self._span("tableau")
        # For each pile, the cards that may lead a move onto it, by its top card or by None.
        tables = {group: _accepted_cards(group) for group in groups}
        self.accepts = tuple(tables[group] for group in self.group_of)

        # For each tableau pile at the opening: how many cards it gets, and how many lie face down.
        self.opening = tuple(zip(description.opening, description.face_down, strict=True))
        # The column and row of each card of the opening tableau: row by row, left to right.
        self.dealing_order = tuple(
            (column, row)
            for row in range(max(description.opening))
            for column, size in enumerate(description.opening)
            if size > row
        )

    def named(self, piles: Piles, span: slice) -> list[tuple[str, Pile]]:
        """Return the piles of a span, each with its id."""
        return list(zip(self.pile_ids[span], piles[span], strict=True))

    def parse_seed(self, seed: str | int) -> str:
        """Return a seed as this game stores it. Raises `MalformedInput`."""
        text = seeds.parse_seed(seed)
        return str(self._deal_number(text) or text)

    def shuffle(self, seed: str | int) -> Cards:
        """Return a seed's deck in dealing order. Raises `MalformedInput`."""
        number = self._deal_number(seeds.parse_seed(seed))
        deck = numbered_deals.shuffle(number) if number else seeds.shuffle(seed, self.decks)
        return self._in_its_suits(deck)

    def legal_moves(self, piles: Piles) -> list[LegalMove]:
        return self._lister.legal_moves(piles)

    def warnings(self, piles: Piles) -> dict[str, str]:
        return advice.warnings(self, piles)

    def safe_moves(self, piles: Piles, legal_moves: list[LegalMove]) -> list[str]:
        return advice.safe_moves(self, piles, legal_moves)

    def as_json(self) -> dict[str, Any]:
        """Return the description as other interpreters read it."""
        statements = state_rules(self.description)
        return {"format": FORMAT, **asdict(self.description), "statements": statements}

    @cached_property
    def _lister(self) -> MoveLister:
        return MoveLister(self)

    def _deal_number(self, seed: str) -> int | None:
        return numbered_deals.find_number(seed) if self.description.numbered_deals else None

    def _in_its_suits(self, cards: Cards) -> Cards:
        if (suits := self.description.suits) == SUITS:
            return cards
        return tuple(card[0] + suits[SUITS.index(card[1])] for card in cards)

    def _span(self, kind: Kind) -> slice:
        indexes = [index for index, place in enumerate(self.places) if place.kind == kind]
        return slice(indexes[0], indexes[-1] + 1) if indexes else slice(0, 0)

    def _place(self, group: Group, pile_id: str) -> Place:
        kind, offset, deal = group.kind, group.ids.index(pile_id), self.description.deal
        label = kind.title()
        if sum(each.kind == kind for each in self.description.groups) > 1:
            label += f" {pile_id.upper()}"
        elif len(group.ids) > 1:
            label += f" {offset + 1}"
        fan_limit = None if kind == "tableau" else deal.draw if deal and kind == "waste" else 1
        column, fan = group.column + offset, _FANS.get(kind, "none")
        return Place(pile_id, kind, label, group.row, column, group.start, fan, fan_limit)

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"


def _accepted_cards(group: Group) -> dict[Card | None, frozenset[Card]]:
    starters = [card for card in DECK if group.sources and group.start in (None, card[0])]
    followers = group.build.followers if group.build else {}
    return {None: frozenset(starters)} | {top: frozenset(followers.get(top, ())) for top in DECK}
