"""The two-deck search moves as the rules do."""

import numpy as np
import pytest
from numba import njit

from rouge_forty import solver
from rouge_forty.rules import deal
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.view import look
from rouge_forty.solver.two_deck import moves
from rouge_forty.solver.two_deck.family import FACE, encode
from rouge_forty.solver.two_deck.node import NODE
from tests.solver.positions import TWO_DECK, along, ordered_deals, random_play


@njit
def expand(nodes, stock, listed, children):
    count = moves.list_moves(nodes[0], listed)
    children[: count + 1] = nodes[0]
    for index in range(count):
        moves.play(children[index], listed[index])
    moves.deal(children[count], stock)
    return count + (len(stock) > 0)


def node_of(position):
    face_down = [pile.face_down for pile in position.piles[position.variant.tableau]]
    return encode(look(position.variant, position.piles), face_down)


def contents(node):
    piles = [
        (node["lead"][pile, :runs].tobytes(), node["tail"][pile, :runs].tobytes())
        for pile, runs in enumerate(node["runs"])
    ]
    fields = ("hidden", "built", "completed", "stock", "pile_key", "pile_cost")
    return (*piles, *(node[field].tobytes() for field in fields))


@pytest.mark.ci
@pytest.mark.parametrize("variant", TWO_DECK)
def test_the_same_positions_are_one_move_away(variant):
    opening = deal(variant, seed=solver.find_winnable(variant, map(str, range(20))))
    win = along(opening, solver.solve(opening).moves)
    starts = [*win[::20], *ordered_deals(variant)]
    kinds = set()
    for position in win + [each for start in starts for each in random_play(start, 25)]:
        stock = np.array([FACE[card] for card in position.piles[STOCK].face_down], np.int8)
        listed, children = np.empty(moves.MAX_MOVES, np.int64), np.empty(moves.MAX_MOVES, NODE)
        count = expand(node_of(position), stock, listed, children)
        legal = position.legal_moves()
        assert {contents(child) for child in children[:count]} == {
            contents(node_of(position.play(each.move))[0]) for each in legal
        }
        kinds |= {(each.source[0], (each.target or "-")[0]) for each in legal}
    assert kinds == set(map(tuple, ("tt", "ta", "tb", "tc", "at", "bt", "s-")))
