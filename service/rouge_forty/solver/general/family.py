"""Translating between the rules' positions and moves, and the search's."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

import numpy as np

from rouge_forty.rules import Position, deal
from rouge_forty.rules.moves import DEAL
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.general.games import Game, game_of
from rouge_forty.solver.general.loops import without_loops
from rouge_forty.solver.general.moves import NO_MOVE, step
from rouge_forty.solver.general.node import FACE_DOWN, NODE, UNSEEN
from rouge_forty.solver.general.plans import Planner, find_exits
from rouge_forty.solver.general.search import EXHAUSTED, new_search
from rouge_forty.solver.general.style import TERMS
from rouge_forty.solver.general.tables import CODE
from rouge_forty.solver.general.trials import ENDING_ROOM, WIN, play_out
from rouge_forty.solver.general.wins import find_win

# A hint gives up once its plans have looked at this many positions, or there are this many plans.
_HINT_BUDGET, _MOST_PLANS = 8_000_000, 64
# How many times the usual noise the quick player has, so that its tries differ.
_CARELESSNESS = 6


class _OutOfBudget(Exception):
    pass


def solve(position: Position, budget: int) -> tuple[list[str], bool]:
    line, is_complete, _ = find_win(_game(position), encode(position), budget)
    return _name_moves(position, line), is_complete


def hint(knowledge: Knowledge) -> list[str]:
    position = fill_unseen(knowledge)
    game, nodes = _game(position), encode(position, as_seen=True)
    planner = Planner(game, _unseen(position))
    spent: list[int] = []

    def plan(node: bytes) -> list[int]:
        if sum(spent) > _HINT_BUDGET or len(spent) == _MOST_PLANS:
            raise _OutOfBudget
        line, _, positions = planner.plan(np.frombuffer(bytearray(node), NODE))
        spent.append(positions)
        return line

    try:
        return _name_moves(position, without_loops(nodes.tobytes(), plan, partial(_step, game)))
    except _OutOfBudget:
        return []


def is_dead_end(knowledge: Knowledge) -> bool:
    position = fill_unseen(knowledge)
    search, outcome = find_exits(_game(position), encode(position, as_seen=True))
    return outcome == EXHAUSTED and not search.state["exits"][0]


def quick_games(opening: Position) -> Iterator[float]:
    """Some games are seldom won, so a loss counts for the cards that went home or turned up."""
    game, nodes = _game(opening), encode(opening, as_seen=True)
    room, costs = game.trials.room, np.empty(1, np.int64)
    careless = game.playing.copy()
    careless["weights"][..., TERMS.index("noise")] *= _CARELESSNESS
    search = new_search(game.tables, careless, nodes, room * ENDING_ROOM)
    to_do = _left_to_do(nodes, opening)
    for salt in count(1):
        search.board["salt"] = salt << 16
        play_out(search, nodes, NO_MOVE, _unseen(opening)[np.newaxis], room, 0, costs)
        yield 1 if costs[0] == WIN else 1 - _left_to_do(search.nodes, opening) / to_do


def exercise() -> None:
    position = deal("spider-1-suit", seed="1")
    hint(remember(position.variant, position.piles))
    next(quick_games(position))


def encode(position: Position, *, as_seen: bool = False) -> Array:
    """Return an array of one node. With `as_seen`, the cards that were never seen are blank."""
    cards: list[int] = []
    ends = [0]
    for pile, place in zip(position.piles, position.variant.places, strict=True):
        is_blank, flag = as_seen and not pile.seen, FACE_DOWN * (place.kind == "tableau")
        cards += [flag + (UNSEEN if is_blank else CODE[card]) for card in pile.face_down]
        cards += [CODE[card] for card in pile.face_up]
        ends.append(len(cards))
    nodes = np.zeros(1, NODE)
    nodes["cards"][0, : len(cards)], nodes["ends"][0, : len(ends)] = cards, ends
    return nodes


def _left_to_do(nodes: Array, opening: Position) -> int:
    """Count the cards that are not home, and once more those that are face down."""
    variant, cards, ends = opening.variant, nodes["cards"][0], nodes["ends"][0].tolist()
    home = ends[variant.foundations.stop] - ends[variant.foundations.start]
    return len(variant.cards) - int(home) + int((cards >= FACE_DOWN).sum())


def _game(position: Position) -> Game:
    return game_of(position.variant.description)


def _unseen(position: Position) -> Array:
    piles = (pile for pile in position.piles if not pile.seen)
    return np.array([CODE[card] for pile in piles for card in pile.face_down], np.uint8)


def _step(game: Game, node: bytes, move: int) -> bytes | None:
    nodes = np.frombuffer(bytearray(node), NODE)
    return None if step(nodes, move, game.tables) else nodes.tobytes()


def _name_moves(position: Position, line: Sequence[int]) -> list[str]:
    """Spell a line for the rules. Every move has its count, though few need one."""
    ids = position.variant.pile_ids
    moves = ((ids[move & 31], ids[move >> 5 & 31], move >> 10) for move in line)
    return [
        DEAL if "stock" in (source, target) else f"{source}-{target}:{cards}"
        for source, target, cards in moves
    ]
