"""Translating between the rules' positions and moves, and the search's."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from rouge_forty.rules import PileView, Position, deal
from rouge_forty.rules.cards import DECK, IS_RED, RANK, Cards
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.view import Knowledge, look, remember
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.compiled.loop_guard import guard_against_loops
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.two_deck import quick_player
from rouge_forty.solver.two_deck.beam import ROOT
from rouge_forty.solver.two_deck.lookahead import judge_exit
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
from rouge_forty.solver.two_deck.plans import best_chance, is_closed, nearest, plan, step
from rouge_forty.solver.two_deck.search import find_win

FACE = {card: (RANK[card] + IS_RED[card]) % 2 * CHAIN + RANK[card] for card in DECK}
_OTHER_PLANNERS = [partial(nearest, width=width) for width in (64, 256, 1024, 4096)]


def solve(position: Position, budget: int) -> tuple[list[str], bool]:
    piles = look(position.variant, position.piles)
    face_down = [pile.face_down for pile in position.piles[position.variant.tableau]]
    stock = _faces(position.piles[STOCK].face_down)
    line, complete = find_win(encode(piles, face_down), stock, budget)
    return _name_moves(piles, line), complete


def hint(knowledge: Knowledge) -> list[str]:
    piles = knowledge.piles
    # While a deal is left, there is always a hint.
    others = () if piles[STOCK].face_down else _OTHER_PLANNERS
    planner = partial(plan, unseen=count_unseen(piles), judged={})
    line = guard_against_loops(encode(piles), planner, step, others)
    return _name_moves(piles, line)


def is_dead_end(knowledge: Knowledge) -> bool:
    return not knowledge.piles[STOCK].face_down and is_closed(encode(knowledge.piles))


def estimate(knowledge: Knowledge, reveal: str | None, careful: bool) -> float:
    piles, unseen = list(knowledge.piles), count_unseen(knowledge.piles)
    if reveal is None:
        return best_chance(encode(piles), unseen)
    turning = NO_PILE
    if reveal != "deal":
        after = fill_unseen(knowledge).play(reveal)
        source = after.variant.index_of[reveal.partition("-")[0]]
        blank = piles[source]._replace(cards=())
        piles = look(after.variant, after.piles)
        piles[source], turning = blank, source - after.variant.tableau.start
    nodes = encode(piles)
    nodes["turning"] = turning
    return judge_exit(nodes, unseen, careful)


def quick_games(opening: Position) -> Iterator[bool]:
    piles = look(opening.variant, opening.piles)
    face_down = np.zeros((PILES, MAX_RUNS), np.int8)
    for row, pile in zip(face_down, opening.piles[opening.variant.tableau], strict=True):
        row[: len(pile.face_down)] = _faces(pile.face_down)
    stock = _faces(opening.piles[STOCK].face_down)
    return quick_player.games(encode(piles), count_unseen(piles), face_down, stock)


def exercise() -> None:
    position = deal("rouge-forty", seed="42")
    solve(position, 1_000_000)
    knowledge = remember(position.variant, position.piles)
    hint(knowledge)
    estimate(knowledge, "deal", True)
    next(quick_games(position))
    step(encode(look(position.variant, position.piles)), DEAL)


def encode(piles: Sequence[PileView], face_down: Sequence[Cards] | None = None) -> Array:
    """Return an array of one node. Unless `face_down` gives them, hidden cards are blank."""
    nodes = np.zeros(1, NODE)
    node = nodes[0]
    node["stock"], node["turning"], node["parent"] = piles[STOCK].face_down, NO_PILE, ROOT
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


def _faces(cards: Cards) -> Array:
    return np.array([FACE[card] for card in cards], np.int8)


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
