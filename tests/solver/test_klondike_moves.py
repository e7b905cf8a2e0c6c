"""The Klondike search moves as the rules do, and leaves out no move that a win needs."""

import numpy as np
import pytest
from numba import njit

from rouge_forty import solver
from rouge_forty.rules import deal
from rouge_forty.rules.cards import KING, RANK
from rouge_forty.solver.klondike.cardsets import ALL, BIT
from rouge_forty.solver.klondike.family import encode
from rouge_forty.solver.klondike.moves import HOME, legal_cards, play
from rouge_forty.solver.klondike.node import NODE, drawable, position_key
from rouge_forty.solver.klondike.search import is_new
from tests.solver.positions import KLONDIKE, along, klondike_ending, random_play


@njit
def expand(nodes, layouts, listed, children):
    """Make every legal move, with none left out as needless. Returns how many there are."""
    going_home, to_piles = legal_cards(nodes[0], drawable(nodes[0], layouts[0]))
    count = 0
    for move in range(2 * HOME):
        if (going_home if move >= HOME else to_piles) >> move % HOME & 1:
            listed[count], children[count] = move, nodes[0]
            play(children[count], layouts[0], move)
            count += 1
    return count


@njit
def wins_by_any_moves(stack, layouts, listed, children, seen):
    """1 if `stack[0]` can be won, 0 if not, and -1 if the search is too large to tell."""
    size, visited = 1, 0
    while size:
        size -= 1
        if stack[size].home == ALL:
            return 1
        for index in range(expand(stack[size:], layouts, listed, children)):
            if is_new(seen, position_key(children[index], layouts[0])):
                stack[size] = children[index]
                size, visited = size + 1, visited + 1
                if visited == len(stack):
                    return -1
    return 0


def contents(node):
    return tuple(int(node[field]) for field in ("face_up", "anchors", "talon", "home"))


def moves_by_the_rules(start):
    """Each move and its outcome, after any deals and any crossings of runs between piles."""
    outcomes, seen, waiting = set(), {start}, [start]
    while waiting:
        position = waiting.pop()
        for legal in position.legal_moves():
            after = position.play(legal.move)
            if legal.target:
                pile = position.piles[position.variant.index_of[legal.source]]
                card = pile.face_up[-legal.count]
                if legal.source[0] != "t" or legal.target[0] != "t":
                    is_free = False
                elif RANK[card] == KING and not pile.face_down:
                    continue
                else:
                    is_free = legal.count < len(pile.face_up)
                if not is_free:
                    move = BIT[card] + HOME * (legal.target[0] == "f")
                    outcomes.add((move, contents(encode(after)[0][0])))
                    continue
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return outcomes


@pytest.mark.parametrize("variant", KLONDIKE)
def test_the_same_positions_are_one_move_away(variant):
    opening = deal(variant, seed=solver.find_winnable(variant, map(str, range(20))))
    win = along(opening, solver.solve(opening).moves)
    wandering = [random_play(start, 60)[::12] for start in win[::20]]
    for position in win[::4] + [each for game in wandering for each in game]:
        listed, children = np.empty(2 * HOME, np.int64), np.empty(2 * HOME, NODE)
        count = expand(*encode(position), listed, children)
        found = {(int(listed[index]), contents(children[index])) for index in range(count)}
        assert found == moves_by_the_rules(position)


@pytest.mark.ci
@pytest.mark.parametrize("variant", KLONDIKE)
def test_leaving_moves_out_never_loses_a_win(variant):
    positions = [deal(variant, seed=seed) for seed in range(300)]
    positions += [klondike_ending(variant, seed) for seed in range(1500)]
    stack, confirmed = np.empty(20_000, NODE), 0
    listed, children = np.empty(2 * HOME, np.int64), np.empty(2 * HOME, NODE)
    for position in positions:
        if solver.solve(position, 5000).verdict == "unwinnable":
            stack[:1], layouts = encode(position)
            outcome = wins_by_any_moves(stack, layouts, listed, children, np.zeros(1 << 15, int))
            assert outcome != 1
            confirmed += outcome == 0
    assert confirmed >= 100
