"""Listing and making moves on a board. A move is one byte: its source, then its target."""

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled.hashes import mix
from rouge_forty.solver.compiled.jit import Array, Record, kernel, part, wide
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


@part
def cards_moved(board: Record, source: int, target: int) -> int:
    """How many cards a move between two places carries: none if it is illegal."""
    if source < PILES and board.runs[source]:
        level = board.runs[source] - 1
        lead, tail = board.lead[source, level], board.tail[source, level]
    elif PILES <= source < FOUNDATION_C and target < PILES and board.built[source - PILES]:
        lead = tail = foundation_face(source - PILES, wide(board.built[source - PILES]))
    else:
        return 0

    if target == FOUNDATION_C:
        return KING if lead - tail + 1 == KING and board.completed < FOUNDATIONS else 0
    if target >= PILES:
        return int(tail == foundation_face(target - PILES, board.built[target - PILES] + 1))
    if not board.runs[target]:
        return int(lead - tail + 1 if rank_of(lead) == KING else 0)
    wanted = board.tail[target, board.runs[target] - 1] - 1
    return int(wanted - tail + 1 if tail <= wanted <= lead else 0)


@part
def list_moves(board: Record, moves: Array) -> int:
    """Fill `moves` with every move but the deal, less some that mirror others. Returns how many."""
    # Sets of faces are bit masks, so most sources are ruled out by one test.
    wanted = 0
    for pile in range(PILES):
        if board.runs[pile]:
            wanted |= 1 << board.tail[pile, board.runs[pile] - 1] - 1
        else:
            wanted |= _KINGS

    count = 0
    for source in range(FOUNDATION_C):
        if source >= PILES:
            height = wide(board.built[source - PILES])
            offered = 1 << foundation_face(source - PILES, height) if height else 0
        elif board.runs[source]:
            level = board.runs[source] - 1
            offered = (2 << board.lead[source, level]) - (1 << board.tail[source, level])
            for target in range(PILES, FOUNDATION_C + 1):
                if cards_moved(board, source, target):
                    moves[count] = source * PLACES + target
                    count += 1
        else:
            continue
        if offered & wanted:
            for target in range(PILES):
                if cards_moved(board, source, target):
                    moves[count] = source * PLACES + target
                    count += 1
    return count


@part
def kind_of(board: Record, move: int) -> int:
    source, target = move // PLACES, move % PLACES
    if move == DEAL or target == FOUNDATION_C:
        return PROGRESS
    if source >= PILES:
        return RETREAT
    level = board.runs[source] - 1
    lead, tail = board.lead[source, level], board.tail[source, level]
    is_whole_run = cards_moved(board, source, target) == lead - tail + 1
    if is_whole_run and (level or rank_of(lead) != KING):
        return PROGRESS
    return RETREAT if target < PILES else ADVANCE


@part
def play(board: Record, move: int) -> None:
    """Make a legal move other than the deal."""
    source, target = move // PLACES, move % PLACES
    count = cards_moved(board, source, target)
    if source < PILES:
        tail = _take(board, source, count)
    else:
        tail = foundation_face(source - PILES, wide(board.built[source - PILES]))
        board.built[source - PILES] -= 1

    if target < PILES:
        put(board, target, tail + count - 1, tail)
    elif target < FOUNDATION_C:
        board.built[target - PILES] += 1
    else:
        board.completed += 1


@part
def deal(board: Record, stock: Array) -> None:
    """Deal from the faces in `stock`, whose next card is at `board.stock - 1`."""
    for pile in range(min(PILES, board.stock)):
        board.stock -= 1
        face = wide(stock[board.stock])
        put(board, pile, face, face)


@part
def turn_up(board: Record, face: int) -> None:
    """Give a face to the unseen card that is about to turn up."""
    pile = wide(board.turning)
    board.hidden[pile] -= 1
    board.lead[pile, board.hidden[pile]] = board.tail[pile, board.hidden[pile]] = face
    board.turning = NO_PILE
    _summarize(board, pile)


@kernel
def summarize(boards: Array) -> None:
    """Complete a board that was filled in from outside."""
    for pile in range(PILES):
        _summarize(boards[0], pile)


@part
def _take(board: Record, pile: int, count: int) -> int:
    level = board.runs[pile] - 1
    tail = wide(board.tail[pile, level])
    if tail + count <= board.lead[pile, level]:
        board.tail[pile, level] += count
    else:
        board.runs[pile] = level
        if level and level == board.hidden[pile]:
            if board.lead[pile, level - 1] == UNSEEN:
                board.turning = pile
            else:
                board.hidden[pile] -= 1
    _summarize(board, pile)
    return tail


@part
def put(board: Record, pile: int, lead: int, tail: int) -> None:
    runs = board.runs[pile]
    if runs and board.tail[pile, runs - 1] == lead + 1:
        board.tail[pile, runs - 1] = tail
    else:
        board.lead[pile, runs], board.tail[pile, runs] = lead, tail
        board.runs[pile] += 1
    _summarize(board, pile)


@part
def _summarize(board: Record, pile: int) -> None:
    key = wide(board.hidden[pile]) << 16
    for level in range(board.runs[pile]):
        key = mix(key, board.lead[pile, level] << 8 | board.tail[pile, level])
    board.pile_key[pile] = key
    board.pile_cost[pile] = pile_cost(board, pile)
