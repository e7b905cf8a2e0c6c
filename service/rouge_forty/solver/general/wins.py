"""Winning with every card known: ever larger searches, each with its own noise."""

from typing import NamedTuple

from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.general.games import Game
from rouge_forty.solver.general.search import EXHAUSTED, WON, explore, line_to, new_search
from rouge_forty.solver.general.shorten import shorten
from rouge_forty.solver.interrupt import stop_if_asked

# A deal that these searches have won may be stored as winnable. So they must stay as they are, in
# this order, and so must the styles for solving. The largest takes about 100 MB.
ROOMS = (*(11_000 << doubled for doubled in range(10)), 11_000 << 9)


class Attempt(NamedTuple):
    # A win, or no moves.
    line: list[int]
    # Whether the search left nothing out.
    is_complete: bool
    positions: int


def find_win(game: Game, nodes: Array, budget: int) -> Attempt:
    """Search for a win from `nodes[0]`, through about `budget` positions at most."""
    left, outcome = budget, None
    for salt, room in enumerate(ROOMS):
        stop_if_asked()
        search = new_search(game.tables, game.solving, nodes, room)
        search.board["salt"], search.state["budget"] = salt << 16, left
        outcome, left = explore(search, room), int(search.state["budget"][0])
        if outcome == WON:
            return Attempt(shorten(nodes, game.tables, line_to(search, 0)), False, budget - left)
        # Or else two searches would hold their memory at once.
        del search
        if outcome == EXHAUSTED or left <= 0:
            break
    return Attempt([], outcome == EXHAUSTED, budget - left)
