"""Endings of any described game, with few enough cards left for a search that prunes nothing."""

from itertools import pairwise
from random import Random

from rouge_forty.rules import Position
from rouge_forty.rules.cards import KING
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import STOCK, Pile


def short_game(variant_id, seed, cards_left):
    """Most cards are home, and the others lie shuffled in the stock and on the piles."""
    variant, random = VARIANTS[variant_id], Random(seed)
    description, piles = variant.description, [Pile()] * len(variant.places)
    suits = [variant.cards[first : first + KING] for first in range(0, len(variant.cards), KING)]
    random.shuffle(suits)
    if variant.group_of[variant.foundations.start].takes == "whole_run":
        # A shuffled suit has too many orders, so it is cut into a few runs.
        cuts = [0, *sorted(random.sample(range(1, KING), cards_left % 5 + 1)), KING]
        left, homes = suits[0][::-1], [(), *(suit[::-1] for suit in suits[1:])]
        pieces = [left[start:end] for start, end in pairwise(cuts)]
    else:
        open_suits = random.choices(range(random.choice((2, 4))), k=cards_left)
        homes = [suit[: KING - open_suits.count(index)] for index, suit in enumerate(suits)]
        pieces = [
            (card,) for suit, home in zip(suits, homes, strict=True) for card in suit[len(home) :]
        ]
    random.shuffle(pieces)
    rest = [card for piece in pieces for card in piece]
    piles[variant.foundations] = [Pile((), home) for home in homes]
    if variant.has_stock:
        piles[STOCK] = Pile(tuple(rest.pop() for _ in range(random.choice((0, 2, 4)))))
    width = len(variant.opening)
    ends = [0, *sorted(random.choices(range(len(rest)), k=width - 1)), len(rest)]
    for column in range(width):
        cards = tuple(rest[ends[column] : ends[column + 1]])
        hidden = random.randrange(len(cards)) if cards and any(description.face_down) else 0
        piles[variant.tableau.start + column] = Pile(cards[:hidden], cards[hidden:])
    return Position(variant_id, tuple(piles))


def reaches(start, goal, limit):
    """Say whether legal moves lead to a position that meets the goal. None if there are too many.

    Nothing is pruned, but for positions that differ only in which of like piles is which.
    """
    seen, waiting = {_up_to_pile_order(start)}, [start]
    while waiting and len(seen) < limit:
        position = waiting.pop()
        if goal(position):
            return True
        for child in sorted(map(position.after, position.legal_moves()), key=lambda at: at.score):
            if (key := _up_to_pile_order(child)) not in seen:
                seen.add(key)
                waiting.append(child)
    return None if waiting else False


def _up_to_pile_order(position):
    variant, piles = position.variant, position.piles
    deal = variant.description.deal
    if deal and deal.to == "tableau" and piles[STOCK].face_down:
        return piles
    return tuple(sorted(zip([group.ids for group in variant.group_of], piles, strict=True)))
