"""Listing and making moves on a node. A move is one byte: its source, then its target."""

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, inlined, kernel, wide
from rouge_forty.solver.compiled.loop_guard import ADVANCE, PROGRESS, RETREAT
from rouge_forty.solver.two_deck.node import (
    CHAIN,
    FOUNDATIONS,
    NO_PILE,
    PILES,
    UNSEEN,
    foundation_face,
    rank_of,
)
from rouge_forty.solver.two_deck.untidiness import pile_cost

# Places are the piles, then Foundations A and B, then Foundation C.
PLACES = 16
FOUNDATION_C = PILES + FOUNDATIONS
DEAL = 255
MAX_MOVES = PLACES * PLACES
_KINGS = 1 << KING | 1 << KING + CHAIN


@inlined
def cards_moved(node: Record, source: int, target: int) -> int:
    """Count the cards that a move between two places carries: none if it is illegal."""
    if source < PILES and node.runs[source]:
        level = node.runs[source] - 1
        lead, tail = node.lead[source, level], node.tail[source, level]
    elif PILES <= source < FOUNDATION_C and target < PILES and node.built[source - PILES]:
        lead = tail = foundation_face(source - PILES, wide(node.built[source - PILES]))
    else:
        return 0

    if target == FOUNDATION_C:
        return KING if lead - tail + 1 == KING and node.completed < FOUNDATIONS else 0
    if target >= PILES:
        return int(tail == foundation_face(target - PILES, node.built[target - PILES] + 1))
    if not node.runs[target]:
        return int(lead - tail + 1 if rank_of(lead) == KING else 0)
    wanted = node.tail[target, node.runs[target] - 1] - 1
    return int(wanted - tail + 1 if tail <= wanted <= lead else 0)


@inlined
def list_moves(node: Record, moves: Array) -> int:
    """Fill `moves` with every move but the deal, less some that mirror others. Returns how many."""
    # Sets of faces are bit masks, so most sources are ruled out by one test.
    wanted = 0
    for pile in range(PILES):
        if node.runs[pile]:
            wanted |= 1 << node.tail[pile, node.runs[pile] - 1] - 1
        else:
            wanted |= _KINGS

    count = 0
    for source in range(FOUNDATION_C):
        if source >= PILES:
            height = wide(node.built[source - PILES])
            offered = 1 << foundation_face(source - PILES, height) if height else 0
        elif node.runs[source]:
            level = node.runs[source] - 1
            offered = (2 << node.lead[source, level]) - (1 << node.tail[source, level])
            for target in range(PILES, FOUNDATION_C + 1):
                if cards_moved(node, source, target):
                    moves[count] = source * PLACES + target
                    count += 1
        else:
            continue
        if offered & wanted:
            for target in range(PILES):
                if cards_moved(node, source, target):
                    moves[count] = source * PLACES + target
                    count += 1
    return count


@inlined
def kind_of(node: Record, move: int) -> int:
    source, target = move // PLACES, move % PLACES
    if move == DEAL or target == FOUNDATION_C:
        return PROGRESS
    if source >= PILES:
        return RETREAT
    level = node.runs[source] - 1
    lead, tail = node.lead[source, level], node.tail[source, level]
    is_whole_run = cards_moved(node, source, target) == lead - tail + 1
    if is_whole_run and (level or rank_of(lead) != KING):
        return PROGRESS
    return RETREAT if target < PILES else ADVANCE


@inlined
def play(node: Record, move: int) -> None:
    """Make a legal move other than the deal."""
    shift(node, move)
    update_costs(node, move)


@inlined
def update_costs(node: Record, move: int) -> None:
    for pile in (move // PLACES, move % PLACES):
        if pile < PILES:
            node.pile_cost[pile] = pile_cost(node, pile)


@inlined
def shift(node: Record, move: int) -> None:
    """Make a move, but leave the piles' costs stale. A position seen before never needs them."""
    source, target = move // PLACES, move % PLACES
    count = cards_moved(node, source, target)
    if source < PILES:
        tail = _take(node, source, count)
    else:
        tail = foundation_face(source - PILES, wide(node.built[source - PILES]))
        node.built[source - PILES] -= 1

    if target < PILES:
        _stack(node, target, tail + count - 1, tail)
    elif target < FOUNDATION_C:
        node.built[target - PILES] += 1
    else:
        node.completed += 1


@inlined
def deal(node: Record, stock: Array) -> None:
    """Deal from the faces in `stock`, whose next card is at `node.stock - 1`."""
    for pile in range(min(PILES, node.stock)):
        node.stock -= 1
        put(node, pile, wide(stock[node.stock]))


@inlined
def turn_up(node: Record, face: int) -> None:
    """Give a face to the unseen card that is about to turn up."""
    pile = wide(node.turning)
    node.hidden[pile] -= 1
    node.lead[pile, node.hidden[pile]] = node.tail[pile, node.hidden[pile]] = face
    node.turning = NO_PILE
    _summarize(node, pile)


@kernel
def summarize(nodes: Array) -> None:
    """Complete a node that was filled in from outside."""
    for pile in range(PILES):
        _summarize(nodes[0], pile)


@inlined
def _take(node: Record, pile: int, count: int) -> int:
    level = node.runs[pile] - 1
    tail = wide(node.tail[pile, level])
    if tail + count <= node.lead[pile, level]:
        node.tail[pile, level] += count
    else:
        node.runs[pile] = level
        if level and level == node.hidden[pile]:
            if node.lead[pile, level - 1] == UNSEEN:
                node.turning = pile
            else:
                node.hidden[pile] -= 1
    _update_key(node, pile)
    return tail


@inlined
def put(node: Record, pile: int, face: int) -> None:
    """Deal one card onto a pile."""
    _stack(node, pile, face, face)
    node.pile_cost[pile] = pile_cost(node, pile)


@inlined
def _stack(node: Record, pile: int, lead: int, tail: int) -> None:
    runs = node.runs[pile]
    if runs and node.tail[pile, runs - 1] == lead + 1:
        node.tail[pile, runs - 1] = tail
    else:
        node.lead[pile, runs], node.tail[pile, runs] = lead, tail
        node.runs[pile] += 1
    _update_key(node, pile)


@inlined
def _summarize(node: Record, pile: int) -> None:
    _update_key(node, pile)
    node.pile_cost[pile] = pile_cost(node, pile)


@inlined
def _update_key(node: Record, pile: int) -> None:
    key = wide(node.hidden[pile]) << 16
    for level in range(node.runs[pile]):
        key = mix(key, node.lead[pile, level] << 8 | node.tail[pile, level])
    node.pile_key[pile] = key
