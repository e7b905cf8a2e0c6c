"""Translating between the rules' positions and moves, and the search's."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from rouge_forty.rules import Position, deal
from rouge_forty.rules.cards import ACE, KING, RANK, Card
from rouge_forty.rules.moves import DEAL
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.tableau import FACE, TAKES, run_length
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.compiled.loop_guard import guard_against_loops
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.klondike import quick_player
from rouge_forty.solver.klondike.cardsets import BIT
from rouge_forty.solver.klondike.dead_ends import is_closed
from rouge_forty.solver.klondike.moves import HOME
from rouge_forty.solver.klondike.node import LAYOUT, NODE, PILES, TALON, rewind
from rouge_forty.solver.klondike.plans import plan, playable_talon, step, talon_first
from rouge_forty.solver.klondike.search import find_win
from rouge_forty.solver.klondike.trials import ONE_DEAL, count_wins

_WASTE = 1
_TRIALS, _CAREFUL_TRIALS = 192, 1024
_CARD = {bit: card for card, bit in BIT.items()}


def solve(position: Position, budget: int) -> tuple[list[str], bool]:
    line, complete = find_win(*encode(position), budget)
    return list(_spell_out(position, line)), complete


def hint(knowledge: Knowledge) -> list[str]:
    position, stock_seen = fill_unseen(knowledge), _is_stock_seen(knowledge)
    line = list(_guarded_plan(*_frozen(position, stock_seen), stock_seen))
    moves: list[str] = []
    for move in _spell_out(position, line):
        if move == DEAL:
            # Until a card leaves the waste, deal first. Otherwise the next plan could undo these
            # moves and deal too, and a player of whole plans would cycle the stock for ever.
            return [*moves, DEAL] if any(each.startswith("waste") for each in moves) else [DEAL]
        moves.append(move)
    return moves or ([] if stock_seen else [DEAL])


# The deals towards a card each take a hint, and all rest on the same plan.
@lru_cache(maxsize=1024)
def _guarded_plan(node: bytes, layout: bytes, stock_seen: bool) -> tuple[int, ...]:
    nodes, layouts = _thawed(node, layout)
    is_all_seen = stock_seen and nodes["depth"].max() <= 1
    line = guard_against_loops(
        nodes,
        partial(plan, layouts=layouts, stock_seen=stock_seen),
        lambda ahead, move: step(ahead, move, layouts),
        [partial(talon_first, layouts=layouts)] if is_all_seen else [],
    )
    return tuple(line)


def is_dead_end(knowledge: Knowledge) -> bool:
    return _is_stock_seen(knowledge) and is_closed(*encode(fill_unseen(knowledge)))


def estimate(knowledge: Knowledge, reveal: str | None, careful: bool) -> float:
    if reveal is None and is_dead_end(knowledge):
        return 0.0
    position, stock_seen = fill_unseen(knowledge), _is_stock_seen(knowledge)
    way: tuple[int, ...] = ()
    if reveal == DEAL and stock_seen:
        position = position.play(DEAL)
    elif reveal == DEAL:
        way = (ONE_DEAL,)
    elif reveal:
        source, target = reveal.split("-")
        anchor = position.piles[position.variant.index_of[source]].face_up[0]
        way = (BIT[anchor] + HOME * target.startswith("f"),)
    deals = _CAREFUL_TRIALS if careful else _TRIALS
    # Half a win and half a loss are added, since no sample makes anything certain.
    return (_trial_wins(*_frozen(position, stock_seen), stock_seen, way, deals) + 0.5) / (deals + 1)


# Passing through the stock again and again asks the same question each time.
@lru_cache(maxsize=1024)
def _trial_wins(
    node: bytes, layout: bytes, stock_seen: bool, way: tuple[int, ...], deals: int
) -> int:
    return count_wins(*_thawed(node, layout), stock_seen, list(way), range(deals))


def quick_games(opening: Position) -> Iterator[bool]:
    return quick_player.games(*encode(opening))


def exercise() -> None:
    position = deal("klondike", seed="1")
    solve(position, 1_000_000)
    knowledge = remember(position.variant, position.piles)
    hint(knowledge)
    estimate(knowledge, None, False)
    is_closed(*encode(position))
    playable_talon(*encode(position))
    next(quick_games(position))


def encode(position: Position) -> tuple[Array, Array]:
    """Return arrays of one node and of its layout."""
    variant, piles = position.variant, position.piles
    assert variant.description.deal
    nodes, layouts = np.zeros(1, NODE), np.zeros(1, LAYOUT)
    node, layout = nodes[0], layouts[0]
    talon = piles[_WASTE].face_up + piles[STOCK].face_down[::-1]
    columns = piles[variant.tableau]
    if len(talon) > TALON or any(
        len(pile.face_down) >= PILES or run_length(pile.face_up) < len(pile.face_up)
        for pile in columns
    ):
        raise ValueError("no game can lead to this position")

    layout["talon"][: len(talon)] = [BIT[card] for card in talon]
    layout["talon_size"], layout["draw"] = len(talon), variant.description.deal.draw
    node["talon"], node["drawn"] = _set_of(talon), len(piles[_WASTE].face_up)
    node["home"] = sum(_set_of(pile.face_up) for pile in piles[variant.foundations])
    node["face_up"] = sum(_set_of(pile.face_up) for pile in columns)
    for index, pile in enumerate(columns):
        if pile.face_down or (pile.face_up and RANK[pile.face_up[0]] != KING):
            cards = pile.face_down + pile.face_up[:1]
            layout["piles"][index, : len(cards)] = [BIT[card] for card in cards]
            node["depth"][index] = len(cards)
            node["anchors"] |= _set_of(cards[-1:])
    return nodes, layouts


def _is_stock_seen(knowledge: Knowledge) -> bool:
    return knowledge.stock is not None or not knowledge.piles[STOCK].face_down


def _frozen(position: Position, stock_seen: bool) -> tuple[bytes, bytes]:
    """Encode a position as a cache's key, the same wherever repeatable deals have left it."""
    nodes, layouts = encode(position)
    if stock_seen:
        rewind(nodes, layouts)
    return nodes.tobytes(), layouts.tobytes()


def _thawed(node: bytes, layout: bytes) -> tuple[Array, Array]:
    return np.frombuffer(bytearray(node), NODE), np.frombuffer(bytearray(layout), LAYOUT)


def _set_of(cards: tuple[Card, ...]) -> int:
    return sum(1 << BIT[card] for card in cards)


def _spell_out(position: Position, line: list[int]) -> Iterator[str]:
    """Yield the line as real moves, with the deals and crossings that it takes for granted."""
    for index, step_taken in enumerate(line):
        card, goes_home = _CARD[step_taken % HOME], step_taken >= HOME
        while True:
            move, is_preparation = _next_move(position, card, goes_home, line[index:])
            yield move
            position = position.play(move)
            if not is_preparation:
                break


def _next_move(
    position: Position, card: Card, goes_home: bool, rest: list[int]
) -> tuple[str, bool]:
    """Return a move towards playing the card, and whether it only prepares for that."""
    variant, piles = position.variant, position.piles
    if card in piles[STOCK].face_down or card in piles[_WASTE].face_up[:-1]:
        return DEAL, True
    source, cards = next(
        (id, pile.face_up)
        for id, pile in zip(variant.pile_ids, piles, strict=True)
        if card in pile.face_up
    )
    if not goes_home:
        return f"{source}-{_pile_for(position, card, rest)}", False
    if card != cards[-1]:
        return f"{source}-{_pile_for(position, cards[cards.index(card) + 1], rest)}", True
    suit = "" if RANK[card] == ACE else card[1]
    target = next(
        id
        for id, pile in variant.named(piles, variant.foundations)
        if (pile.face_up[0][1] if pile.face_up else "") == suit
    )
    return f"{source}-{target}", False


def _pile_for(position: Position, card: Card, rest: list[int]) -> str:
    """Choose the pile for a card: the one whose top card goes home last, which saves a move."""
    columns = position.variant.named(position.piles, position.variant.tableau)
    if RANK[card] == KING:
        return next(id for id, pile in columns if not pile.face_up)
    leaving = {
        id: HOME + BIT[pile.face_up[-1]]
        for id, pile in columns
        if pile.face_up and TAKES[pile.face_up[-1]] == FACE[card]
    }
    return max(
        leaving, key=lambda id: rest.index(leaving[id]) if leaving[id] in rest else len(rest)
    )
