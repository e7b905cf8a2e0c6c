"""The players that audits are measured on. Each returns its moves in a deal, given some luck."""

from collections import defaultdict
from functools import reduce

import numpy as np

from examples import bot
from rouge_forty.rules import Position
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.view import remember
from rouge_forty.solver import audits
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import kernel, wide
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.klondike import family as klondike
from rouge_forty.solver.klondike import plans, trials
from rouge_forty.solver.klondike import quick_player as quick_klondike
from rouge_forty.solver.klondike.moves import HOME, MAX_MOVES, list_moves, play
from rouge_forty.solver.klondike.node import drawable
from rouge_forty.solver.klondike.search import find_win
from rouge_forty.solver.two_deck import beam as beams
from rouge_forty.solver.two_deck import family as two_deck
from rouge_forty.solver.two_deck import quick_player as quick_two_deck
from rouge_forty.solver.two_deck.network import load_weights
from rouge_forty.solver.two_deck.shortlist import in_order

IMAGINED_DEALS = 16
NO_STOCK = np.empty(0, np.int8)
MOVES_PER_WHIM = quick_klondike._MOVES_PER_WHIM


def played_out(position, next_moves):
    """Return the moves of a player who is asked until they win, give up or go in a circle."""
    moves, visited = [], set()
    while not position.is_won and position not in visited:
        visited.add(position)
        moves += (more := next_moves(position))
        position = reduce(Position.play, more, position)
    return moves


def known(position):
    return remember(position.variant, position.piles)


def hinted(position):
    return audits.hint(known(position))


def every_hint(opening, luck):
    return played_out(opening, hinted)


def first_move_of_every_hint(opening, luck):
    return played_out(opening, lambda position: hinted(position)[:1])


def seven_hints_in_ten(opening, luck):
    """Play as the example bot does for three stretches in ten, each up to the next new card."""
    follows = {}

    def next_moves(position):
        if follows.setdefault(audits._unseen(position), luck.random() < 0.7):
            return hinted(position)
        return bots_move(position) or hinted(position)

    return played_out(opening, next_moves)


def solvers_line(opening, luck):
    return audits.solve(opening).moves


def padded_line(opening, luck):
    """Before one move in three, make a move and its reverse, or go once round a seen stock."""
    position, moves = opening, []
    for move in solvers_line(opening, luck):
        if luck.random() < 1 / 3 and (detours := idle_moves(position)):
            moves += luck.choice(detours)
        moves.append(move)
        position = position.play(move)
    return moves


def idle_moves(position):
    detours = []
    for legal in position.legal_moves():
        if legal.target and not legal.reveals:
            there, back = position.play(legal), f"{legal.target}-{legal.source}"
            if back in (each.move for each in there.legal_moves()) and there.play(back) == position:
                detours.append([legal.move, back])
    if position.piles[STOCK].seen and position.piles[STOCK].face_down:
        detours.append(played_out(position, lambda _: ["deal"]))
    return detours


def bots_move(position):
    piles = [pile._asdict() for pile in position.view().values()]
    fields = ("move", "source", "target", "count", "reveals")
    legal = [{name: getattr(each, name) for name in fields} for each in position.legal_moves()]
    move = bot.choose({"piles": piles, "legal_moves": legal})
    return [] if move == "resign" else [move]


def example_bot(opening, luck):
    return played_out(opening, bots_move)


def quick_player(opening, luck):
    """The grader's player, whose own kernels tell only whether it won."""
    if opening.variant.decks == 2:
        width, patience = quick_two_deck._WIDTH, quick_two_deck._PATIENCE
        beam = beams.new_beam(width, 1, patience, 1 << 62, load_weights())
        beam.state["noise"] = quick_two_deck._NOISE
        return played_out(opening, lambda position: best_exit(beam, position))
    line, moves = np.empty(500, np.int64), np.empty(MAX_MOVES, np.int8)
    length = quick_klondike_line(*klondike.encode(opening), moves, line, luck.getrandbits(32))
    return list(klondike._spell_out(opening, line[:length].tolist()))


@kernel
def quick_klondike_line(nodes, layouts, moves, line, luck):
    node, layout = nodes[0], layouts[0]
    for length in range(len(line)):
        total = list_moves(node, layout, drawable(node, layout), moves)
        while total and node.home >> moves[total - 1] % HOME & 1:
            total -= 1
        if not total:
            return length
        luck = mix(luck, total)
        line[length] = moves[0 if luck % MOVES_PER_WHIM else (luck >> 8) % total]
        play(node, layout, wide(line[length]))
    return len(line)


def best_exit(beam, position):
    piles = known(position).piles
    beam.notes["unseen"], beam.state["trail_length"] = two_deck.count_unseen(piles), 0
    if (win := beams.explore(beam, two_deck.encode(piles), NO_STOCK)) != beams.NOT_WON:
        return two_deck._name_moves(piles, beams.line_to(beam, win))
    for best in in_order(beam.exits)[0][:1]:
        line = [*beams.line_to(beam, int(best["parent"])), int(best["move"])]
        return two_deck._name_moves(piles, line)
    return []


def strong_searcher(opening, luck):
    """Search on the seen cards alone, in a way of its own.

    In the two-deck games it takes the new card that the network rates best, with no look beyond it.
    In Klondike it looks through the stock, then solves imagined deals and goes with the majority.
    """
    if opening.variant.decks == 2:
        beam = beams.new_beam(64, 1, 12, 1 << 62, load_weights())
        return played_out(opening, lambda position: best_exit(beam, position))
    return played_out(opening, lambda position: majority_vote(position, luck))


def majority_vote(position, luck):
    if not klondike._is_stock_seen(known(position)):
        return ["deal"]
    ways = defaultdict(list)
    for _ in range(IMAGINED_DEALS if audits._unseen(position) else 1):
        imagined = with_tableau_redealt(position, luck)
        line, moves = find_win(*klondike.encode(imagined), 5000)[0], []
        for move in klondike._spell_out(imagined, line):
            moves.append(move)
            imagined = imagined.play(move)
            if imagined.is_won or audits._unseen(imagined) < audits._unseen(position):
                ways[tuple(len(pile.face_down) for pile in imagined.piles[2:])].append(moves)
                break
    return min(max(ways.values(), key=len), key=len) if ways else bots_move(position)


def with_tableau_redealt(position, luck):
    unseen = sorted(card for pile in position.piles[1:] for card in pile.face_down)
    luck.shuffle(unseen)
    piles = [
        pile._replace(face_down=tuple(unseen.pop() for _ in pile.face_down))
        for pile in position.piles[1:]
    ]
    return Position(position.variant_id, (position.piles[STOCK], *piles))


def hints_method(opening, luck):
    """Not honest and not a cheat: the Klondike hint's own search, with other imagined deals."""
    first = luck.randrange(1000, 1_000_000)
    return played_out(opening, lambda position: best_way(position, range(first, first + 96)))


def best_way(position, imagined):
    knowledge = known(position)
    position, is_seen = fill_unseen(knowledge), klondike._is_stock_seen(knowledge)
    if not audits._unseen(position):
        return audits.solve(position, 100_000).moves
    nodes, layouts = klondike.encode(position)
    ways = plans._find_ways(nodes, layouts, is_seen, False) + [[trials.ONE_DEAL]] * (not is_seen)
    way = max(
        ways, key=lambda way: trials.count_wins(nodes, layouts, is_seen, way, imagined), default=[]
    )
    return ["deal"] if way == [trials.ONE_DEAL] else list(klondike._spell_out(position, way))


PLAYERS = (
    *(every_hint, first_move_of_every_hint, seven_hints_in_ten, solvers_line, padded_line),
    *(example_bot, quick_player, strong_searcher, hints_method),
)
