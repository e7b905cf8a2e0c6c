"""How far a position looks from a win, by a quick rule of thumb. Lower is better."""

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled.jit import Record, inlined
from rouge_forty.solver.two_deck.node import FOUNDATIONS, PILES, UNSEEN, rank_of

# Costs of a pile.
BREAK = 40
FACE_DOWN = 20
RUN_ON_LOWER_CARD = 30
CARD_ON_LOWER_CARD = 4
BURIED_KING = 20
RUN_UNDER_KING = 8
CROWDING = 1
OCCUPIED = 30
# Rewards.
FOUNDATION_CARD = 8
COMPLETED_RUN = 120


@inlined
def pile_cost(node: Record, pile: int) -> int:
    runs = node.runs[pile]
    cost = FACE_DOWN * node.hidden[pile] + CROWDING * runs * runs + (OCCUPIED if runs else 0)
    lowest = KING
    for level in range(runs):
        if node.lead[pile, level] == UNSEEN:
            cost += BREAK + RUN_ON_LOWER_CARD
            continue
        lead, tail = rank_of(node.lead[pile, level]), rank_of(node.tail[pile, level])
        if level or lead != KING:
            cost += BREAK
        if level and lead == KING:
            cost += BURIED_KING + RUN_UNDER_KING * level
        if lead > lowest:
            cost += RUN_ON_LOWER_CARD + CARD_ON_LOWER_CARD * (lead - max(lowest, tail - 1))
        lowest = min(lowest, tail)
    return int(cost)


@inlined
def untidiness(node: Record) -> int:
    cost = -COMPLETED_RUN * node.completed
    for foundation in range(FOUNDATIONS):
        cost -= FOUNDATION_CARD * node.built[foundation]
    for pile in range(PILES):
        cost += node.pile_cost[pile]
    return int(cost)
