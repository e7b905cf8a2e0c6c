"""What the value network is told about a position: one row from each of many named tables.

Nothing here names a color, so all that is learned about red holds for black.
"""

from math import prod

import numpy as np

from rouge_forty.rules.cards import KING
from rouge_forty.solver.compiled.jit import Record, inlined, wide
from rouge_forty.solver.two_deck.node import (
    CHAIN,
    COPIES,
    FACES,
    FOUNDATIONS,
    NO_PILE,
    PILES,
    foundation_face,
    rank_of,
)

_sizes: list[int] = []


def _table(**axes: int) -> tuple[int, int, int, int]:
    """Reserve rows for a table of three axes. Returns its first row, then its shape."""
    first, second, third = axes.values()
    _sizes.append(prod(axes.values()))
    return sum(_sizes[:-1]), first, second, third


_RANKS = KING + 1
# A run's depth is the number of runs on top of it. A value beyond an axis counts as its last.
# One row for each pile:
PILE = _table(face_down=8, runs_showing=7, led_by_king=2)
PILE_AHEAD = _table(deals_to_come=8, breaks=6, is_empty=2)
# For each face-up run:
RUN = _table(lead=_RANKS, tail=_RANKS, depth=2)
BREAK = _table(lead=_RANKS, card_beneath=_RANKS + 1, depth=2)
BURIAL = _table(lead=_RANKS, depth=4, runs_beneath=6)
WAY_OUT = _table(depth_and_rivals=9, depth_of_parent=5, unseen_parents=4)
WAY_HOME = _table(cards_before_tail=7, ranks_above_lowest_beneath=5, depth_and_length=9)
# For each run that is uncovered, and each chain:
TOP = _table(tail=_RANKS, unseen_children=COPIES + 1, turning=2)
LONGEST_RUNS = _table(longest=_RANKS, second=_RANKS, third=4)
# For each face:
SUPPLY = _table(rank=_RANKS, unseen=COPIES + 1, spare_parents=5)
# For each of Foundations A and B, and each color:
FOUNDATION = _table(height=_RANKS, depth_of_next_card=5, unseen_next_cards=3)
COLOR = _table(lower=_RANKS, higher=_RANKS, once=1)
# For the whole position:
BOTH_COLORS = _table(lesser=_RANKS, greater=_RANKS, of_higher_piles=2)
KINGS = _table(empty_piles=4, free_kings=4, covered_kings=5)
STAGE = _table(deals_left=8, turning=2, completed=5)
MOBILITY = _table(deals_left=8, turning=2, runs_that_can_move=6)
LUCK = _table(deals_left=8, turning=2, tenths_of_unseen_that_fit=8)

FEATURES = sum(_sizes)
MAX_ACTIVE = 640
_FAR = 4

NOTES = np.dtype(
    [
        ("active", np.int16, (MAX_ACTIVE,)),
        ("count", np.int64),
        # By face: copies unseen, runs that it leads or ends, and the least depth where it shows.
        ("unseen", np.int8, (FACES,)),
        ("leading", np.int8, (FACES,)),
        ("ending", np.int8, (FACES,)),
        ("end_depth", np.int8, (FACES,)),
        ("depth", np.int8, (FACES,)),
        # The pile that has that least `end_depth`, and the least in any other pile.
        ("end_pile", np.int8, (FACES,)),
        ("other_end_depth", np.int8, (FACES,)),
    ],
    align=True,
)


@inlined
def deals_left(node: Record) -> int:
    return int((node.stock + PILES - 1) // PILES)


@inlined
def describe(node: Record, notes: Record) -> None:
    """List the position's features in `notes.active`, given `notes.unseen`."""
    notes.count = 0
    _locate_faces(node, notes)
    turning = int(node.turning != NO_PILE or not node.stock)
    empty = free_kings = covered_kings = movable = 0
    for pile in range(PILES):
        runs, hidden = wide(node.runs[pile]), wide(node.hidden[pile])
        led_by_king = int(runs > 0 and not hidden and rank_of(node.lead[pile, 0]) == KING)
        to_come = (node.stock + PILES - 1 - pile) // PILES
        _note(notes, PILE, hidden, runs - hidden, led_by_king)
        _note(notes, PILE_AHEAD, to_come, runs - led_by_king, int(runs == 0))
        _describe_runs(node, notes, pile)
        empty += runs == 0
        for level in range(max(hidden, 1), runs):
            if rank_of(node.lead[pile, level]) == KING:
                free_kings += level == runs - 1
                covered_kings += level < runs - 1
        if runs > hidden:
            movable += notes.end_depth[node.lead[pile, runs - 1] + 1] == 0
            tail = node.tail[pile, runs - 1]
            _note(notes, TOP, rank_of(tail), wide(notes.unseen[tail - 1]), turning)

    unseen = fitting = 0
    for chain in range(0, FACES, CHAIN):
        _describe_chain(node, notes, chain)
        for face in range(chain + 1, chain + KING + 1):
            spare = max(notes.ending[face + 1] - notes.leading[face] + 2, 0)
            _note(notes, SUPPLY, face - chain, wide(notes.unseen[face]), spare)
            unseen += notes.unseen[face]
            if not notes.end_depth[face + 1] or (empty and face - chain == KING):
                fitting += notes.unseen[face]
    _describe_foundations(node, notes)
    _note(notes, KINGS, empty, free_kings, covered_kings)
    _note(notes, STAGE, deals_left(node), turning, wide(node.completed))
    _note(notes, MOBILITY, deals_left(node), turning, movable)
    _note(notes, LUCK, deals_left(node), turning, 10 * fitting // max(unseen, 1))


@inlined
def _locate_faces(node: Record, notes: Record) -> None:
    for face in range(FACES):
        notes.leading[face] = notes.ending[face] = 0
        notes.end_depth[face] = notes.other_end_depth[face] = notes.depth[face] = _FAR
        notes.end_pile[face] = NO_PILE
    for pile in range(PILES):
        for level in range(node.hidden[pile], node.runs[pile]):
            lead, tail = node.lead[pile, level], node.tail[pile, level]
            depth = min(node.runs[pile] - 1 - level, _FAR - 1)
            notes.leading[lead] += level > 0 or rank_of(lead) != KING
            notes.ending[tail] += 1
            if notes.end_pile[tail] != pile:
                farther = max(notes.end_depth[tail], depth)
                notes.other_end_depth[tail] = min(notes.other_end_depth[tail], farther)
            if depth < notes.end_depth[tail]:
                notes.end_depth[tail], notes.end_pile[tail] = depth, pile
            for face in range(tail, lead + 1):
                notes.depth[face] = min(notes.depth[face], depth + (face > tail), _FAR - 1)


@inlined
def _describe_runs(node: Record, notes: Record, pile: int) -> None:
    beneath = _RANKS if node.hidden[pile] else 0
    lowest = KING
    for level in range(node.hidden[pile], node.runs[pile]):
        face = node.lead[pile, level]
        lead, tail = rank_of(face), rank_of(node.tail[pile, level])
        depth = node.runs[pile] - 1 - level
        _note(notes, RUN, lead, tail, depth)
        _note(notes, BREAK, lead, beneath, depth)
        _note(notes, BURIAL, lead, depth, level)
        if lead != KING:
            rivalry = 3 * min(depth, 2) + min(notes.leading[face] - 1, 2)
            parent_depth, parents = notes.end_depth[face + 1], notes.unseen[face + 1]
            if notes.end_pile[face + 1] == pile:
                parent_depth = notes.other_end_depth[face + 1]
            _note(notes, WAY_OUT, rivalry, wide(parent_depth), wide(parents))
        wait = _cards_before(node, node.tail[pile, level])
        bulk = 3 * min(depth, 2) + min(lead - tail, 2)
        _note(notes, WAY_HOME, wait, max(lead - lowest + 2, 0) // 3, bulk)
        beneath, lowest = tail, min(lowest, tail)


@inlined
def _describe_chain(node: Record, notes: Record, chain: int) -> None:
    """Note a chain's longest runs from a King, since Foundation C needs two whole ones."""
    king = chain + KING
    kings_gone = COPIES - notes.unseen[king]
    longest = second = third = 0
    for foundation in range(FOUNDATIONS):
        kings_gone -= foundation_face(foundation, wide(node.built[foundation])) == king
    for pile in range(PILES):
        for level in range(node.hidden[pile], node.runs[pile]):
            if node.lead[pile, level] == king:
                kings_gone, length = kings_gone - 1, king + 1 - node.tail[pile, level]
                third = max(third, min(second, length))
                second = max(second, min(longest, length))
                longest = max(longest, length)
    for _ in range(kings_gone):
        longest, second, third = KING, longest, second
    _note(notes, LONGEST_RUNS, longest, second, (third + 3) // 4)


@inlined
def _cards_before(node: Record, face: int) -> int:
    """Count the cards that a foundation needs before it takes this one."""
    rank, wait = rank_of(face), KING
    first = 2 * (face // CHAIN + rank & 1)
    for foundation in range(first, first + 2):
        if node.built[foundation] < rank:
            wait = min(wait, rank - 1 - node.built[foundation], 5)
    return wait


@inlined
def _describe_foundations(node: Record, notes: Record) -> None:
    for foundation in range(FOUNDATIONS):
        height = wide(node.built[foundation])
        face = foundation_face(foundation, height + 1)
        _note(notes, FOUNDATION, height, wide(notes.depth[face]), wide(notes.unseen[face]))
    black_low, black_high = _in_order(wide(node.built[0]), wide(node.built[1]))
    red_low, red_high = _in_order(wide(node.built[2]), wide(node.built[3]))
    _note(notes, COLOR, black_low, black_high, wide(0))
    _note(notes, COLOR, red_low, red_high, wide(0))
    _note(notes, BOTH_COLORS, min(black_low, red_low), max(black_low, red_low), wide(0))
    _note(notes, BOTH_COLORS, min(black_high, red_high), max(black_high, red_high), wide(1))


@inlined
def _in_order(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


@inlined
def _note(
    notes: Record, table: tuple[int, int, int, int], first: int, second: int, third: int
) -> None:
    start, firsts, seconds, thirds = table
    row = min(first, firsts - 1) * seconds + min(second, seconds - 1)
    notes.active[notes.count] = start + row * thirds + min(third, thirds - 1)
    notes.count += 1
