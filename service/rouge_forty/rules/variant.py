"""The base of every variant, with the judging that they all share."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations

from rouge_forty.rules import tableau
from rouge_forty.rules.cards import Cards
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.foundations import check_room
from rouge_forty.rules.moves import DEAL, LegalMove, deal_move, pile_move
from rouge_forty.rules.piles import STOCK, Pile, Piles, Place


@dataclass(frozen=True, eq=False, repr=False)
class Variant(ABC):
    """One game's permanent rules. A changed rule is a new variant with a new id.

    A subclass must define `after_deal` and `foundation_count`. Where its tableau is not the usual
    one, it overrides `movable_run` and `tableau_count` too. The stock is its first place, and the
    places of one kind are listed together.
    """

    id: str
    name: str
    # The rules in words, a paragraph each.
    rules: tuple[str, ...]
    decks: int
    places: tuple[Place, ...]
    # For each tableau pile at the opening: how many cards it gets, and how many lie face down.
    opening: tuple[tuple[int, int], ...]
    # What else people call it. Case, spaces and punctuation need no entry.
    other_names: tuple[str, ...] = field(default=(), kw_only=True)

    @cached_property
    def pile_ids(self) -> tuple[str, ...]:
        return tuple(place.id for place in self.places)

    @cached_property
    def index_of(self) -> dict[str, int]:
        return {pile_id: index for index, pile_id in enumerate(self.pile_ids)}

    @cached_property
    def tableau(self) -> slice:
        return self._span("tableau")

    @cached_property
    def foundations(self) -> slice:
        return self._span("foundation")

    @cached_property
    def dealing_order(self) -> tuple[tuple[int, int], ...]:
        """The column and row of each card of the opening tableau: row by row, left to right."""
        sizes = [size for size, _ in self.opening]
        return tuple(
            (column, row)
            for row in range(max(sizes))
            for column, size in enumerate(sizes)
            if size > row
        )

    def _span(self, kind: str) -> slice:
        indexes = [index for index, place in enumerate(self.places) if place.kind == kind]
        return slice(indexes[0], indexes[-1] + 1)

    def named(self, piles: Piles, span: slice) -> list[tuple[str, Pile]]:
        """Return the piles of a span, each with its id."""
        return list(zip(self.pile_ids[span], piles[span], strict=True))

    def legal_moves(self, piles: Piles) -> list[LegalMove]:
        """List every move that would be accepted, by trying each. Override it only for speed."""
        moves = []
        for (source, source_id), (target, target_id) in permutations(enumerate(self.pile_ids), 2):
            with suppress(IllegalMove):
                count = self._moving_count(piles, source, target)
                reveals = tableau.uncovers(piles[source], count)
                moves.append(pile_move(source_id, target_id, count, reveals))
        with suppress(IllegalMove):
            left = self.after_deal(piles)[STOCK].face_down
            moves.append(deal_move(abs(len(piles[STOCK].face_down) - len(left))))
        return moves

    def warnings(self, piles: Piles) -> dict[str, str]:
        """Return the legal moves that surely lose, each with why, judged on seen cards alone."""
        return {}

    def safe_moves(self, piles: Piles, legal_moves: list[LegalMove]) -> list[str]:
        """Return those of the legal moves to a foundation that can never cost the win."""
        return []

    def finishing_moves(self, piles: Piles) -> list[LegalMove]:
        """List the moves that a finish should try, best first: to a foundation, then the deal."""
        legal_moves, foundation_ids = self.legal_moves(piles), self.pile_ids[self.foundations]
        scoring = [legal for legal in legal_moves if legal.target in foundation_ids]
        return scoring + [legal for legal in legal_moves if legal.move == DEAL]

    @abstractmethod
    def after_deal(self, piles: Piles) -> Piles:
        """Return the piles after the move `deal`. Raises `IllegalMove`."""

    @abstractmethod
    def foundation_count(self, piles: Piles, run: Cards, target: int) -> int:
        """Count the cards of `run` that an unfinished foundation takes, or raise `IllegalMove`."""

    def tableau_count(self, piles: Piles, run: Cards, target: int) -> int:
        """Count the cards of `run` that a tableau pile takes, or raise `IllegalMove`."""
        return tableau.fitting_count(run, self.pile_ids[target], piles[target])

    def movable_run(self, piles: Piles, source: int) -> Cards:
        """Return the top cards of a pile that could leave it together, or raise `IllegalMove`."""
        place, cards = self.places[source], piles[source].face_up
        if source == STOCK:
            raise IllegalMove(Reason.NOT_A_SOURCE, "cards leave the stock only by the move deal")
        if not cards:
            raise IllegalMove(Reason.EMPTY_SOURCE, f"{place.id} is empty")
        return cards[-tableau.run_length(cards) :] if place.kind == "tableau" else cards[-1:]

    def after_move(self, piles: Piles, source: int, target: int) -> Piles:
        """Return the piles after a move from one to another. Raises `IllegalMove`."""
        count = self._moving_count(piles, source, target)
        after = list(piles)
        after[source] = piles[source].without_top(count)
        after[target] = piles[target].topped_with(piles[source].face_up[-count:])
        return tuple(after)

    def _moving_count(self, piles: Piles, source: int, target: int) -> int:
        place = self.places[target]
        if source == target:
            raise IllegalMove(Reason.SAME_PILE, f"{place.id} cannot move onto itself")
        run = self.movable_run(piles, source)
        if place.kind == "tableau":
            return self.tableau_count(piles, run, target)
        if place.kind != "foundation":
            raise IllegalMove(Reason.NOT_A_TARGET, f"no card can be put on the {place.id}")
        if self.places[source].kind == "foundation":
            raise IllegalMove(
                Reason.BETWEEN_FOUNDATIONS, "a foundation card can only go back to the tableau"
            )
        check_room(place.id, piles[target])
        return self.foundation_count(piles, run, target)

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"
