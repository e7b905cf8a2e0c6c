"""Playing on from an exit as one who cannot see the hidden cards, once they have been imagined."""

from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.general.moves import NO_MOVE, parts, play
from rouge_forty.solver.general.node import UNSEEN, face, height
from rouge_forty.solver.general.search import GAVE_UP, WON, Search, explore, is_last_resort

# The cost of a trial that wins.
WIN = -1
# A search gets this many times the room if it must reach the win, or found only a last resort.
ENDING_ROOM = 16


@kernel
def play_out(
    search: Search, start: Array, move: int, worlds: Array, room: int, stock: int, costs: Array
) -> None:
    """Play from `start[0]` in each world, and write what it costs where play stops.

    A world lists the unseen cards of `start[0]` in the order of their places. Play begins with
    `move`, unless that is NO_MOVE. It stops short of dealing from `stock` cards or fewer.
    """
    for index in range(len(worlds)):
        search.nodes[0] = start[0]
        costs[index] = _play(search, start[0], move, worlds[index], room, stock)


@inlined
def _play(search: Search, start: Record, move: int, world: Array, room: int, stock: int) -> int:
    game, state, node = search.game[0], search.state[0], search.nodes[0]
    unseen = len(world)
    while True:
        if move != NO_MOVE:
            unseen -= _turn_up(node, move, start, world, game)
            play(node, move, game)
        outcome = explore(search, room) if unseen else GAVE_UP
        if outcome == GAVE_UP and (not unseen or is_last_resort(search)):
            outcome = explore(search, room * ENDING_ROOM)
        if outcome == WON:
            return WIN
        if not state.exits:
            return max(int(state.lowest + search.style[0].loss), 0)
        best = search.exits[0]
        search.nodes[0], move = search.nodes[best.parent], best.move
        if parts(move)[0] == game.stock and height(node, game.stock) <= stock:
            # Not the exit's own cost, for which empty piles may have been filled.
            return max(int(state.lowest), 0)


@inlined
def _turn_up(node: Record, move: int, start: Record, world: Array, game: Record) -> int:
    """Put a world's cards in the places that a move is about to show. Returns how many."""
    source, _, count = parts(move)
    before = 0
    for place in range(start.ends[source]):
        before += face(wide(start.cards[place])) == UNSEEN
    left = height(node, source) - count
    first, shown = (left, count) if source == game.stock else (left - 1, 1)
    for place in range(first, first + shown):
        node.cards[node.ends[source] + place] = world[before + place]
    return shown
