"""Listing the legal moves. Programs can see their order, so it is permanent.

This is a bot's hot path, so targets are found by arithmetic. A set of piles is a number with a bit
for each, and one long number holds such a set for every card: the piles that would accept it.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from rouge_forty.rules import stock
from rouge_forty.rules.cards import DECK, KING, Card
from rouge_forty.rules.description import Group
from rouge_forty.rules.fitting import admits, carried_cards, space_limit
from rouge_forty.rules.moves import LegalMove, deal_move, pile_move
from rouge_forty.rules.piles import Piles

if TYPE_CHECKING:
    from rouge_forty.rules.variant import Variant


class MoveLister:
    """A variant's tables for listing its moves."""

    def __init__(self, variant: "Variant") -> None:
        self._variant = variant
        groups = variant.group_of
        # Where each card's set of piles lies in the long number.
        self._shift = {card: number * len(groups) for number, card in enumerate(DECK)}
        self._targets = [
            (target, {top: self._bits(target, leads) for top, leads in accepts.items()})
            for target, accepts in enumerate(variant.accepts)
            if groups[target].sources
        ]
        # The piles that may refuse a move although its lead card and its count suit them.
        self._with_named_rules = {
            target
            for target, group in enumerate(groups)
            if group.takes == "whole_run" or group.distinct_colors or group.limited_by_space
        }
        self._sources = [
            (
                source,
                carried_cards(group),
                self._reach(source),
                [_stage(group, to) for to in groups],
            )
            for source, group in enumerate(groups)
            if group.lift != "none"
        ]

    def legal_moves(self, piles: Piles) -> list[LegalMove]:
        """List the moves to foundations, within the tableau, onto it, to cells, and then the deal.

        Each of those is ordered by source, by the largest count for each target, and by target.
        A pair of piles' smaller counts follow its largest.
        """
        variant, shift, pile_ids = self._variant, self._shift, self._variant.pile_ids
        accepting = 0
        for target, by_top in self._targets:
            cards = piles[target].face_up
            accepting |= by_top[cards[-1] if cards else None]

        stages: tuple[list[LegalMove], ...] = ([], [], [], [])
        choices: dict[int, tuple[int, ...]] = {}
        for source, carries, reach, stage_of in self._sources:
            cards, count, above = piles[source].face_up, 0, None
            for lead in cards[::-1]:
                if above and above not in carries[lead]:
                    break
                above, count = lead, count + 1
                if targets := accepting >> shift[lead] & reach[count]:
                    for target in _members(targets):
                        if target not in self._with_named_rules or (
                            admits(variant, piles, cards, count, target)
                            and (count == 1 or count <= space_limit(variant, piles, target))
                        ):
                            choices[target] = (count, *choices.pop(target, ()))
            if not choices:
                continue
            for target, counts in choices.items():
                for count in counts:
                    reveals = count == len(cards) and piles[source].face_down != ()
                    stages[stage_of[target]].append(
                        pile_move(
                            pile_ids[source], pile_ids[target], count, reveals, count < counts[0]
                        )
                    )
            choices = {}
        moves = stages[0] + stages[1] + stages[2] + stages[3]
        if dealt := stock.count_to_deal(variant, piles):
            moves.append(deal_move(dealt))
        return moves

    def _bits(self, target: int, leads: frozenset[Card]) -> int:
        return sum(1 << self._shift[lead] + target for lead in leads)

    def _reach(self, source: int) -> list[int]:
        """Return, for each count, the set of piles that might take so many cards from this one."""
        groups = self._variant.group_of
        takers = {"one": 0, "many": 0, "whole_run": 0}
        for target, group in enumerate(groups):
            if target != source and groups[source].kind in group.sources:
                takers[group.takes] |= 1 << target
        reach = [takers["many"]] * (len(self._variant.cards) + 1)
        reach[1] |= takers["one"]
        reach[KING] |= takers["whole_run"]
        return reach


def _stage(source: Group, target: Group) -> int:
    if target.kind == "tableau":
        return 1 if source.kind == "tableau" else 2
    return 0 if target.kind == "foundation" else 3


@lru_cache(4096)
def _members(piles: int) -> tuple[int, ...]:
    return tuple(index for index in range(piles.bit_length()) if piles >> index & 1)
