"""Translating between the rules' positions and moves, and the search's."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rouge_forty.rules import PileView, Position, deal
from rouge_forty.rules.cards import DECK, IS_RED, RANK, Cards
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.view import Knowledge, look, remember
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.compiled.loop_guard import guard_against_loops
from rouge_forty.solver.two_deck.moves import DEAL, FOUNDATION_C, PLACES, summarize
from rouge_forty.solver.two_deck.node import (
    CHAIN,
    COPIES,
    FACES,
    MAX_RUNS,
    NO_PILE,
    NODE,
    PILES,
    UNSEEN,
)
from rouge_forty.solver.two_deck.plans import plan, step
from rouge_forty.solver.two_deck.search import find_win

FACE = {card: (RANK[card] + IS_RED[card]) % 2 * CHAIN + RANK[card] for card in DECK}


def solve(position: Position, budget: int) -> tuple[list[str], bool]:
    piles = look(position.variant, position.piles)
    face_down = [pile.face_down for pile in position.piles[position.variant.tableau]]
    stock = np.array([FACE[card] for card in position.piles[STOCK].face_down], np.int8)
    line, complete = find_win(encode(piles, face_down), stock, budget)
    return _name_moves(piles, line), complete


def hint(knowledge: Knowledge) -> list[str]:
    piles = knowledge.piles
    line = guard_against_loops(encode(piles), partial(plan, unseen=count_unseen(piles)), step)
    return _name_moves(piles, line)


def exercise() -> None:
    position = deal("rouge-forty", seed="42")
    solve(position, 1_000_000)
    hint(remember(VARIANTS[position.variant_id], position.piles))
    step(encode(look(position.variant, position.piles)), DEAL)


def encode(piles: Sequence[PileView], face_down: Sequence[Cards] | None = None) -> Array:
    """Return an array of one node. Unless `face_down` gives them, hidden cards are blank."""
    nodes = np.zeros(1, NODE)
    node = nodes[0]
    node["stock"], node["turning"] = piles[STOCK].face_down, NO_PILE
    for index, pile in enumerate(piles[-PILES:]):
        hidden = (
            [FACE[card] for card in face_down[index]] if face_down else [UNSEEN] * pile.face_down
        )
        leads, tails = hidden[:], hidden[:]
        for face in map(FACE.__getitem__, pile.cards):
            if len(tails) > len(hidden) and tails[-1] == face + 1:
                tails[-1] = face
            else:
                leads.append(face)
                tails.append(face)
        if len(leads) + (piles[STOCK].face_down + PILES - 1 - index) // PILES > MAX_RUNS:
            raise ValueError(f"no game can lead to a pile like {pile.id}")
        node["lead"][index, : len(leads)], node["tail"][index, : len(tails)] = leads, tails
        node["runs"][index], node["hidden"][index] = len(leads), len(hidden)
    for pile in piles:
        if pile.cards and pile.id[0] in "ab":
            node["built"][_foundation_of(pile)] = len(pile.cards)
        elif pile.cards and pile.id[0] == "c":
            node["completed"] += 1
    summarize(nodes)
    return nodes


def count_unseen(piles: Sequence[PileView]) -> Array:
    """Count, for each face, the copies that the player has yet to see."""
    copies = [0] * FACES
    for face in FACE.values():
        copies[face] = COPIES
    for pile in piles:
        for card in pile.cards:
            copies[FACE[card]] -= 1
    return np.array(copies, np.int8)


def _foundation_of(pile: PileView) -> int:
    return 2 * IS_RED[pile.cards[0]] + (pile.id[0] == "b")


def _name_moves(piles: Sequence[PileView], line: list[int]) -> list[str]:
    """Spell a line for the rules, which know a foundation by its place and not its color."""
    names = {index: pile.id for index, pile in enumerate(piles[-PILES:])}
    heights = {pile.id: len(pile.cards) for pile in piles if pile.kind == "foundation"}
    for pile in piles:
        if pile.cards and pile.id[0] in "ab":
            names[PILES + _foundation_of(pile)] = pile.id

    moves = []
    for move in line:
        if move == DEAL:
            moves.append("deal")
            continue
        source, target = divmod(move, PLACES)
        if target == FOUNDATION_C or target not in names:
            group = "c" if target == FOUNDATION_C else "ab"[(target - PILES) % 2]
            names[target] = next(id for id in heights if id[0] == group and not heights[id])
        moves.append(f"{names[source]}-{names[target]}")
        if target >= PILES:
            heights[names[target]] += 1
        if source >= PILES:
            heights[names[source]] -= 1
            if not heights[names[source]]:
                del names[source]
    return moves
