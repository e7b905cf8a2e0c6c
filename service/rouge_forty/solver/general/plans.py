"""The best way to the next unseen card, or to the win once all have been seen."""

from functools import cache, lru_cache

import numpy as np

from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.general.games import Game
from rouge_forty.solver.general.node import NODE
from rouge_forty.solver.general.search import (
    GAVE_UP,
    Search,
    explore,
    is_last_resort,
    line_to,
    new_search,
)
from rouge_forty.solver.general.shorten import shorten
from rouge_forty.solver.general.trials import ENDING_ROOM, WIN, play_out
from rouge_forty.solver.general.wins import Attempt, find_win
from rouge_forty.solver.interrupt import stop_if_asked

# The second runs if the first found only a last resort, and the third if neither found any way.
_ROOMS = (11_000, 11_000 << 4, 11_000 << 8)
_WIN_BUDGET = 5_000_000
_CANDIDATES = 6
# How far below the cheapest position a win counts.
_WORTH_OF_A_WIN = 2000
# A candidate's own cost counts for this many trials, which settles ties and tempers luck.
_TRIALS_PER_SCORE = 1


class Planner:
    """Makes plans for positions that have the same unseen cards, and keeps its trials' results."""

    def __init__(self, game: Game, unseen: Array) -> None:
        self._game, self._unseen = game, unseen
        self._trial_costs = cache(self._try)
        self._search: Search | None = None

    def plan(self, nodes: Array) -> Attempt:
        game = self._game
        if not len(self._unseen):
            return find_win(game, nodes, _WIN_BUDGET)
        search, outcome = find_exits(game, nodes)
        positions = (1 << 62) - int(search.state["budget"][0])
        if not search.state["exits"][0]:
            return Attempt([], outcome != GAVE_UP, positions)
        *way, last = line_to(search, self._best_exit(search))
        return Attempt([*shorten(nodes, game.tables, way), last], False, positions)

    def _best_exit(self, search: Search) -> int:
        """Try the exits in the same imagined worlds, and then the better half in more of them."""
        exits = search.exits[: search.state["exits"][0]]
        totals: dict[int, int] = dict(enumerate((_TRIALS_PER_SCORE * exits["score"]).tolist()))
        first, count = 0, self._game.trials.worlds
        while len(totals) > 1 and count:
            for index in totals:
                parent, move = exits[index].item()[:2]
                node = search.nodes[parent : parent + 1].tobytes()
                totals[index] += self._trial_costs(node, move, first, count)
            better = sorted(totals, key=totals.__getitem__)[: (len(totals) + 1) // 2]
            totals = {index: totals[index] for index in better}
            first, count = first + count, count if first else 2 * count
        return next(iter(totals))

    def _try(self, node: bytes, move: int, first: int, count: int) -> int:
        stop_if_asked()
        game, nodes = self._game, np.frombuffer(bytearray(node), NODE)
        room, tables = game.trials.room, game.tables
        self._search = self._search or new_search(tables, game.playing, nodes, room * ENDING_ROOM)
        worlds = self._unseen[_shuffles(len(self._unseen), first, count)]
        stock = int(nodes["ends"][0, 1]) - game.trials.deals * int(tables["deal_count"][0])
        costs = np.empty(count, np.int64)
        play_out(self._search, nodes, move, worlds, room, stock, costs)
        return int(costs.sum() - _WORTH_OF_A_WIN * (costs == WIN).sum())


def find_exits(game: Game, nodes: Array) -> tuple[Search, int]:
    """Search for ways to an unseen card or a win. Returns the last search, and its outcome."""
    for room in _ROOMS:
        stop_if_asked()
        search = new_search(game.tables, game.playing, nodes, room, _CANDIDATES)
        outcome = explore(search, room)
        is_enough = search.state["exits"][0] if room > _ROOMS[0] else not is_last_resort(search)
        if outcome != GAVE_UP or is_enough:
            break
    return search, outcome


@lru_cache(maxsize=512)
def _shuffles(length: int, first: int, count: int) -> Array:
    """Return orders of so many cards, which are the same in every process."""
    keys = np.random.RandomState(first).randint(1 << 30, size=(count, length))
    return keys.argsort(kind="stable").astype(np.uint8)
