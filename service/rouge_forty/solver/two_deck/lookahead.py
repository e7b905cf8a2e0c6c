"""Looking past the next reveal: imagining its cards, and rating the best play after each."""

from collections import Counter
from math import exp, log

import numpy as np

from rouge_forty.solver.compiled.hashes import shuffle
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.two_deck.beam import (
    COST_PER_LOG_ODDS,
    NOT_WON,
    Beam,
    new_beam,
    spread,
    start,
)
from rouge_forty.solver.two_deck.moves import put, turn_up
from rouge_forty.solver.two_deck.network import load_weights, log_odds
from rouge_forty.solver.two_deck.node import FACES, NO_PILE, NODE, PILES
from rouge_forty.solver.two_deck.shortlist import cost_at, size

# The exits that get a second look: the best few of each kind, if they are near the very best.
_CANDIDATES = 6
_OF_A_KIND = 3
_MARGIN = COST_PER_LOG_ODDS // 2
_IMAGINED_DEALS = 24
# The share of an exit's log-odds that comes from looking ahead. The rest is the network's own.
_TRUST = 0.6
# The narrow beam that the network was trained with, so that the two opinions are on one scale.
_WIDTH = _PATIENCE = 4
_NEARLY_SURE = 0.999
_IDENTITY = ("pile_key", "built", "completed", "turning")


def choose_exit(exits: Array, costs: Array, unseen: Array, judged: dict[bytes, float]) -> int:
    """Return the index of the best of some exits, which the network has put in order.

    `judged` keeps the ratings, since the plans along one line lead to the same exits.
    """

    def rating(index: int) -> float:
        key = b"".join(exits[index][field].tobytes() for field in _IDENTITY)
        if key not in judged:
            judged[key] = judge_exit(exits[index:], unseen, careful=True)
        return judged[key]

    candidates, of_kind = [], Counter[int]()
    for index, kind in enumerate(exits["turning"][costs <= costs[0] + _MARGIN].tolist()):
        of_kind[kind] += 1
        if of_kind[kind] <= _OF_A_KIND:
            candidates.append((of_kind[kind], index))
    indexes = sorted(index for _, index in sorted(candidates)[:_CANDIDATES])
    return max(indexes, key=rating) if len(indexes) > 1 else 0


def judge_exit(nodes: Array, unseen: Array, careful: bool) -> float:
    """Rate `nodes[0]`, which is about to reveal, from 0 to 1. To be `careful` is to look ahead."""
    beam = new_beam(_WIDTH, 1, _PATIENCE, 1 << 62, load_weights())
    beam.notes["unseen"] = unseen
    faces = np.repeat(np.arange(FACES, dtype=np.int8), unseen)
    deals = _IMAGINED_DEALS if careful else 0
    odds, ahead = _judge(beam, nodes, np.empty(1, NODE), faces, faces[:0], deals)
    if careful:
        ahead = min(max(ahead, 1 - _NEARLY_SURE), _NEARLY_SURE)
        odds += _TRUST * (log(ahead / (1 - ahead)) - odds)
    return 1 / (1 + exp(-odds))


def chance_of(cost: int) -> float:
    return 1 / (1 + exp(cost / COST_PER_LOG_ODDS))


@kernel
def _judge(
    beam: Beam, nodes: Array, after: Array, faces: Array, no_stock: Array, deals: int
) -> tuple[float, float]:
    """Return the network's log-odds, and the mean chance after the reveal unless `deals` is 0."""
    node, notes = nodes[0], beam.notes[0]
    odds = log_odds(node, notes, beam.weights, beam.units)
    turning = node.turning != NO_PILE
    shown = 1 if turning else min(PILES, node.stock)
    # A card that turns up is tried as each unseen face. Deals use up the cards before reusing any.
    trials = len(faces) if turning and deals else deals
    total, chance, left = 0.0, 0.0, 0
    for trial in range(trials):
        if turning:
            left = trial
        elif (left := left - shown) < 0:
            shuffle(faces, trial)
            left = len(faces) - shown
        if not (turning and trial and faces[trial] == faces[trial - 1]):
            after[0] = node
            reveal(after[0], notes.unseen, faces[left : left + shown])
            chance = _best_chance(beam, after[0], no_stock)
            for index in range(left, left + shown):
                notes.unseen[faces[index]] += 1
        total += chance
    return odds, total / max(trials, 1)


@inlined
def reveal(node: Record, unseen: Array, faces: Array) -> None:
    """Turn up the card that is about to turn, or else deal, with these faces in order."""
    for index in range(len(faces)):
        face = wide(faces[index])
        unseen[face] -= 1
        if node.turning != NO_PILE:
            turn_up(node, face)
        else:
            node.stock -= 1
            put(node, index, face)


@inlined
def _best_chance(beam: Beam, node: Record, no_stock: Array) -> float:
    start(beam, node)
    if spread(beam, no_stock) != NOT_WON:
        return 1.0
    return 1 / (1 + exp(cost_at(beam.exits, 0) / COST_PER_LOG_ODDS)) if size(beam.exits) else 0.0
